// The practice page. Questions are fetched from their lessons, a few lessons at a time.
import { make, say } from "../page.js";
import { exportText, importText, pickedFor, reset } from "./progress.js";
import { activate } from "./question.js";

const BATCH = 20;
const MAX_FILE_BYTES = 5_000_000;
const [status, shelf, more] = ["practice-status", "practice-questions", "more"].map((id) =>
  document.getElementById(id),
);
const [onlyMissed, chooser] = ["only-missed", "import-file"].map(
  (id) => /** @type {HTMLInputElement} */ (document.getElementById(id)),
);
const questionsIn = (row) =>
  row.dataset.questions
    .trim()
    .split(" ")
    .map((pair) => pair.split(":"));
const lessons = [...document.querySelectorAll(".scores")].map((section) => ({
  section,
  rows: [...section.querySelectorAll("li")],
}));
let waiting = [];

function showScores() {
  for (const row of lessons.flatMap(({ rows }) => rows)) {
    const questions = questionsIn(row);
    const right = questions.filter(([id, key]) => pickedFor(id, key) === key).length;
    row.querySelector("b").textContent = `${right}/${questions.length}`;
    row.style.setProperty("--share", `${(100 * right) / questions.length}%`);
  }
}

function restart(message = "") {
  const wanted = ([id, key]) => !onlyMissed.checked || ![undefined, key].includes(pickedFor(id, key));
  waiting = lessons
    .map(({ section, rows }) => ({
      section,
      ids: rows
        .flatMap(questionsIn)
        .filter(wanted)
        .map(([id]) => id),
    }))
    .filter(({ ids }) => ids.length);
  shelf.replaceChildren();
  status.textContent = message || (waiting.length ? "" : say("practice.none"));
  showMore();
}

async function showMore() {
  const queue = waiting;
  more.hidden = true;
  try {
    for (let count = 0; queue.length && count < BATCH; count += queue.shift().ids.length) {
      const { section, ids } = queue[0];
      const questions = await fetchQuestions(new URL(section.dataset.page, location.href), ids);
      if (queue !== waiting) return;
      shelf.append(
        make("div", { lang: section.lang }, make("h3", {}, section.querySelector("h2").textContent), ...questions),
      );
      for (const question of questions) activate(question, { remember: false });
    }
  } catch {
    status.textContent = say("practice.load_failed");
  }
  if (queue === waiting) more.hidden = !queue.length;
}

async function fetchQuestions(address, ids) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  const lesson = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const name of ["href", "src"]) {
    for (const link of lesson.querySelectorAll(`.question [${name}]:not(svg *)`)) {
      link.setAttribute(name, new URL(link.getAttribute(name), address).href);
    }
  }
  return [...lesson.querySelectorAll(".question")].filter((each) => ids.includes(each.getAttribute("data-id")));
}

document.getElementById("export").onclick = () => {
  const href = URL.createObjectURL(new Blob([exportText()], { type: "application/json" }));
  make("a", { href, download: "progress.json" }).click();
};
document.getElementById("import").onclick = () => chooser.click();
chooser.onchange = async () => {
  const [file] = chooser.files;
  try {
    if (file.size > MAX_FILE_BYTES) throw new RangeError("too large");
    const { count, kept } = importText(await file.text());
    restart(kept ? say("practice.imported", { count }) : say("quiz.unsaved"));
  } catch {
    status.textContent = say("practice.wrong_file");
  }
  chooser.value = "";
};
document.getElementById("reset").onclick = () => {
  if (!confirm(say("practice.confirm_reset"))) return;
  reset();
  restart(say("practice.was_reset"));
};
onlyMissed.onchange = () => restart();
more.onclick = showMore;
addEventListener("progress-changed", showScores);
showScores();
restart();
