// Puts the practice page's parts together.
import { all } from "../page.js";
import { offerData } from "./data.js";
import { startReview } from "./review.js";
import { showScores } from "./scores.js";

export function study(lessons) {
  const review = startReview(lessons);
  const redrawScores = showScores(lessons, review.goAndLook);
  offerData(review.restart);
  for (const section of all("section.study")) section.hidden = false;

  // A verdict is painted before the whole course is counted again, and an exam's many answers are counted once.
  let waiting;
  addEventListener("progress-changed", () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => {
      review.recount();
      redrawScores();
    }, 50);
  });
}
