// The search dialog. This module and the index load when a reader first opens it.
import { make, page, root, say } from "../page.js";

const MAX_PAGES = 10;
const MAX_SECTIONS = 8;
const input = make("input", {
  type: "search",
  autocomplete: "off",
  ariaLabel: say("search.label"),
  placeholder: say("search.label"),
  oninput: update,
});
const status = make("p", { role: "status" });
const list = make("ul", { onclick: () => dialog.close() });
const close = make("button", { type: "button", onclick: () => dialog.close() }, say("search.close"));
const form = make("form", { role: "search", onsubmit }, input, close);
const dialog = make(
  "dialog",
  { id: "search", className: "md-typeset", ariaLabel: say("search.label"), closedBy: "any", onkeydown },
  form,
  status,
  list,
);
document.body.append(dialog);

let index;
let attempts = 0;

export function openSearch() {
  if (!dialog.open) dialog.showModal();
  input.select();
  load().catch(() => {});
}

function load() {
  // A browser remembers a failed import, so another try needs another address.
  index ??= import(new URL(`${page.prefix}pagefind/pagefind.js${attempts++ ? `?${attempts}` : ""}`, root).href).catch(
    (error) => {
      index = undefined;
      throw error;
    },
  );
  return index;
}

async function update() {
  const query = input.value;
  let items = [];
  let message = "";
  try {
    if (query.trim()) {
      const { results } = await (await load()).search(query);
      items = (await Promise.all(results.slice(0, MAX_PAGES).map((result) => result.data()))).flatMap(itemsOf);
      message = items.length ? say("search.found", { count: items.length }) : say("search.none");
    }
  } catch {
    message = say("search.failed");
  }
  if (query !== input.value) return;
  list.replaceChildren(...items);
  status.textContent = message;
}

function itemsOf({ meta, sub_results: sections }) {
  const best = sections.toSorted((a, b) => b.locations.length - a.locations.length).slice(0, MAX_SECTIONS);
  return best.map(({ anchor, title, excerpt }) => {
    const href = new URL(meta.address + (anchor ? `#${anchor.id}` : ""), root);
    // Pagefind marks matches with <mark>. Everything else in an excerpt is shown as text.
    const text = (part) => part.replaceAll("&lt;", "<").replaceAll("&gt;", ">");
    const words = excerpt.split(/<\/?mark>/).map((part, at) => (at % 2 ? make("mark", {}, text(part)) : text(part)));
    return make("li", {}, make("a", { href }, make("small", {}, meta.title), make("b", {}, title), ...words));
  });
}

function onsubmit(event) {
  event.preventDefault();
  list.querySelector("a")?.click();
}

function onkeydown(event) {
  if (event.key === "Escape") dialog.close();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [input, ...list.querySelectorAll("a")];
  stops[stops.indexOf(document.activeElement) + step]?.focus();
}
