// The score at a lesson's end.
import { all } from "../page.js";
import { tally } from "./course.js";
import { describe } from "./progress.js";
import { fill, keepCurrent } from "./scoreboard.js";

const section = document.getElementById("lesson-score");
const questions = all(".question").map(describe);
const exercises = all(".exercise").map(({ dataset }) => dataset.id);

keepCurrent(() => {
  for (const row of section.querySelectorAll("p")) {
    const wanted = row.dataset.objective;
    fill(row, { exercises, questions: questions.filter(({ objective }) => ["all", `${objective}`].includes(wanted)) });
  }
  section.querySelector(".practise")?.classList.toggle("vacant", !tally(questions).wrong);
});
