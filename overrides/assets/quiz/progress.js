// A reader's attempts at each question.
import { page } from "../page.js";
import { announce, derived, shelf } from "./shelf.js";

/**
 * @typedef {object} Attempt As stored and exported. In a history, the order says which came later.
 * @property {number} at In milliseconds.
 * @property {string} key The ids of the right options, sorted, with spaces between.
 * @property {string} picked Those of the reader's, likewise.
 * @property {string} [language] That of the translation in which it was answered.
 * @property {string} [wording] Hashes of what the picked options said there. Their ids outlast a translator's edit.
 * @property {true} [positional] From version 1: `key` and `picked` have a digit for each option as it was written.
 * @property {number} [dated] What `at` was, if an import moved it back.
 */

export const histories = shelf("progress", 2);
export const version1 = shelf("progress", 1);
// What storage refused lasts until the page closes.
export const unsaved = new Map();

export const isAttempt = (attempt) =>
  Number.isFinite(attempt?.at) &&
  attempt.at >= 0 &&
  [attempt.key, attempt.picked].every(
    (text) => typeof text === "string" && (attempt.positional ? /^[01]{2,}$/ : /^\S/).test(text),
  );

export const migrate = (answer) => ({ ...answer, positional: true });

/** @returns {Attempt[]} Under every answer key that the question has had. */
export const historyOf = (id) =>
  [migrate(version1.get(id)), histories.get(id), unsaved.get(id)].flat().filter(isAttempt);

export function saveHistory(id, history) {
  derived.delete(id);
  if (!histories.set(id, history)) return false;
  version1.remove(id);
  unsaved.delete(id);
  return true;
}

// A clock that has been put back leaves dates that are later than what followed them.
export function inOrder(history, latest = Date.now()) {
  const dates = history.map(({ at }) => at);
  for (let index = dates.length; index--; ) dates[index] = latest = Math.min(dates[index], latest);
  return dates;
}

// A question on the page, as the course's list would give it.
export const describe = ({ dataset }) => ({
  id: dataset.id,
  key: dataset.key,
  options: dataset.options.split(" "),
  wording: dataset.wording?.split(" "),
  objective: Number(dataset.objective) || 0,
  stale: "stale" in dataset,
});

const joined = (ids) => [...ids].sort().join(" ");
const keyOf = ({ key, options }) => joined(options.filter((_, index) => key[index] === "1"));

const wordingOf = ({ options, wording }, ids) => joined(ids.map((id) => wording?.[options.indexOf(id)]));

export const isRight = (question, picked) => joined(picked) === keyOf(question);

function readAttempts(question) {
  const key = keyOf(question);
  const history = historyOf(question.id).filter((each) => each.key === (each.positional ? question.key : key));
  const dates = inOrder(history);
  return history.map((attempt, index) => {
    const picked = attempt.picked.split(" ");
    const onOffer =
      !attempt.positional &&
      picked.every((id) => question.options.includes(id)) &&
      (attempt.language !== page.siteLanguage || attempt.wording === wordingOf(question, picked));
    return { at: dates[index], right: attempt.picked === attempt.key, picked: onOffer ? picked : [] };
  });
}

// Those made under its present answer key, oldest first. `picked` is empty unless all of it is still on offer.
export function attemptsOf(question) {
  if (question.stale) return [];
  if (derived.get(question.id)?.question !== question) {
    derived.set(question.id, { question, attempts: readAttempts(question) });
  }
  return derived.get(question.id).attempts;
}

export const standing = (question) => attemptsOf(question).at(-1);

// False if it could not be kept. `at` dates an answer that was given earlier, which counts once however many tabs say so.
export function record(question, picked, at) {
  if (question.stale) return false;
  const { id } = question;
  const attempt = { at: at ?? Date.now(), key: keyOf(question), picked: joined(picked) };
  if (question.wording?.length) {
    Object.assign(attempt, { language: page.siteLanguage, wording: wordingOf(question, picked) });
  }
  const history = historyOf(id);
  if (history.some((each) => each.at === at)) return !unsaved.has(id);
  const now = Date.now();
  const later = inOrder(history, now).filter((date) => date > at && date < now).length;
  history.splice(history.length - later, 0, attempt);
  const kept = saveHistory(id, history);
  if (!kept) unsaved.set(id, [...(unsaved.get(id) ?? []), attempt]);
  announce();
  return kept;
}
