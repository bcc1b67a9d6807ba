// Makes a question interactive. Without this module, its answers simply unfold.
import { button, make, page, say } from "../page.js";
import { attemptsOf, describe, isRight, record } from "./progress.js";

const bringIntoView = (element) => element.scrollIntoView({ block: "nearest", behavior: "instant" });

// Turns a question's options into shuffled inputs. It stores nothing, and gives no feedback until `grade`.
export function present(element) {
  const question = describe(element);
  const needed = question.key.replaceAll("0", "").length;
  const [options, answers, review] = ["options", "answers", "review"].map((part) =>
    element.querySelector(`.question-${part}`),
  );
  const reasons = [...answers.querySelector("ol").children];
  const choices = [...options.children].map((option, index) => {
    const input = make("input", { type: needed > 1 ? "checkbox" : "radio", name: element.id, autocomplete: "off" });
    const why = make("div", { className: "why", id: `${element.id}-why-${index}` }, ...reasons[index].childNodes);
    why.firstChild.after(" ");
    const yours = make("b", { className: "yours", lang: page.language });
    const label = make("label", {}, input, make("div", {}, yours, ...option.childNodes));
    const box = make("div", { className: `choice ${reasons[index].className}` }, label, why);
    return { id: question.options[index], input, why, yours, box };
  });
  const group = make("fieldset", {
    "aria-labelledby": `${element.id}-stem`,
    "aria-describedby": `${element.id}-hint`,
  });
  const status = make("span", { role: "status", lang: page.language });
  const controls = make("div", { className: "controls" }, status);

  function show(picked, graded) {
    const right = isRight(question, picked);
    element.classList.toggle("answered", graded);
    for (const { id, input, why, yours, box } of choices) {
      input.checked = picked.includes(id);
      input.disabled = graded;
      why.hidden = !graded;
      yours.textContent = graded && input.checked ? `${say("quiz.yours")} ` : "";
      box.classList.toggle("picked", graded && input.checked);
    }
    if (review) review.hidden = !graded;
    const verdict = graded && picked.length ? (right ? "right" : "wrong") : "";
    status.className = verdict;
    status.textContent = verdict && say(`quiz.${verdict}`);
    return right;
  }

  // Options that `ids` leaves out are shuffled, and come first.
  function arrange(ids = []) {
    const places = choices.map(({ id, box }) => ({ box, place: ids.indexOf(id) + Math.random() }));
    group.replaceChildren(...places.sort((one, other) => one.place - other.place).map(({ box }) => box));
  }

  options.replaceWith(group);
  answers.replaceWith(controls, review ?? "");
  arrange();
  show([], false);
  return {
    question,
    needed,
    group,
    controls,
    status,
    arrange,
    order: () => [...group.children].map((child) => choices.find(({ box }) => box === child).id),
    picked: () => choices.filter(({ input }) => input.checked).map(({ id }) => id),
    pick: (ids) => void show(ids, false),
    grade: (ids) => show(ids, true),
  };
}

const stateOf = (attempts) => attempts.map(({ right, picked }) => [right, picked]).join();

// With `remember`, it shows the reader's saved answer, also one given in another tab.
export function activate(element, { remember }) {
  if (describe(element).stale) return;
  const view = present(element);
  const { question, group, controls, status } = view;
  const action = button("quiz.check", act, "primary");
  let restored;

  function show(picked = []) {
    const graded = picked.length > 0;
    if (graded) view.grade(picked);
    else view.pick([]);
    action.textContent = say(graded ? "quiz.retry" : "quiz.check");
    action.classList.toggle("primary", !graded);
  }

  function act() {
    const picked = view.picked();
    if (element.matches(".answered")) {
      show();
      view.arrange();
      group.querySelector("input").focus({ preventScroll: true });
      [element, element.querySelector(".question-stem")].forEach(bringIntoView);
    } else if (picked.length !== view.needed) {
      status.textContent = element.querySelector(".question-hint").textContent;
    } else {
      const kept = record(question, picked);
      restored = stateOf(attemptsOf(question));
      show(picked);
      if (!kept) status.append(` ${say("quiz.unsaved")}`);
      action.focus({ preventScroll: true });
      [group.querySelector(".picked.is-wrong") ?? group.querySelector(".picked"), controls].forEach(bringIntoView);
      const detail = { question, picked, right: isRight(question, picked) };
      element.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail }));
    }
  }

  function restore() {
    const attempts = attemptsOf(question);
    const last = attempts.at(-1);
    // A change elsewhere must not undo "Try again", or what is ticked so far.
    if (stateOf(attempts) === restored) return;
    restored = stateOf(attempts);
    show(last?.picked);
    if (!last || last.picked.length) return;
    const date = new Date(last.at).toLocaleDateString(page.language, { dateStyle: "long" });
    status.textContent = say(last.right ? "quiz.was_right" : "quiz.was_wrong", { date });
  }

  group.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    act();
  };
  controls.prepend(action);
  if (!remember) return;
  addEventListener("progress-changed", restore);
  restore();
}
