// A reader's edits.
import { shelf } from "../quiz/shelf.js";

/**
 * @typedef {object} Draft
 * @property {1} version
 * @property {string} id
 * @property {string} page The page's key, the same in every language.
 * @property {string} code
 * @property {number} at When it was last edited, in milliseconds.
 * @property {boolean} restored Whether Restore has set it aside.
 * @property {Record<string, string>} originals The author's code, in each language in which it was edited.
 * @property {string} language That of `blocks`.
 * @property {{name: string, code: string, shape: string}[]} blocks The page's examples at that time, hashed.
 * @property {number} index Which of them was edited.
 */

export const VERSION = 1;
const stored = shelf("draft", VERSION);
// buttons.js looks for the page in these keys.
const keyOf = ({ page, id }) => `${page}:${id}`;
const store = (draft) => stored.set(keyOf(draft), draft);
const unsaved = new Map();

const areTexts = (...values) => values.every((value) => typeof value === "string");
const isDraft = (draft) =>
  draft?.version === VERSION &&
  areTexts(draft.id, draft.page, draft.code, draft.language) &&
  Number.isFinite(draft.at) &&
  typeof draft.restored === "boolean" &&
  draft.originals?.constructor === Object &&
  Object.keys(draft.originals).length > 0 &&
  Object.values(draft.originals).every((code) => areTexts(code)) &&
  Array.isArray(draft.blocks) &&
  draft.blocks.every((block) => areTexts(block?.name, block?.code, block?.shape)) &&
  Number.isInteger(draft.index) &&
  draft.index in draft.blocks;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @returns {Draft[]} Those of the whole site, newest first. */
export function allDrafts() {
  const keys = stored.ids().filter((key) => !unsaved.has(key));
  return [...keys.map(stored.get).filter(isDraft), ...unsaved.values()].sort((one, other) => other.at - one.at);
}

// One that storage refuses lasts until the page closes.
export function saveDraft(draft) {
  if (store(draft)) unsaved.delete(keyOf(draft));
  else unsaved.set(keyOf(draft), draft);
}

export const isUnsaved = (draft) => unsaved.has(keyOf(draft));

export function deleteDraft(draft) {
  unsaved.delete(keyOf(draft));
  stored.remove(keyOf(draft));
}

/**
 * Adds drafts from elsewhere, and overwrites none. Of two for one example, the page lists the older at its end.
 * @returns {{applied: Draft[], skipped: {draft: any, reason: "invalid" | "duplicate" | "storage"}[]}}
 */
export function mergeDrafts(drafts) {
  const known = allDrafts();
  const content = ({ page, code, restored, blocks, index }) => JSON.stringify([page, code, restored, blocks[index]]);
  const report = { applied: [], skipped: [] };
  for (const draft of drafts) {
    const skip = (reason) => report.skipped.push({ draft, reason });
    if (!isDraft(draft)) skip("invalid");
    else if (known.some((each) => content(each) === content(draft))) skip("duplicate");
    else {
      const added = known.some((each) => keyOf(each) === keyOf(draft)) ? { ...draft, id: newId() } : draft;
      if (store(added)) for (const list of [known, report.applied]) list.push(added);
      else skip("storage");
    }
  }
  return report;
}
