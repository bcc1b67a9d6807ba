// The behaviour of every page: colours, tabs, copying, steps, search and keeping one's place.
import { button, say, stepThrough } from "./page.js";

const all = (selector) => [...document.querySelectorAll(selector)];

document.getElementById("scheme-button").onclick = () => {
  const { dataset } = document.documentElement;
  const dark = dataset.scheme ? dataset.scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.scheme = dark ? "light" : "dark";
  try {
    localStorage.setItem("lessonkit:scheme", dataset.scheme);
  } catch {
    // The choice then lasts for this page only.
  }
};

// Tabs with the same label switch together, and the one that was clicked stays where it is on the screen.
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches(".tabbed-set > input"))) return;
  const [chosen] = target.labels;
  const { top } = chosen.getBoundingClientRect();
  for (const label of all(".tabbed-labels > label")) {
    if (label.textContent === chosen.textContent) label.control.checked = true;
  }
  scrollBy(0, chosen.getBoundingClientRect().top - top);
});

for (const code of all(".highlight pre > code")) {
  const copy = button(
    "code.copy",
    async () => {
      const edited = code.closest(".highlight").querySelector("textarea");
      try {
        await navigator.clipboard.writeText(edited?.value ?? code.textContent);
        copy.textContent = say("code.copied");
      } catch {
        edited ? edited.select() : getSelection().selectAllChildren(code);
        copy.textContent = say("code.selected");
      }
      setTimeout(() => (copy.textContent = say("code.copy")), 2000);
    },
    "copy",
  );
  copy.ariaLive = "polite";
  code.closest(".highlight").prepend(copy);
}

all(".steps").forEach(stepThrough);

const search = document.getElementById("search-button");
if (search) {
  search.onclick = async () => (await import("./search/dialog.js")).openSearch();
  // With Ctrl, so that dictation and screen readers don't set it off.
  addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    search.click();
  });
}

const menu = document.getElementById("menu");
menu.onclick = ({ target }) => {
  if (target instanceof Element && target.closest("a")) menu.togglePopover(false);
};

// Headings have the same id in every language, so the section being read can be kept.
const headings = all(".page > :is(h2, h3)[id]");
function currentSection() {
  const linked = document.querySelector(":target")?.getBoundingClientRect().top;
  if (linked >= 0 && linked < innerHeight / 2) return location.hash;
  const heading = headings.findLast((each) => each.getBoundingClientRect().top < innerHeight / 3);
  return heading ? `#${heading.id}` : "";
}
document.getElementById("languages")?.addEventListener("beforetoggle", () => {
  for (const link of all("#languages a")) link.hash = currentSection();
});

// A link may point inside a tab that is closed.
function revealTarget() {
  const target = document.querySelector(":target");
  const block = target?.closest(".tabbed-block");
  if (!block) return;
  const input = block.closest(".tabbed-set").children[[...block.parentElement.children].indexOf(block)];
  if (input instanceof HTMLInputElement) input.checked = true;
  target.scrollIntoView();
}
addEventListener("hashchange", revealTarget);
addEventListener("load", revealTarget);
