// The course's lessons and questions, and the reader's score in any set of them.
import { inTime, make, page, root, say } from "../page.js";
import { standing } from "./progress.js";

let course;

async function fetchCourse(signal) {
  const response = await fetch(new URL(`assets/course/${page.siteLanguage}.json`, root), { signal });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

// Gives `{ lessons }`. After a failure or a stall, another call tries again.
export function loadCourse() {
  // A browser would queue the next try behind a stalled one.
  const stop = new AbortController();
  course ??= inTime(fetchCourse(stop.signal)).catch((error) => {
    stop.abort();
    course = undefined;
    throw error;
  });
  return course;
}

// A stale question can't be answered, so it is no part of the total.
export function tally(questions) {
  const score = { right: 0, wrong: 0, unanswered: 0, total: 0 };
  for (const question of questions.filter(({ stale }) => !stale)) {
    const attempt = standing(question);
    score[attempt ? (attempt.right ? "right" : "wrong") : "unanswered"]++;
    score.total++;
  }
  return score;
}

// A tally as a bar, and in words.
export function drawScore(score) {
  const kinds = ["right", "wrong", "unanswered"];
  const parts = kinds.map((kind) => make("span", { className: `score-${kind}`, style: `flex: ${score[kind]}` }));
  const counts = kinds.flatMap((kind) => [" ", make("span", {}, say(`quiz.count_${kind}`, { count: score[kind] }))]);
  return make(
    "span",
    { className: "score", lang: page.language },
    make("span", { className: "score-bar" }, ...parts),
    make("b", {}, `${score.right}/${score.total}`),
    make("small", {}, ...counts),
  );
}
