// The exam that is under way, or whose result is open. Storage holds it, so every tab and language has the same one.
import { shelf } from "../quiz/shelf.js";

/**
 * @typedef {object} Entry
 * @property {string} id The question's.
 * @property {string[]} order Its options' ids, as they are shown.
 * @property {string[]} picked
 * @property {string[]} right The options that were right when the reader picked.
 * @property {string} [language] That in which the reader picked.
 * @property {Record<string, string>} [wording] Hashes of what the picked options said there.
 * @property {boolean} marked
 *
 * @typedef {object} Sitting Times are in milliseconds.
 * @property {1} version
 * @property {number} startedAt
 * @property {number | null} deadline
 * @property {number | null} endedAt
 * @property {number} position
 * @property {Entry[]} entries
 */

const VERSION = 1;
const exams = shelf("exam", VERSION);
const ID = "sitting";
// What storage refused lasts until the page closes.
let unsaved;

const areIds = (ids) => Array.isArray(ids) && ids.every((id) => typeof id === "string");
const isEntry = (entry) =>
  [[entry?.id], entry?.order, entry?.picked, entry?.right].every(areIds) && typeof entry.marked === "boolean";
const isSitting = (sitting) =>
  sitting?.version === VERSION &&
  Number.isFinite(sitting.startedAt) &&
  [sitting.deadline, sitting.endedAt].every((time) => time === null || Number.isFinite(time)) &&
  Array.isArray(sitting.entries) &&
  sitting.entries.every(isEntry) &&
  Number.isInteger(sitting.position) &&
  sitting.position in sitting.entries;

function store(sitting) {
  unsaved = exams.set(ID, sitting) ? undefined : sitting;
}

/** @returns {Sitting | undefined} One past its deadline has ended, whether or not a page was awake to see it. */
export function current() {
  const sitting = unsaved ?? exams.get(ID);
  if (!isSitting(sitting)) return undefined;
  if (sitting.deadline && !sitting.endedAt && Date.now() >= sitting.deadline) sitting.endedAt = sitting.deadline;
  return sitting;
}

export const isUnsaved = () => unsaved !== undefined;

export function discard() {
  unsaved = undefined;
  exams.remove(ID);
}

// `questions` have their options in the order to show. No minutes means no timer.
export function begin(questions, minutes) {
  const startedAt = Date.now();
  store({
    version: VERSION,
    startedAt,
    deadline: minutes ? startedAt + minutes * 60_000 : null,
    endedAt: null,
    position: 0,
    entries: questions.map(({ id, order }) => ({ id, order, picked: [], right: [], marked: false })),
  });
}

// Edits what is stored now, as another tab may have written since this one read. An ended exam takes no edit.
export function amend({ startedAt }, edit) {
  const sitting = current();
  if (sitting?.startedAt !== startedAt || sitting.endedAt) return;
  edit(sitting);
  store(sitting);
}

export function onChangeElsewhere(listener) {
  addEventListener("storage", ({ key }) => (!key || key.endsWith(`:${ID}`)) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
