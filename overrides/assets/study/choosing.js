// Which questions are due, new or missed, and which of them an address asks for.
import { say } from "../page.js";
import { attemptsOf } from "../quiz/progress.js";
import { dayOf, dueDay } from "./schedule.js";

const dueDays = new WeakMap();

// A question's attempts are the same array until they change, so each history is replayed once.
function dueDayOf(question) {
  const attempts = attemptsOf(question);
  if (!dueDays.has(attempts)) dueDays.set(attempts, dueDay(attempts));
  return dueDays.get(attempts);
}

// The questions of each list, and `next`: the first later day on which some are due, with how many.
export function sortOut(questions) {
  const today = dayOf(Date.now());
  const lists = { due: [], new: [], missed: [], all: questions };
  let next;
  for (const question of questions) {
    if (question.stale) continue;
    const attempts = attemptsOf(question);
    if (!attempts.length) {
      lists.new.push(question);
      continue;
    }
    if (!attempts.at(-1).right) lists.missed.push(question);
    const day = dueDayOf(question);
    if (day <= today) lists.due.push(question);
    else if (day === next?.day) next.count++;
    else if (!next || day < next.day) next = { day, count: 1 };
  }
  lists.due.sort((one, other) => dueDayOf(one) - dueDayOf(other));
  return { lists, next };
}

// The objectives that have questions. Those with no objective come last, as number 0.
export const objectivesOf = (lesson) =>
  [...lesson.objectives.map((text, index) => ({ text, number: index + 1 })), { text: say("score.other"), number: 0 }]
    .map((each) => ({ ...each, questions: lesson.questions.filter(({ objective }) => objective === each.number) }))
    .filter(({ questions }) => questions.length);

// Reads `?lesson=KEY&objective=N&only=LIST`. What the course doesn't have narrows nothing.
export function choiceIn(search, lessons) {
  const asked = new URLSearchParams(search);
  const lesson = lessons.find(({ key }) => key === asked.get("lesson"));
  const objective = lesson && objectivesOf(lesson).find(({ number }) => String(number) === asked.get("objective"));
  return {
    lesson,
    objective,
    only: ["due", "new", "missed", "all"].find((name) => name === asked.get("only")),
    questions: (objective ?? lesson)?.questions ?? lessons.flatMap(({ questions }) => questions),
    isUnknown: Boolean((asked.get("lesson") && !lesson) || (asked.get("objective") && !objective)),
  };
}
