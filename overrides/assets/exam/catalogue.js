// The course's questions by id, and their text from the lessons' pages.
import { say } from "../page.js";
import { describe } from "../quiz/progress.js";
import { present } from "../quiz/question.js";
import { fetchQuestions } from "../study/fetching.js";

export const catalogueOf = (lessons) =>
  new Map(lessons.flatMap((lesson) => lesson.questions.map((question) => [question.id, { lesson, question }])));

// The site may have been published again since the list came. The page is what the reader sees, so it corrects the list.
export async function fetchQuestion(catalogue, id) {
  if (!catalogue.has(id)) return undefined;
  const { lesson, question } = catalogue.get(id);
  const [element] = await fetchQuestions(lesson, [id]);
  if (element) catalogue.set(id, { lesson, question: { ...question, ...describe(element) } });
  else catalogue.delete(id);
  return element;
}

export const positionOf = ({ index }, total) => say("exam.position", { number: index + 1, total });

export function presentItem(element, item) {
  element.querySelector(".question-number").remove();
  element.lang = item.lesson.language;
  const view = present(element);
  view.arrange(item.order);
  return view;
}
