// Keeps the open tabs and the reader's place through a reload or a change of language.
import { all, page, root } from "./page.js";
import { choose } from "./reveal.js";

const KEY = "lessonkit:place";
const address = location.pathname.slice(new URL(page.prefix, root).pathname.length);
// Headings and questions have the same id in every language, and the same blocks follow each.
const landmarks = () => all(".page :is(h2[id], h3[id], .question, .highlight, .diagram)");
const isNamed = (element) => element.matches("h2, h3, .question");
const tabs = () => all(".tabbed-set > input");
const folds = () => all(".page details");
const top = (element) => element.getBoundingClientRect().top;

function placeNow() {
  const marks = landmarks();
  const passed = marks.filter((mark) => mark.offsetHeight && top(mark) < innerHeight / 3);
  const nearest = marks.indexOf(passed[passed.length - 1]);
  const named = passed.filter(isNamed).pop();
  return {
    address,
    id: named?.id,
    blocksAfter: nearest - marks.indexOf(named),
    offset: marks[nearest] && top(marks[nearest]),
    tabs: tabs().map((input) => input.checked),
    folds: folds().map((details) => details.open),
  };
}

function restore(place) {
  // A page that has since changed, or a translation that is behind, may have other tabs.
  const paired = (elements, states) =>
    (elements.length === states.length ? elements : []).filter((_, at) => states[at]);
  for (const details of paired(folds(), place.folds)) details.open = true;
  paired(tabs(), place.tabs).forEach(choose);
  const marks = landmarks();
  const named = marks.findIndex((mark) => place.id && mark.id === place.id);
  const mark = named < 0 && place.id ? undefined : marks[named + place.blocksAfter];
  // After Material's and the browser's own scrolling.
  if (mark?.offsetHeight) requestAnimationFrame(() => scrollBy(0, top(mark) - place.offset));
}

let isSwitching = false;
for (const link of all(".md-select__link[hreflang]")) {
  link.addEventListener("click", () => {
    isSwitching = true;
    link.hash = placeNow().id ?? "";
  });
}

// With storage blocked or full, the link's anchor still keeps the section.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {}
}

const left = withStorage((storage) => JSON.parse(storage.getItem(KEY)));
const isReload = performance.getEntriesByType("navigation")[0]?.toJSON().type === "reload";
if (left?.address === address && (isReload || left.isSwitching)) addEventListener("load", () => restore(left));
addEventListener("pagehide", () =>
  withStorage((storage) => storage.setItem(KEY, JSON.stringify({ ...placeNow(), isSwitching }))),
);
