import { button, importer, make, say } from "../page.js";

const importActing = importer(new URL("acting.js", import.meta.url));

// Shows a run one step at a time.
export function stepThrough(steps, { live = false } = {}) {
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
  // The steps still work if this can't load.
  const point = (item, reveal) => importActing().then((acting) => acting.pointAt(item, live, reveal), console.warn);
  const go = (index) => {
    show(index);
    point(items[current], true);
  };
  const back = button("steps.previous", () => go(current - 1));
  const next = button("steps.next", () => go(current + 1));
  const all = button("steps.all", () => go(Infinity));
  for (const item of items) item.onclick = () => point(item);
  list.ariaLive = "polite";
  list.before(make("p", { className: "controls" }, back, next, all, counter));
  show(0);
  if (live) point(items[0]);
}
