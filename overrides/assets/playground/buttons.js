// Adds Run and Edit under each snippet that can run here. The rest of the playground loads on first use.
import { button, importer, loadStrings, make, page, say } from "../page.js";

const megabytes = Object.values(page.sizes).reduce((sum, size) => sum + size, 0) / 1e6;
const size = `${megabytes.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 })} MB`;
const importPanel = importer(new URL("panel.js", import.meta.url));
let playground;

for (const snippet of document.querySelectorAll(".snippet[data-run]")) {
  const use = (action) => async () => {
    try {
      playground ??= (await Promise.all([importPanel(), loadStrings()]))[0];
    } catch {
      status.textContent = say("run.load_failed");
      return;
    }
    playground.panelOf(snippet)[action]();
  };
  const run = button("run.run", use("run"), "primary run");
  run.append(make("small", { className: "size" }, ` (${size})`));
  const status = make("span", { role: "status" });
  snippet
    .querySelector(".results")
    .before(make("div", { className: "controls" }, run, button("run.edit", use("edit"), "edit"), status));
}
