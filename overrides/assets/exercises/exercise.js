// Gives each exercise its Check button, and offers its hints one at a time, then its solution.
import { all, button, importer, make, say } from "../page.js";
import { openPanel } from "../playground/buttons.js";
import { isSolved } from "./solved.js";

const importGrades = importer(new URL("grades.js", import.meta.url));

for (const exercise of all(".exercise")) {
  const starter = exercise.querySelector(`.snippet[data-name="${exercise.dataset.id}-starter"]`);
  const folds = [...exercise.querySelectorAll(":scope > :is(.hint, .solution)")];
  folds.slice(1).forEach((fold, index) => {
    fold.classList.add("later");
    folds[index].addEventListener("toggle", () => fold.classList.remove("later"));
  });
  if (!starter) continue;
  async function check(event) {
    event.preventDefault();
    const [panel, grades] = await Promise.all([openPanel(starter), importGrades().catch(() => {})]);
    if (panel && grades) grades.check(exercise, panel);
    else starter.querySelector("[role=status]").textContent = say("run.load_failed");
  }
  starter.querySelector(".run").classList.remove("primary");
  starter.querySelector(".run").before(button("exercise.check", check, "primary check"));
  starter.addEventListener("run-key", check);
  // Between the buttons and the output, the grades are in view after a Check.
  starter.querySelector(".results").before(exercise.querySelector(".goals"));
  const badge = make("span", { className: "solved" }, say("exercise.solved"));
  exercise.querySelector(".exercise-number").append(badge);
  const showSolved = () => (badge.hidden = !isSolved(exercise.dataset.id));
  for (const type of ["progress-changed", "storage"]) addEventListener(type, showSolved);
  showSolved();
}
