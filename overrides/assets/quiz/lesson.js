// A lesson's questions, its score, and the answer key at the end of its printout.
import { all, importer, make, say } from "../page.js";
import { activate } from "./question.js";

const questions = all(".question:not([data-stale])");
const answerKey = make("section", { className: "answer-key" });

// Options are shuffled, so the key follows the order that is on the page at the time.
function writeAnswerKey() {
  const entries = questions.flatMap((question) => {
    const reasons = [...question.querySelectorAll(".choice")].map((choice) =>
      make(
        "li",
        { className: choice.classList[1] },
        make("div", { className: "why" }, ...choice.querySelector(".why").cloneNode(true).childNodes),
      ),
    );
    return [
      make("h3", {}, question.querySelector(".question-number").textContent),
      make("ol", { type: "A" }, ...reasons),
    ];
  });
  answerKey.replaceChildren(make("h2", {}, say("quiz.answers")), ...entries);
}

for (const question of questions) activate(question, { remember: true });
if (questions.length) document.querySelector(".page").append(answerKey);
addEventListener("beforeprint", writeAnswerKey);
matchMedia("print").onchange = writeAnswerKey;

const score = document.getElementById("lesson-score");
const importScore = importer(new URL("lesson-score.js", import.meta.url));
// After a failure, scrolling back to it tries again.
const nearing = new IntersectionObserver(
  async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    const loaded = await importScore().catch(() => {});
    score.querySelector(".score-failed").toggleAttribute("hidden", Boolean(loaded));
    if (loaded) nearing.disconnect();
  },
  { rootMargin: "100%" },
);
if (score) nearing.observe(score);
