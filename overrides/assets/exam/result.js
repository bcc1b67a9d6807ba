// An ended exam: its score, what to reread, and each question with its explanations.
import { button, make, root, say } from "../page.js";
import { drawScore } from "../quiz/course.js";
import { fetchQuestion, positionOf, presentItem } from "./catalogue.js";
import { loader } from "./parts.js";
import { discard } from "./sitting.js";
import { counts, itemsOf } from "./standing.js";

const BATCH = 10;

function scoreOf(items) {
  const score = { right: 0, wrong: 0, unanswered: 0, total: items.length };
  for (const { outcome } of items) score[outcome]++;
  return score;
}

const linkTo = (lesson, section, text) =>
  make("a", { href: new URL(lesson.url + (section ? `#${section}` : ""), root), lang: lesson.language }, text);

function lessonScore(lesson, items) {
  const objectiveOf = ({ question }) => lesson.objectives[question.objective - 1];
  const rows = [...new Set(lesson.objectives), undefined].flatMap((objective) => {
    const asked = items.filter((item) => objectiveOf(item) === objective);
    if (!asked.length || !lesson.objectives.length) return [];
    const name = objective ? make("span", { lang: lesson.language }, objective) : say("score.other");
    return make("li", {}, name, drawScore(scoreOf(asked)));
  });
  return make(
    "div",
    { className: "exam-lesson" },
    make("h5", {}, linkTo(lesson, "", lesson.title)),
    drawScore(scoreOf(items)),
    make("ul", { hidden: !rows.length }, ...rows),
  );
}

// In the lesson's order. A question that names no section sends the reader to the whole lesson.
function toReread(lesson, items) {
  const missed = items.filter(({ outcome }) => outcome !== "right").map(({ question }) => question.section);
  if (!missed.length) return [];
  const links = Object.entries(lesson.sections)
    .filter(([id]) => missed.includes(id))
    .map(([id, title]) => make("li", {}, linkTo(lesson, id, title)));
  return make("li", {}, linkTo(lesson, "", lesson.title), make("ul", { hidden: !links.length }, ...links));
}

export function resultScreen(sitting, catalogue, refresh, { lessons, kept }) {
  const total = sitting.entries.length;
  const heading = make("h3", { tabIndex: -1 });
  const summary = make("div");
  const explanations = make("div");
  let summarised;

  function summarise(all) {
    const outcomes = all.map(({ outcome }) => outcome).join();
    if (outcomes === summarised) return;
    summarised = outcomes;
    const items = all.filter(counts);
    const byLesson = lessons
      .map((lesson) => ({ lesson, asked: items.filter((item) => item.lesson === lesson) }))
      .filter(({ asked }) => asked.length);
    const reread = byLesson.flatMap(({ lesson, asked }) => toReread(lesson, asked));
    const notes = [
      sitting.endedAt === sitting.deadline && say("exam.timed_out"),
      items.length < total && say("exam.count.left_out", { count: total - items.length }),
      !kept && say("quiz.unsaved"),
    ];
    heading.textContent = say("exam.result", scoreOf(items));
    summary.replaceChildren(
      drawScore(scoreOf(items)),
      ...notes.filter(Boolean).map((text) => make("p", { className: "exam-note" }, text)),
      make("p", {}, say("exam.disclaimer")),
      closing(),
      make("h4", { hidden: !items.length }, say("exam.by_lesson")),
      ...byLesson.map(({ lesson, asked }) => lessonScore(lesson, asked)),
      make("h4", { hidden: !reread.length }, say("exam.reread")),
      make("ul", { className: "exam-reread" }, ...reread),
    );
  }

  function explain(question, item) {
    const title = make("h5", {}, positionOf(item, total));
    if (!counts(item)) return make("div", {}, title, make("p", { className: "exam-note" }, say("exam.withdrawn")));
    const view = presentItem(question, item);
    view.grade(item.picked);
    // A hundred verdicts arriving at once are for reading, not announcing.
    view.status.removeAttribute("role");
    view.status.classList.add("exam-verdict");
    if (item.outcome === "unanswered") view.status.textContent = say("exam.skipped");
    return make("div", {}, title, question);
  }

  // In order, so that after a failure another try goes on from where it stopped.
  const loading = loader(async () => {
    for (const [index, { id }] of sitting.entries.entries()) {
      const question = await fetchQuestion(catalogue, id);
      if (explanations.children[index]) continue;
      const items = itemsOf(sitting, catalogue);
      summarise(items);
      explanations.append(explain(question, items[index]));
      // Lets the score be painted before the last of a long exam's explanations is built.
      if ((index + 1) % BATCH === 0) await new Promise((resume) => setTimeout(resume));
    }
  });

  function close() {
    discard();
    refresh();
  }

  const closing = () => make("p", { className: "controls" }, button("exam.close", close));
  summarise(itemsOf(sitting, catalogue));
  loading.load();
  const parts = [heading, summary, make("h4", {}, say("exam.explanations")), explanations, loading.element, closing()];
  return { element: make("div", { className: "exam-result" }, ...parts) };
}
