// When the reader first solved each exercise.
import { root } from "../page.js";

const nameOf = (id) => `lessonkit:solved:1:${root.pathname}:${id}`;

export function isSolved(id) {
  try {
    return Boolean(localStorage.getItem(nameOf(id)));
  } catch {
    return false;
  }
}

// False if it could not be kept.
export function markSolved(id) {
  try {
    if (!isSolved(id)) localStorage.setItem(nameOf(id), JSON.stringify({ at: Date.now() }));
  } catch {
    return false;
  }
  dispatchEvent(new Event("progress-changed"));
  return true;
}
