// The course's total, and a score for each lesson, which unfolds into its objectives.
import { make, root, say } from "../page.js";
import { drawScore, tally } from "../quiz/course.js";
import { objectivesOf } from "./choosing.js";

const MOST_LESSONS_UNFOLDED = 8;

// `practise` is given the filters of a link that was followed. Gives a function that brings the scores up to date.
export function showScores(lessons, practise) {
  const byLesson = /** @type {HTMLDetailsElement} */ (document.getElementById("by-lesson"));
  const everything = lessons.flatMap(({ questions }) => questions);
  const places = [];

  function draw(place) {
    const score = tally(place.questions);
    if (place.drawn === JSON.stringify(score)) return;
    place.drawn = JSON.stringify(score);
    place.element.replaceChildren(drawScore(score));
  }

  function scoreOf(questions) {
    const place = { questions, element: make("span") };
    places.push(place);
    draw(place);
    return place.element;
  }

  function practiceLink(text, filters) {
    const link = make("a", { href: `?${new URLSearchParams(filters)}` }, text);
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      practise(filters);
    };
    return link;
  }

  // With hundreds of lessons, most rows are never looked at.
  const fillWhenOpened = (details, contents) =>
    details.addEventListener("toggle", () => details.append(...contents()), { once: true });

  function insideOf(lesson) {
    const rows = objectivesOf(lesson).map(({ text, number, questions }) =>
      make("li", {}, practiceLink(text, { lesson: lesson.key, objective: number, only: "all" }), scoreOf(questions)),
    );
    const links = [
      practiceLink(say("practice.this_lesson"), { lesson: lesson.key, only: "all" }),
      make("a", { href: new URL(lesson.url, root) }, say("practice.open_lesson")),
    ];
    return [make("ul", { lang: lesson.language }, ...rows), make("p", { className: "controls" }, ...links)];
  }

  function rowOf(lesson) {
    const title = make("span", { lang: lesson.language }, lesson.title);
    const row = make("details", {}, make("summary", {}, title, " ", scoreOf(lesson.questions)));
    fillWhenOpened(row, () => insideOf(lesson));
    row.open = lessons.length === 1;
    return row;
  }

  const total = document.getElementById("total");
  const stale = everything.filter((question) => question.stale).length;
  total.append(make("strong", {}, say("score.course")), " ", scoreOf(everything));
  if (stale) total.append(make("p", {}, say("score.stale", { count: stale })));
  if (lessons.length > MOST_LESSONS_UNFOLDED) fillWhenOpened(byLesson, () => lessons.map(rowOf));
  else byLesson.append(...lessons.map(rowOf));
  byLesson.open = lessons.length <= MOST_LESSONS_UNFOLDED;
  return () => places.forEach(draw);
}
