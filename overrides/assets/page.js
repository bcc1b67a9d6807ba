// What every module shares: the page's settings and strings, and a way to make elements.

export const page = JSON.parse(document.getElementById("lessonkit").textContent);
export const root = new URL(page.root, location.href);

export const say = (key, values = {}) => page.strings[key].replace(/\{(\w+)\}/g, (all, name) => values[name] ?? all);

export const all = (selector) => [...document.querySelectorAll(selector)];

// Gives a function that imports a module. A browser remembers a failed import, so another try needs another address.
export function importer(address) {
  let attempts = 0;
  return () =>
    import(`${address}${attempts ? `?${attempts}` : ""}`).catch((error) => {
      attempts++;
      throw error;
    });
}

// Properties that an element has are set as such, and the rest as attributes. Children stay text.
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name in element) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const button = (key, onclick, className = "") =>
  make("button", { type: "button", className, onclick }, say(key));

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
