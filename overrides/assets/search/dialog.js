// The search dialog. This module and the index load when a reader first opens it.
import { loadStyles, make, page, root, say } from "../page.js";

await loadStyles(new URL("search.css", import.meta.url));

const input = make("input", {
  type: "search",
  autocomplete: "off",
  "aria-label": say("search.label"),
  placeholder: say("search.label"),
  oninput: update,
});
const status = make("p", { role: "status" });
const loading = make("p", { className: "loading", "aria-live": "polite" });
const list = make("ul");
const close = make("button", { type: "button", onclick: () => dialog.close() }, say("search.close"));
const form = make("form", { role: "search", onsubmit }, input, close);
const dialog = make(
  "dialog",
  { id: "search", className: "md-typeset", "aria-label": say("search.label"), closedBy: "any", onkeydown },
  form,
  make("div", { className: "messages" }, status, loading),
  list,
);
document.body.append(dialog);

let worker;
let searching = false;
// The query on which Enter was pressed before its results came.
let submitted;

export function openSearch() {
  if (!dialog.open) dialog.showModal();
  input.select();
  update();
}

// A request that was cut off may never end, so start again.
addEventListener("online", () => {
  if (!dialog.open || (worker && !searching)) return;
  stop();
  update();
});

function update() {
  status.textContent = "";
  loading.textContent = input.value.trim() ? say("search.loading") : "";
  // One search at a time. The latest query is asked for when this one ends.
  if (searching) return;
  searching = true;
  worker ??= start();
  const address = new URL(`${page.prefix}pagefind/pagefind.js`, root).href;
  worker.postMessage({ address, language: document.documentElement.lang, query: input.value });
}

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onerror = fail;
  started.onmessage = ({ data: { failed, query, results } }) => {
    if (failed) return fail();
    searching = false;
    if (query !== input.value) return update();
    const message = results.length ? say("search.found", { count: results.length }) : say("search.none");
    show(results, query.trim() ? message : "");
    if (submitted === query && dialog.open) list.querySelector("a")?.click();
    submitted = undefined;
  };
  return started;
}

function stop() {
  worker?.terminate();
  worker = undefined;
  searching = false;
}

function fail() {
  submitted = undefined;
  stop();
  show([], say("search.failed"));
}

function show(results, message) {
  list.replaceChildren(...results.map(itemOf));
  loading.textContent = "";
  status.textContent = message;
}

function itemOf({ page: pageTitle, address, id, title, terms, excerpt }) {
  const href = new URL(address, root);
  href.hash = id;
  for (const term of terms) href.searchParams.append("mark", term.join("|"));
  const words = excerpt.map((part, at) => (at % 2 ? make("mark", {}, part) : part));
  const link = make("a", { href, onclick: pick }, make("small", {}, pageTitle), make("b", {}, title), ...words);
  return make("li", {}, link);
}

// A match in this page is shown without loading it again, which would lose the reader's edits to its code.
async function pick(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  dialog.close();
  const { href, pathname } = event.currentTarget;
  if (pathname !== location.pathname) return;
  event.preventDefault();
  const code = await import("./mark.js").catch(() => location.assign(href));
  if (!code) return;
  // Unlike pushState, this also takes the keyboard's place to the section.
  location.hash = new URL(href).hash;
  history.replaceState(history.state, "", href);
  // After hashchange, whose listeners scroll to the heading.
  setTimeout(() => requestAnimationFrame(code.markMatches));
}

function onsubmit(event) {
  event.preventDefault();
  if (searching) submitted = input.value;
  else list.querySelector("a")?.click();
}

function onkeydown(event) {
  if (event.key === "Escape") dialog.close();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [input, ...list.querySelectorAll("a")];
  stops[stops.indexOf(document.activeElement) + step]?.focus();
}
