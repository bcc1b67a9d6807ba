// Marks what a reader searched for, and brings the match that they picked onto the screen.
import { loadStyles } from "../page.js";
import { reveal } from "../reveal.js";
import { bestOf, matchesIn } from "./words.js";

await loadStyles(new URL("search.css", import.meta.url));

// What features/search/text.py leaves out, and what scripts add to a page.
const LEFT_OUT = `[data-pagefind-ignore]:not(.diagram), .headerlink, .question-number, .question-hint, .output .label,
  .snippet-note, .why, .question-review, .answer-key, .lesson-header, button, textarea, script, style, title, desc`;
const BLOCK = "p, li, td, th, dt, dd, pre, div, summary, label, h1, h2, h3, h4, h5, h6, text, tspan[x]";

// The address has a `mark` parameter for each term, and the section as its anchor.
export function markMatches() {
  const address = new URL(location.href);
  const terms = address.searchParams.getAll("mark").map((term) => term.split("|"));
  // So that a reload keeps the reader's place, and a copied address is a plain one.
  address.searchParams.delete("mark");
  history.replaceState(history.state, "", address);
  for (const old of document.querySelectorAll(".found")) old.replaceWith(...old.childNodes);

  const { text, nodes } = sectionText(decodeURIComponent(address.hash.slice(1)));
  const matches = matchesIn(text, terms);
  // From the end, so that splitting a node moves no match that is still to be marked.
  const marks = [...matches]
    .reverse()
    .map((match) => wrap(match, nodes))
    .reverse();
  const [picked] = marks[matches.indexOf(bestOf(matches))] ?? [];
  if (!picked) return;
  reveal(picked);
  // A diagram has a drawing for each width, and shows one.
  const twins = picked.closest(".diagram")?.querySelectorAll(".found") ?? [];
  const shown = [picked, ...twins].find((mark) => mark.getBoundingClientRect().width);
  shown?.scrollIntoView({ block: "center", inline: "nearest" });
}

// From the heading with this id, or from the top, to the next heading.
function sectionText(id) {
  const walker = document.createTreeWalker(
    document.querySelector(".page"),
    NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT,
    (node) => (node instanceof Element && node.matches(LEFT_OUT) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT),
  );
  walker.currentNode = document.getElementById(id) ?? walker.root;
  const nodes = [];
  let text = "";
  let block;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (id && node instanceof Element && node.matches(":is(h1, h2, h3, h4, h5, h6)[id]")) break;
    if (node.nodeName === "BR") text += " ";
    if (!(node instanceof Text)) continue;
    if (block !== node.parentElement.closest(BLOCK)) text += " ";
    block = node.parentElement.closest(BLOCK);
    nodes.push({ node, at: text.length });
    text += node.data;
  }
  return { text, nodes };
}

// A match may span several nodes, as in coloured code.
function wrap({ start, end }, nodes) {
  return nodes
    .filter(({ node, at }) => start < end && at < end && start < at + node.length)
    .map(({ node, at }) => {
      const range = new Range();
      range.setStart(node, Math.max(start - at, 0));
      range.setEnd(node, Math.min(end - at, node.length));
      const parent = node.parentElement;
      const mark = document.createElementNS(parent.namespaceURI, parent instanceof SVGElement ? "tspan" : "mark");
      mark.classList.add("found");
      range.surroundContents(mark);
      return mark;
    });
}
