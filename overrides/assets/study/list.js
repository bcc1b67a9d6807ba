// Shows a list of questions, a few at a time, under their lessons' titles.
import { make } from "../page.js";
import { activate } from "../quiz/question.js";
import { abandonDownloads, fetchQuestions } from "./fetching.js";
import { loadingNotice } from "./loading.js";

const BATCH = 10;

// `onchange` is called when more of the list is shown.
export function questionList(lessons, onchange) {
  const lessonOf = new Map(lessons.flatMap((lesson) => lesson.questions.map((question) => [question, lesson])));
  const [holder, more, notice] = ["practice-questions", "more", "questions-status"].map((id) =>
    document.getElementById(id),
  );
  const follow = loadingNotice(notice, () => {
    abandonDownloads();
    follow(addBatch());
  });
  const answered = new Set();
  let list = [];
  let shown = 0;
  let latest;

  async function addBatch() {
    const batch = list.slice(shown, shown + BATCH);
    latest = batch;
    const groups = await Promise.all(
      [...new Set(batch.map((question) => lessonOf.get(question)))].map(async (lesson) => {
        const ids = batch.filter((question) => lessonOf.get(question) === lesson).map(({ id }) => id);
        return { lesson, questions: await fetchQuestions(lesson, ids) };
      }),
    );
    if (batch !== latest) return;
    const first = groups.flatMap(({ questions }) => questions)[0];
    for (const { lesson, questions } of groups) {
      if (holder.lastElementChild?.getAttribute("data-lesson") !== lesson.key) {
        holder.append(make("div", { lang: lesson.language, "data-lesson": lesson.key }, make("h3", {}, lesson.title)));
      }
      holder.lastElementChild.append(...questions);
      for (const question of questions) activate(question, { remember: false });
    }
    // The button that was pressed is about to move or go.
    if (first && (document.activeElement === more || notice.contains(document.activeElement))) {
      first.tabIndex = -1;
      first.focus({ preventScroll: true });
      first.scrollIntoView();
    }
    shown += batch.length;
    more.hidden = shown === list.length;
    onchange();
  }

  more.onclick = () => follow(addBatch());
  holder.addEventListener("answered", ({ target }) => answered.add(target));

  return {
    show(questions) {
      list = questions;
      shown = 0;
      answered.clear();
      more.hidden = true;
      holder.replaceChildren();
      onchange();
      return follow(addBatch());
    },
    progress: () => ({ count: list.length, shown, answered: answered.size }),
  };
}
