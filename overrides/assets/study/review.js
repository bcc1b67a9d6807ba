// The review: its filters, which live in the address, and the list that they choose.
import { all, page, say } from "../page.js";
import { choiceIn, objectivesOf, sortOut } from "./choosing.js";
import { questionList } from "./list.js";
import { nameOfDay } from "./schedule.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const [heading, status, goNew] = ["#review h2", "#list-status", "#go-new"].map((selector) => all(selector)[0]);
const [today, begin] = all("#today > *");

// A live region reads out even a text that is the same as before.
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function outlook({ lists, next }) {
  if (lists.due.length) return say("practice.due", { count: lists.due.length });
  const then = next && say("practice.next", { day: nameOfDay(next.day, page.language), count: next.count });
  return `${say("practice.none.due")} ${then ?? ""}`.trim();
}

export function startReview(lessons) {
  const everything = lessons.flatMap(({ questions }) => questions);
  const list = questionList(lessons, describeList);
  let search;
  let choice;
  let sorted;

  function describeList() {
    const { count, shown, answered } = list.progress();
    const only = form.only.value;
    const isOver = answered === count;
    let text = shown ? say("practice.shown", { shown, count }) : "";
    if (!count) text = only === "due" ? outlook(sorted) : say(`practice.none.${only}`);
    else if (isOver) text = `${say("practice.finished")} ${outlook(sorted)}`;
    write(status, text);
    goNew.hidden = !isOver || !sorted.lists.new.length;
  }

  function count() {
    sorted = sortOut(choice.questions);
    for (const input of form.only) write(input.nextElementSibling, String(sorted.lists[input.value].length));
    const whole = choice.lesson ? sortOut(everything) : sorted;
    write(today, outlook(whole));
    write(begin, say(whole.lists.due.length ? "practice.go_review" : "practice.go_new"));
    begin.hidden = !whole.lists.due.length && !whole.lists.new.length;
  }

  function followAddress() {
    search = location.search;
    choice = choiceIn(search, lessons);
    count();
    const objectives = choice.lesson ? objectivesOf(choice.lesson) : [];
    form.lesson.value = choice.lesson?.key ?? "";
    form.objective.length = 1;
    form.objective.append(...objectives.map(({ text, number }) => new Option(text, number)));
    form.objective.value = choice.objective?.number ?? "";
    form.objective.disabled = !choice.lesson;
    form.only.value = choice.only ?? ["due", "new"].find((name) => sorted.lists[name].length) ?? "due";
    document.getElementById("unknown-filter").hidden = !choice.isUnknown;
    for (const link of all(".md-select__link[hreflang]")) link.search = search;
    // A mock exam shows the same questions, and their ids must stay unique.
    return list.show(document.body.hasAttribute("data-exam") ? [] : sorted.lists[form.only.value]);
  }

  function go(filters) {
    const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value !== ""));
    history.pushState(null, "", `?${query}`);
    return followAddress();
  }

  async function goAndLook(filters) {
    const arriving = go(filters);
    heading.focus({ preventScroll: true });
    await arriving;
    heading.scrollIntoView();
  }

  const chosen = () => ({ lesson: form.lesson.value, objective: form.objective.value, only: form.only.value });
  form.lesson.append(...lessons.map(({ title, key }) => new Option(title, key)));
  form.onchange = ({ target }) => go(target === form.lesson ? { ...chosen(), objective: "" } : chosen());
  form.onsubmit = (event) => event.preventDefault();
  goNew.onclick = () => goAndLook({ ...chosen(), only: "new" });
  begin.addEventListener("click", (event) => {
    event.preventDefault();
    goAndLook({});
  });
  addEventListener("popstate", () => location.search !== search && followAddress());
  addEventListener("exam-changed", followAddress);

  // The list stays as it is while it is being answered. Only the counts follow.
  function recount() {
    count();
    describeList();
  }
  // A tab left open may come back on another day.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    if (list.progress().count) recount();
    else followAddress();
  });

  followAddress().then(() => {
    // A link from a lesson leads to its questions, unless the reader has already moved.
    if (search && !scrollY) heading.scrollIntoView();
  });
  return { goAndLook, recount, restart: followAddress };
}
