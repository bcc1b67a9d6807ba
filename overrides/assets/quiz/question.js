// Makes a question interactive. Without this module, its answers simply unfold.
import { button, make, say } from "../page.js";
import { pickedFor, save } from "./progress.js";

// With `remember`, it shows the reader's saved answer, also one given in another tab.
export function activate(question, { remember }) {
  const { id, key } = question.dataset;
  const needed = key.replaceAll("0", "").length;
  const [options, answers, review] = ["options", "answers", "review"].map((part) =>
    question.querySelector(`.question-${part}`),
  );
  const reasons = [...answers.querySelector("ol").children];
  const choices = [...options.children].map((option, index) => {
    const input = make("input", { type: needed > 1 ? "checkbox" : "radio", name: question.id, autocomplete: "off" });
    const why = make("div", { className: "why", id: `${question.id}-why-${index}` }, ...reasons[index].childNodes);
    why.firstChild.after(" ");
    const label = make("label", {}, input, make("div", {}, ...option.childNodes));
    return { input, why, element: make("div", { className: `choice ${reasons[index].className}` }, label, why) };
  });
  const group = make("fieldset", {
    "aria-labelledby": `${question.id}-stem`,
    "aria-describedby": `${question.id}-hint`,
  });
  const status = make("span", { role: "status" });
  const action = button("quiz.check", act, "primary");
  const picked = () => choices.map(({ input }) => Number(input.checked)).join("");
  let shown;
  let saved;

  function show(answer) {
    shown = answer;
    question.classList.toggle("answered", Boolean(answer));
    choices.forEach(({ input, why }, index) => {
      input.checked = answer?.[index] === "1";
      input.disabled = Boolean(answer);
      why.hidden = !answer;
    });
    if (review) review.hidden = !answer;
    action.textContent = say(answer ? "quiz.retry" : "quiz.check");
    action.classList.toggle("primary", !answer);
    status.textContent = answer ? say(answer === key ? "quiz.right" : "quiz.wrong") : "";
  }

  function shuffle() {
    const order = choices.map(({ element }) => [Math.random(), element]).sort(([a], [b]) => a - b);
    group.replaceChildren(...order.map(([, element]) => element));
  }

  function act() {
    if (shown) {
      show();
      shuffle();
      group.querySelector("input").focus();
    } else if (picked().replaceAll("0", "").length !== needed) {
      status.textContent = question.querySelector(".question-hint").textContent;
    } else {
      saved = picked();
      show(saved);
      action.focus({ preventScroll: true });
      if (!save(id, key, shown)) status.append(` ${say("quiz.unsaved")}`);
    }
  }

  group.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    act();
  };
  options.replaceWith(group);
  answers.replaceWith(make("div", { className: "controls" }, action, status), review ?? "");
  shuffle();
  show();
  if (!remember) return;
  const restore = () => {
    if (pickedFor(id, key) === saved) return;
    saved = pickedFor(id, key);
    show(saved);
  };
  addEventListener("progress-changed", restore);
  restore();
}
