// What every page adds to Material's script: steps, search, and keeping one's place.
import { say, stepThrough } from "./page.js";
import "./material.js";
import "./place.js";

document.querySelectorAll(".steps").forEach(stepThrough);

const search = document.getElementById("search-button");
if (search) {
  let attempts = 0;
  // A browser remembers a failed import, so another try needs another address.
  search.onclick = () =>
    import(`./search/dialog.js${attempts ? `?${attempts}` : ""}`).then(
      ({ openSearch }) => openSearch(),
      () => {
        attempts++;
        Reflect.get(window, "alert$").next(say("search.failed"));
      },
    );
  // With Ctrl, so that dictation and screen readers don't set it off.
  addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    search.click();
  });
}
