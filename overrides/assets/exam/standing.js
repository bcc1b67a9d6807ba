// How an exam's answers stand against the course as it is now, which the author may have edited since.
import { page } from "../page.js";

const rightOptions = ({ key, options }) => options.filter((_, index) => key[index] === "1");
const areSame = (some, others) => some.length === others.length && some.every((id) => others.includes(id));

// Only a translated lesson's page has these hashes. An option's id outlasts a translator's edit, and its hash doesn't.
const hashOf = ({ options, wording }, id) => wording?.[options.indexOf(id)];
const wordingHere = (entry) => (entry.language === page.siteLanguage && entry.wording) || {};

// A pick, with enough of its question to tell later whether the author has changed either.
export const answerTo = (question, picked) => ({
  picked,
  right: rightOptions(question),
  language: page.siteLanguage,
  wording: Object.fromEntries(picked.map((id) => [id, hashOf(question, id)])),
});

const stillHolds = (entry, question) =>
  areSame(entry.right, rightOptions(question)) &&
  entry.picked.every((id) => question.options.includes(id)) &&
  Object.entries(wordingHere(entry)).every(([id, hash]) => !question.wording || hashOf(question, id) === hash);

// Its question with the wording that the reader picked, as the lesson's page may not have been fetched since a reload.
export function asAnswered(item) {
  const { question } = item;
  const wording = question.options.map((id) => wordingHere(item)[id]);
  return wording.some(Boolean) ? { ...question, wording } : question;
}

/**
 * "withdrawn": the question is gone, or its translation is behind.
 * "changed": the key or a picked option is no longer what the reader answered, so the pick is set aside.
 * @returns {"withdrawn" | "changed" | "unanswered" | "right" | "wrong"}
 */
function outcomeOf(entry, question) {
  if (!question || question.stale) return "withdrawn";
  if (!entry.picked.length) return "unanswered";
  if (!stillHolds(entry, question)) return "changed";
  return areSame(entry.picked, entry.right) ? "right" : "wrong";
}

export const isAnswered = ({ outcome }) => outcome === "right" || outcome === "wrong";
export const counts = (item) => isAnswered(item) || item.outcome === "unanswered";

// `catalogue` maps a question's id to `{ lesson, question }`.
export const itemsOf = (sitting, catalogue) =>
  sitting.entries.map((entry, index) => {
    const { lesson, question } = catalogue.get(entry.id) ?? {};
    const outcome = outcomeOf(entry, question);
    return { ...entry, index, lesson, question, outcome, picked: isAnswered({ outcome }) ? entry.picked : [] };
  });

// All that may be told of an item before the end.
export function stateOf(item) {
  if (item.outcome === "withdrawn") return "withdrawn";
  if (!isAnswered(item)) return "unanswered";
  return item.picked.length === item.right.length ? "answered" : "incomplete";
}
