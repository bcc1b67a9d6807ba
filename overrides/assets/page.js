// What every module shares: the page's settings and strings, and a way to make elements.

export const page = JSON.parse(document.getElementById("lessonkit").textContent);
export const root = new URL(page.root, location.href);

export const say = (key, values = {}) => page.strings[key].replace(/\{(\w+)\}/g, (all, name) => values[name] ?? all);

export const all = (selector) => [...document.querySelectorAll(selector)];

// A stalled download neither ends nor fails.
export const inTime = (loading) =>
  Promise.race([loading, new Promise((_, reject) => setTimeout(reject, 20_000, new Error("stalled")))]);

// Gives a function that imports a module. A browser remembers a failed import, so another try needs another address.
export function importer(address) {
  let attempts = 0;
  return () =>
    inTime(import(`${address}${attempts ? `?${attempts}` : ""}`)).catch((error) => {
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

// A page carries only the strings that it needs at once. This brings the rest.
export async function loadStrings() {
  const loading = fetch(new URL(`assets/strings/${page.language}.json`, root)).then((response) => response.json());
  page.strings = { ...(await inTime(loading)), ...page.strings };
}

export const loadStyles = (href) =>
  new Promise((onload, onerror) => document.head.append(make("link", { rel: "stylesheet", href, onload, onerror })));
