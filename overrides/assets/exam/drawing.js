// Chooses an exam's questions.

export const shuffled = (items, random = Math.random) =>
  items
    .map((item) => ({ item, rank: random() }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ item }) => item);

// The first of each pile, then the second of each, and so on.
const inTurns = (piles) =>
  piles
    .flatMap((pile) => pile.map((item, turn) => ({ item, turn })))
    .sort((one, other) => one.turn - other.turn)
    .map(({ item }) => item);

export const askable = (lesson) => lesson.questions.filter(({ stale }) => !stale);

// Lessons take turns, as do the objectives within each, so that a long one can't crowd out the rest.
export function draw(lessons, length, random = Math.random) {
  const mix = (items) => shuffled(items, random);
  const piles = lessons.map((lesson) => {
    const questions = askable(lesson);
    const objectives = [...new Set(questions.map(({ objective }) => objective))];
    return inTurns(mix(objectives).map((number) => mix(questions.filter(({ objective }) => objective === number))));
  });
  return mix(inTurns(mix(piles)).slice(0, length));
}
