// Shows the lines that act in a step: in the code, and quoted under the step, since the code may be screens away.
import { loadStrings, loadStyles, make, say } from "../page.js";

let loading;

export async function pointAt(item, live, reveal) {
  const steps = item.closest(".steps");
  const lines = JSON.parse(item.dataset.lines ?? "[]");
  steps.dispatchEvent(new CustomEvent("step", { bubbles: true, detail: { lines, live } }));
  loading ??= Promise.all([loadStrings(), loadStyles(new URL("acting.css", import.meta.url))]);
  try {
    await loading;
  } catch {
    loading = undefined;
    return;
  }
  const snippet = steps.closest(".snippet");
  if (!snippet) return;
  for (const old of snippet.querySelectorAll(".acting, .acting-line")) old.remove();
  for (const each of steps.querySelectorAll("li")) each.ariaCurrent = each === item ? "step" : null;

  const code = snippet.querySelector(".highlight pre > code");
  const source = steps.dataset.source ?? code.textContent;
  const numbers = lines.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at));
  const tone = [...item.classList].find((name) => name.startsWith("by-"));
  if (source.trimEnd() === code.textContent.trimEnd()) mark(code, numbers, tone);

  const atAnthropic = tone === "by-anthropic";
  // A run that was recorded with no lines can't say that none acted.
  if (numbers.length || (atAnthropic && steps.querySelector("[data-lines]"))) {
    const key = numbers.length ? (atAnthropic ? "steps.lines_receive" : "steps.lines") : "steps.no_lines";
    const caption = make("figcaption", {}, say(key, { number: [...item.parentNode.children].indexOf(item) + 1 }));
    item.parentNode.after(
      make("figure", { className: `acting ${tone}` }, caption, ...quote(source.split("\n"), lines)),
    );
  }
  if (reveal) for (const each of [steps.querySelector(".acting"), item]) each?.scrollIntoView({ block: "nearest" });
}

// A mark is an empty element at the start of its line, so the code's text is as it was.
function mark(code, numbers, tone) {
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  const starts = [];
  let atStart = true;
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const [offset, character] of node.textContent.split("").entries()) {
      if (atStart) starts.push([node, offset]);
      atStart = character === "\n";
    }
  }
  // From the end, since a mark splits the text that it lands in.
  for (const number of [...numbers].reverse()) {
    const [node, offset] = starts[number - 1];
    node.splitText(offset).before(make("span", { className: `acting-line ${tone}` }));
  }
}

function quote(source, lines) {
  return lines.map(([first, last]) => {
    const texts = source.slice(first - 1, last);
    const indentOf = (text) => Math.max(0, text.search(/\S/));
    const margin = Math.min(...texts.filter((text) => text.trim()).map(indentOf));
    const rows = texts.map((text, at) =>
      make(
        "span",
        { "data-line": first + at, style: `--indent: ${Math.max(0, indentOf(text) - margin)}` },
        text.trim(),
      ),
    );
    return make("div", { translate: false }, ...rows);
  });
}
