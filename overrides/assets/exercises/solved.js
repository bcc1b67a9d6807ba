// When the reader first solved each exercise.
import { announce, shelf } from "../quiz/shelf.js";

export const solved = shelf("solved", 1);

export const isSolved = (id) => Number.isFinite(solved.get(id).at);

// False if it could not be kept.
export function markSolved(id) {
  const kept = isSolved(id) || solved.set(id, { at: Date.now() });
  announce();
  return kept;
}
