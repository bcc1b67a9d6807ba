// Choosing an exam's length and time limit.
import { make, say } from "../page.js";
import { fetchQuestion } from "./catalogue.js";
import { askable, draw, shuffled } from "./drawing.js";
import { loader } from "./parts.js";
import { begin, current } from "./sitting.js";

const LENGTHS = [5, 10, 20, 40, 60, 100];
const USUAL_LENGTH = 20;
const MINUTES_A_QUESTION = [1, 2, 3];

const field = (key, select) => make("div", {}, make("label", { htmlFor: select.id }, say(key)), select);

export function setupScreen(lessons, catalogue, refresh) {
  const available = lessons.flatMap(askable).length;
  if (!available) return { element: make("p", {}, say("exam.none")) };
  const lengths = [...new Set(LENGTHS.map((each) => Math.min(each, available)))];
  const length = make("select", { id: "exam-length" }, ...lengths.map((each) => new Option(String(each))));
  const limits = MINUTES_A_QUESTION.map(() => new Option());
  const limit = make("select", { id: "exam-limit" }, new Option(say("exam.no_timer"), "0"), ...limits);

  function showLimits() {
    limits.forEach((option, index) => {
      option.value = String(MINUTES_A_QUESTION[index] * length.value);
      option.text = say("exam.minutes", { minutes: option.value });
    });
  }

  const starting = loader(async () => {
    const minutes = Number(limit.value);
    const questions = draw(lessons, Number(length.value)).map(({ id, options }) => ({ id, order: shuffled(options) }));
    // The clock starts only when there is something to read.
    await fetchQuestion(catalogue, questions[0].id);
    // Meanwhile another tab, or another click, may have begun one.
    if (!current() && element.isConnected) begin(questions, minutes);
    refresh();
  });
  const form = make(
    "form",
    { className: "exam-setup" },
    field("exam.length", length),
    field("exam.timer", limit),
    make("button", { className: "primary" }, say("exam.start")),
  );
  const element = make("div", {}, make("p", {}, say("exam.about")), form, starting.element);
  form.onsubmit = (event) => {
    event.preventDefault();
    starting.load();
  };
  length.value = Math.min(USUAL_LENGTH, available);
  length.onchange = showLimits;
  showLimits();
  return { element };
}
