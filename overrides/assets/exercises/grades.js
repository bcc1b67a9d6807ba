// Runs a learner's code against an exercise's checks, and shows which hold.
import { loadStyles, make, say } from "../page.js";
import { markSolved } from "./solved.js";

await loadStyles(new URL("grades.css", import.meta.url));

export async function check(exercise, panel) {
  const goals = exercise.querySelector(".goals");
  const items = [...goals.querySelectorAll(":scope > ul > li")];
  const verdict = goals.querySelector(".verdict") ?? make("p", { className: "verdict", role: "status" });
  goals.querySelector(".label").after(verdict);
  const clear = () => {
    verdict.textContent = "";
    for (const item of items) show(item);
  };
  clear();
  // The verdict is on the code that was checked. Its advice stays, to be followed.
  goals.parentElement.oninput = () => (verdict.textContent = "");
  goals.parentElement.addEventListener("restored", clear, { once: true });
  const { ended, checks } = await panel.run({ checks: JSON.parse(exercise.dataset.checks) });
  if (!checks) return;
  for (const [index, item] of items.entries()) show(item, checks[index]);
  const met = checks.filter(({ holds }) => holds).length;
  const solved = ended === "finished" && met === checks.length;
  const key = solved ? "exercise.passed" : ended === "finished" ? "exercise.partly" : "exercise.broke";
  verdict.textContent = say(key, { met, total: checks.length });
  verdict.classList.toggle("passed", solved);
  if (solved && !markSolved(exercise.dataset.id)) verdict.append(` ${say("quiz.unsaved")}`);
  goals.scrollIntoView({ block: "nearest" });
}

// With no grade, a goal goes back to how it was before any Check.
function show(item, grade) {
  for (const added of item.querySelectorAll(":scope > :is(.grade, samp)")) added.remove();
  item.className = grade ? (grade.holds ? "met" : "unmet") : "";
  item.querySelector(".advice").hidden = grade?.holds ?? true;
  if (!grade) return;
  const label = say(grade.holds ? "exercise.met" : "exercise.unmet");
  item.prepend(make("span", { className: "grade", role: "img", "aria-label": label }, grade.holds ? "✓" : "✗"));
  if (grade.error) item.append(make("samp", {}, say("exercise.raised", { error: grade.error })));
}
