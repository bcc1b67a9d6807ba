// Takes a reader's answers, solved exercises and drafts to another browser.
import { isSolved, solved } from "../exercises/solved.js";
import { loadStrings, page, say } from "../page.js";
import { allDrafts, mergeDrafts } from "../playground/drafts.js";
import { histories, historyOf, inOrder, isAttempt, migrate, saveHistory, unsaved, version1 } from "./progress.js";
import { announce, derived } from "./shelf.js";

const FORMAT = "lessonkit-progress";
const VERSION = 2;
const MAX_MEGABYTES = 20;
const DAY = 86_400_000;

const answeredIds = () => [...new Set([...version1.ids(), ...histories.ids(), ...unsaved.keys()])].sort();
const byId = (ids, read) => Object.fromEntries(ids.map((id) => [id, read(id)]));

export const exportText = () =>
  JSON.stringify({
    format: FORMAT,
    version: VERSION,
    exported: Date.now(),
    answers: byId(answeredIds(), historyOf),
    exercises: byId(solved.ids().filter(isSolved), solved.get),
    drafts: allDrafts(),
  });

// Erases answers and solved exercises. Drafts are the reader's own writing, and stay.
export function reset() {
  unsaved.clear();
  derived.clear();
  for (const shelf of [histories, version1, solved]) shelf.ids().forEach(shelf.remove);
  announce();
}

// Undefined unless it is a progress file of a known version.
function parse(text) {
  const isTable = (value) => value && Object.getPrototypeOf(value) === Object.prototype;
  try {
    const { format, version, exported, answers, exercises = {}, drafts = [] } = JSON.parse(text.trim());
    if (format !== FORMAT || ![1, VERSION].includes(version)) return;
    if (!isTable(answers) || !isTable(exercises) || !Array.isArray(drafts)) return;
    const attempts = (value) => (version === 1 ? [migrate(value)] : [value].flat());
    return {
      exported,
      answers: Object.entries(answers).map(([id, value]) => [id, attempts(value)]),
      exercises: Object.entries(exercises),
      drafts,
    };
  } catch {}
}

// The same wherever an attempt has been, though an import may have moved its date.
const identity = ({ at, dated, key, picked }) => JSON.stringify([dated ?? at, key, picked]);

// The least by which a file's clock is ahead. Version 1 doesn't say when it was exported: only its dates can tell.
function clockOf({ exported, answers }, now) {
  if (Number.isFinite(exported)) return { now, lead: Math.max(0, exported - now), movesAll: true };
  const attempts = answers.flatMap(([, each]) => each).filter(isAttempt);
  return { now, lead: attempts.reduce((lead, { at }) => Math.max(lead, at - now), 0), movesAll: false };
}

/**
 * Adds attempts to a history. A clock that is ahead may be so by more than its lead, since the file's journey took
 * time. So its attempt goes before the history's last, unless it is later by a wide margin or is known to follow it.
 */
function merge(history, attempts, { now, lead, movesAll }) {
  const [ourDates, theirDates] = [inOrder(history, now), inOrder(attempts, Number.POSITIVE_INFINITY)];
  const last = ourDates.at(-1);
  const known = new Map(history.map((attempt, index) => [identity(attempt), ourDates[index]]));
  let earliest = 0;
  const added = attempts.flatMap((attempt, index) => {
    if (known.has(identity(attempt))) {
      earliest = Math.max(earliest, known.get(identity(attempt)) + 1);
      return [];
    }
    const date = theirDates[index];
    const ahead = Math.max(lead, date - now);
    let at = Math.min(now, movesAll ? date - lead : date);
    if (ahead && date - ahead - last < Math.max(ahead, DAY)) at = Math.min(at, last);
    earliest = at = Math.max(at, earliest);
    known.set(identity(attempt), at);
    return { at, attempt: at === attempt.at ? attempt : { dated: attempt.at, ...attempt, at } };
  });
  // The sort is stable, so on a tie what was already here is the later.
  const all = [...added, ...history.map((attempt, index) => ({ at: ourDates[index], attempt }))];
  return all.sort((one, other) => one.at - other.at).map(({ attempt }) => attempt);
}

// What became of each thing in a file, in the reader's words.
class Report {
  counts = { applied: {}, duplicate: {}, invalid: {}, storage: {} };
  outranked = 0;
  ahead = false;

  add(outcome, kind, count = 1) {
    if (count) this.counts[outcome][kind] = (this.counts[outcome][kind] ?? 0) + count;
  }

  toString() {
    const sentences = Object.entries(this.counts).map(([outcome, kinds]) => {
      const parts = Object.entries(kinds).map(([kind, count]) =>
        say(`transfer.${kind}_${count === 1 ? "one" : "many"}`, { count }),
      );
      if (!parts.length) return outcome === "applied" && say("transfer.nothing");
      return say(`transfer.${outcome}`, { list: new Intl.ListFormat(page.language).format(parts) });
    });
    return [
      ...sentences,
      this.outranked && say("transfer.outranked", { count: this.outranked }),
      this.ahead && say("transfer.ahead"),
    ]
      .filter(Boolean)
      .join(" ");
  }
}

function importAnswers(file, report) {
  const clock = clockOf(file, Date.now());
  for (const [id, offered] of file.answers) {
    const attempts = offered.filter(isAttempt);
    const history = historyOf(id);
    const merged = merge(history, attempts, clock);
    const count = merged.length - history.length;
    report.add("invalid", "answers", offered.length - attempts.length);
    report.add("duplicate", "answers", attempts.length - count);
    if (!count) continue;
    const kept = saveHistory(id, merged);
    report.add(kept ? "applied" : "storage", "answers", count);
    if (!kept) continue;
    if (merged.at(-1) === history.at(-1)) report.outranked++;
    report.ahead ||= clock.lead > 0 || attempts.some(({ at }) => at > clock.now);
  }
}

function importExercise(id, entry) {
  if (!Number.isFinite(entry?.at)) return "invalid";
  if (isSolved(id)) return "duplicate";
  return solved.set(id, { at: entry.at }) ? "applied" : "storage";
}

// Merges, overwriting nothing. Gives a message that says what was added and what was skipped. Needs `loadStrings`.
export function importText(text) {
  const file = parse(text);
  if (!file) return say("transfer.wrong_file");
  const report = new Report();
  importAnswers(file, report);
  for (const [id, entry] of file.exercises) report.add(importExercise(id, entry), "exercises");
  const { applied, skipped } = mergeDrafts(file.drafts);
  report.add("applied", "drafts", applied.length);
  for (const { reason } of skipped) report.add(reason, "drafts");
  announce();
  return String(report);
}

export async function importFile(file) {
  if (!page.strings["transfer.applied"]) await loadStrings();
  if (file.size > MAX_MEGABYTES * 1e6) return say("transfer.too_large", { size: MAX_MEGABYTES });
  return importText(await file.text().catch(() => ""));
}
