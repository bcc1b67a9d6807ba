// Fits our pages to Material's script. This runs before that script looks at the page.
import { all } from "./page.js";

// Material asks for a sitemap under each alternate address. Ours are pages, so they hide until it has looked.
const alternates = all("link[rel=alternate]");
for (const link of alternates) link.rel = "";

// Annotations rewrite a block's comments. Copy and Run take the code as it was tested.
for (const snippet of all(".snippet")) {
  const block = snippet.querySelector(".highlight") ?? snippet.querySelector("pre");
  const code = block.querySelector("code").textContent;
  snippet.querySelector("code").dataset.copy = code;
  // Material wants their list right after the code, where our output stands.
  if (snippet.nextElementSibling?.matches("ol") && /#.*\(1\)/.test(code)) block.after(snippet.nextElementSibling);
}

// The menu's button is a label, which a keyboard can't reach.
for (const label of all(".md-header [for=__drawer]")) label.tabIndex = 0;

const content = document.querySelector(".md-content");
Reflect.get(window, "document$")?.subscribe(() => {
  for (const link of alternates) link.rel = "alternate";
  // A screen reader would list each block's buttons as a menu of the page.
  for (const buttons of all(".md-code__nav")) buttons.setAttribute("role", "none");
  // Instant navigation swaps the content, and our modules only run on a load.
  if (!content?.isConnected && document.querySelector(".snippet, .question, #practice-status")) location.reload();
});
