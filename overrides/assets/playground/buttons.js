// Adds Run and Edit under each snippet that can run here. The rest of the playground loads on first use.
import { all, button, importer, loadStrings, make, page, root, say } from "../page.js";

const megabytes = Object.values(page.sizes).reduce((sum, size) => sum + size, 0) / 1e6;
const size = `${megabytes.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 })} MB`;
const importPanel = importer(new URL("panel.js", import.meta.url));
const snippets = all(".snippet[data-run]");
let playground;

export async function openPanel(snippet) {
  try {
    playground ??= (await Promise.all([importPanel(), loadStrings()]))[0];
  } catch {
    snippet.querySelector("[role=status]").textContent = say("run.load_failed");
  }
  return playground?.panelOf(snippet);
}

for (const snippet of snippets) {
  const use = (action) => async () => (await openPanel(snippet))?.[action]();
  const run = button("run.run", use("run"), "primary run");
  run.append(make("small", { className: "size" }, ` (${size})`));
  const status = make("span", { role: "status" });
  snippet
    .querySelector(".results")
    .before(make("div", { className: "controls" }, run, button("run.edit", use("edit"), "edit"), status));
  if (snippet.closest(".exercise")) {
    snippet.querySelector("code").onclick = () => getSelection().type === "Range" || use("edit")();
  }
}

// The first panel shows all of the page's drafts.
function findDrafts() {
  try {
    if (`${Object.keys(localStorage)}`.includes(`:${root.pathname}:${page.key}:`)) openPanel(snippets[0]);
  } catch {}
}
findDrafts();
for (const type of ["pageshow", "storage"]) addEventListener(type, findDrafts);
