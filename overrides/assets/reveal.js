// Shows what an address points to, even inside closed tabs and blocks.

export function reveal(element) {
  for (let holder = element; holder; holder = holder.parentElement) {
    // A block's summary shows while the block is closed.
    if (holder.matches("details > :not(summary)")) holder.parentElement.open = true;
    if (holder.matches(".tabbed-set > input")) choose(holder);
    if (holder.matches(".tabbed-block")) {
      choose(holder.closest(".tabbed-set").children[[...holder.parentElement.children].indexOf(holder)]);
    }
  }
  if (element.matches("details")) element.open = true;
}

export function choose(tab) {
  if (tab.checked) return;
  tab.checked = true;
  // Without this, Material would switch every tab of that name, perhaps one that hides this one.
  tab.labels[0].toggleAttribute("data-md-switching", true);
  tab.dispatchEvent(new Event("change", { bubbles: true }));
  tab.labels[0].toggleAttribute("data-md-switching", false);
}

function showTarget() {
  const target = document.querySelector(":target");
  if (!target?.closest("details, .tabbed-set")) return;
  reveal(target);
  (target.matches(".tabbed-set > input") ? target.parentElement : target).scrollIntoView();
}

function arrive() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // After a reload or Back, the reader's own place counts for more than the anchor.
  if (!visit || visit.type === "navigate") showTarget();
  else if (document.querySelector(":target")) reveal(document.querySelector(":target"));
  if (new URLSearchParams(location.search).has("mark")) import("./search/mark.js").then((code) => code.markMatches());
}

if (document.readyState === "complete") arrive();
else addEventListener("load", arrive);
addEventListener("hashchange", showTarget);
// A link to the anchor that is already in the address fires no hashchange.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")?.href === location.href) showTarget();
});
