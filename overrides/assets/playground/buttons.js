// Adds Run and Edit under each snippet that can run here. The rest of the playground loads on first use.
import { button, make, page, say } from "../page.js";

const megabytes = Object.values(page.sizes).reduce((sum, size) => sum + size, 0) / 1e6;
const size = `${megabytes.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 })} MB`;
let attempts = 0;
let playground;

for (const snippet of document.querySelectorAll(".snippet[data-run]")) {
  const use = (action) => async () => {
    try {
      // A browser remembers a failed import, so another try needs another address.
      playground ??= await import(`./panel.js${attempts ? `?${attempts}` : ""}`);
    } catch {
      attempts++;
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
