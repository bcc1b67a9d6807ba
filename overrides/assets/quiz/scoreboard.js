// Fills in the places that a template has left for scores.
import { isSolved } from "../exercises/solved.js";
import { drawScore, tally } from "./course.js";

export function fill(holder, { questions = [], exercises = [] }) {
  holder.querySelector(".score")?.replaceWith(drawScore(tally(questions)));
  holder
    .querySelector(".exercises-solved")
    ?.replaceChildren(`${exercises.filter(isSolved).length}/${exercises.length}`);
}

export function keepCurrent(draw) {
  addEventListener("progress-changed", draw);
  draw();
}
