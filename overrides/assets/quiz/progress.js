// A reader's answers. Each has a storage entry of its own, so two tabs or one damaged value can't cost the rest.
import { root } from "../page.js";

const VERSION = 1;
// Several sites may share an origin.
const PREFIX = `lessonkit:progress:${VERSION}:${root.pathname}:`;
const unsaved = new Map();

// `key` and `picked` have one digit per option, in the order written. `at` is in milliseconds.
const isAnswer = (answer) =>
  [answer?.key, answer?.picked].every((digits) => typeof digits === "string" && /^[01]{2,99}$/.test(digits)) &&
  answer.key.length === answer.picked.length &&
  Number.isFinite(answer.at);

function stored(id) {
  try {
    const answer = unsaved.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id));
    return isAnswer(answer) ? answer : undefined;
  } catch {
    return undefined;
  }
}

function storedIds() {
  try {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(PREFIX))
      .map((name) => name.slice(PREFIX.length));
  } catch {
    return [];
  }
}

const announce = () => dispatchEvent(new Event("progress-changed"));
addEventListener("storage", announce);
addEventListener("pageshow", ({ persisted }) => persisted && announce());

function put(id, { key, picked, at }) {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ key, picked, at }));
    unsaved.delete(id);
    return true;
  } catch {
    unsaved.set(id, { key, picked, at });
    return false;
  }
}

// What was picked, unless the question's answer key has changed since.
export function pickedFor(id, key) {
  const answer = stored(id);
  return answer?.key === key ? answer.picked : undefined;
}

// False if it could be kept only until the page closes.
export function save(id, key, picked) {
  const kept = put(id, { key, picked, at: Date.now() });
  announce();
  return kept;
}

export function reset() {
  unsaved.clear();
  for (const id of storedIds()) localStorage.removeItem(PREFIX + id);
  announce();
}

export function exportText() {
  const answers = Object.fromEntries([...storedIds(), ...unsaved.keys()].map((id) => [id, stored(id)]));
  return JSON.stringify({ format: "lessonkit-progress", version: VERSION, answers }, null, 1);
}

// Merges, keeping the later answer to each question. Throws, having changed nothing, on any other file.
export function importText(text) {
  const { format, version, answers } = JSON.parse(text);
  const entries = Object.entries(answers);
  if (format !== "lessonkit-progress" || version !== VERSION || !entries.every(([, answer]) => isAnswer(answer))) {
    throw new TypeError("not a progress file");
  }
  const results = entries.filter(([id, answer]) => !(stored(id)?.at >= answer.at)).map((entry) => put(...entry));
  announce();
  return { count: entries.length, kept: results.every(Boolean) };
}
