import { button, make, say } from "../page.js";

// Shows a recorded run one step at a time.
export function stepThrough(steps) {
  const items = [...steps.querySelectorAll("li")];
  const list = steps.querySelector("ol");
  const counter = make("span");
  let current;
  const show = (index) => {
    current = Math.max(0, Math.min(index, items.length - 1));
    for (const [at, item] of items.entries()) item.classList.toggle("reached", at <= current);
    counter.textContent = say("steps.position", { number: current + 1, total: items.length });
    back.ariaDisabled = current === 0;
    next.ariaDisabled = current === items.length - 1;
  };
  const back = button("steps.previous", () => show(current - 1));
  const next = button("steps.next", () => show(current + 1));
  list.ariaLive = "polite";
  list.before(
    make(
      "p",
      { className: "controls" },
      back,
      next,
      button("steps.all", () => show(Infinity)),
      counter,
    ),
  );
  show(0);
}
