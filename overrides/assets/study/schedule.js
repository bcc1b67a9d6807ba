// When a question is next due. It follows from the attempts alone, so merged histories need no other merging.
import { fsrs, Rating } from "../vendor/fsrs.js";

const DAY_MS = 86_400_000;
const scheduler = fsrs({ enable_short_term: false, maximum_interval: 365 });

// Days are numbered by the reader's own calendar, in which one may last 23 or 25 hours.
export const dayOf = (time) => Math.floor((time - new Date(time).getTimezoneOffset() * 60_000) / DAY_MS);

// A day is one review, passed only with no wrong attempt: a retry comes after seeing the answer.
export function dueDay(attempts) {
  const passed = new Map();
  for (const { at, right } of attempts) {
    const day = dayOf(at);
    passed.set(day, right && passed.get(day) !== false);
  }
  let memory = null;
  let last;
  for (const [day, right] of passed) {
    // Where clocks go back across midnight, a later attempt can have an earlier date.
    memory = scheduler.next_state(memory, Math.max(0, day - (last ?? day)), right ? Rating.Good : Rating.Again);
    last = day;
  }
  return last + scheduler.next_interval(memory.stability, 0);
}

export function nameOfDay(day, language) {
  const days = day - dayOf(Date.now());
  return days < 7
    ? new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(days, "day")
    : new Date(day * DAY_MS).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });
}
