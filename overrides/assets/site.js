// What every page adds to Material's script: steps, search, and keeping one's place.
import { importer, say } from "./page.js";
import { stepThrough } from "./snippets/steps.js";
import "./material.js";
import "./place.js";

for (const steps of document.querySelectorAll(".steps")) stepThrough(steps);

const search = document.getElementById("search-button");
if (search) {
  const importDialog = importer(new URL("search/dialog.js", import.meta.url));
  search.onclick = () =>
    importDialog().then(
      ({ openSearch }) => openSearch(),
      () => Reflect.get(window, "alert$").next(say("search.failed")),
    );
  // With Ctrl, so that dictation and screen readers don't set it off.
  addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    search.click();
  });
}
