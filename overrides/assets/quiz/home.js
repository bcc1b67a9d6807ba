// The home page's scores, and where to continue.
import { isSolved, solved } from "../exercises/solved.js";
import { all, loadStrings, make, root, say } from "../page.js";
import { loadCourse } from "./course.js";
import { standing } from "./progress.js";
import { fill, keepCurrent } from "./scoreboard.js";

const section = document.getElementById("course-score");
const [next, failure] = [".continue", ".score-failed"].map((selector) => section.querySelector(selector));
const cards = new Map(all(".course [data-lesson]").map((card) => [card.dataset.lesson, card]));

function stateOf(lesson) {
  const questions = lesson.questions.filter(({ stale }) => !stale);
  const attempts = questions.map(standing);
  return {
    lesson,
    visited: Math.max(
      0,
      ...attempts.map((each) => each?.at ?? 0),
      ...lesson.exercises.map((id) => solved.get(id).at ?? 0),
    ),
    unfinished: attempts.includes(undefined) || !lesson.exercises.every(isSolved),
    missed: questions.find((_, index) => attempts[index]?.right === false),
  };
}

// From the lesson last worked on, the first that is unfinished, or else the first with a wrong answer.
function whereToContinue(lessons) {
  const states = lessons.map(stateOf);
  const latest = Math.max(...states.map(({ visited }) => visited));
  const link = (key, { title, url, language }, anchor = "") => [
    `${say(key)} `,
    make("a", { href: new URL(url + anchor, root).href, lang: language }, title),
  ];
  if (!latest) return link("score.start", lessons[0]);
  const from = states.findIndex(({ visited }) => visited === latest);
  const open = [...states.slice(from), ...states].find(({ unfinished }) => unfinished);
  if (open) return link("score.continue", open.lesson);
  const weak = states.find(({ missed }) => missed);
  return weak ? link("score.revisit", weak.lesson, `#q-${weak.missed.id}`) : [say("score.done")];
}

function draw(lessons) {
  for (const lesson of lessons) fill(cards.get(lesson.key), lesson);
  fill(section, {
    questions: lessons.flatMap(({ questions }) => questions),
    exercises: lessons.flatMap(({ exercises }) => exercises),
  });
  next.replaceChildren(...whereToContinue(lessons));
}

async function start() {
  failure.toggleAttribute("hidden", true);
  const [course] = await Promise.all([loadCourse(), loadStrings()]).catch(() => []);
  if (course) keepCurrent(() => draw(course.lessons.filter(({ key }) => cards.has(key))));
  else failure.removeAttribute("hidden");
}

failure.querySelector("button").onclick = start;
start();
