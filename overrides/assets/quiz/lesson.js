// A lesson's questions, and the answer key at the end of its printout.
import { make, say } from "../page.js";
import { activate } from "./question.js";

const questions = [...document.querySelectorAll(".question")];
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
document.querySelector(".page").append(answerKey);
addEventListener("beforeprint", writeAnswerKey);
matchMedia("print").onchange = writeAnswerKey;
