// This page's examples, and which draft belongs to each.
import { all, page } from "../page.js";
import { allDrafts, newId, VERSION } from "./drafts.js";
import { findExample, fingerprint } from "./matching.js";

export const examples = all(".snippet[data-run]").map((snippet) => ({
  snippet,
  name: snippet.dataset.name,
  code: snippet.querySelector("code").dataset.copy,
}));

// `placed` has each example's newest draft. `others` have no example, or one with a newer draft.
export function placeDrafts() {
  const placed = new Map();
  const others = [];
  for (const draft of allDrafts().filter((each) => each.page === page.key)) {
    const example = examples[findExample(draft, examples, page.language)];
    if (example && !placed.has(example)) placed.set(example, draft);
    else if (!draft.restored) others.push(draft);
  }
  return { placed, others };
}

/** @returns {import("./drafts.js").Draft} */
export const draftOf = (example, code, previous) => ({
  version: VERSION,
  id: previous?.id ?? newId(),
  page: page.key,
  code,
  // Another device's clock may be ahead of this one's.
  at: Math.max(Date.now(), previous?.at ?? 0),
  restored: false,
  originals: { [page.language]: example.code, ...previous?.originals },
  language: page.language,
  blocks: examples.map(fingerprint),
  index: examples.indexOf(example),
});
