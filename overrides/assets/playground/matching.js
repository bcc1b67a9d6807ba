// Finds the example that a draft was made on, in a page that has since been changed or translated.
// In doubt it finds none: a draft is better listed apart than shown on the wrong example.

const MIN_LIKENESS = 0.6;
const STRING_OR_COMMENT = /("""|'''|"|')(?:\\[\s\S]|[^\\])*?\1|#.*/g;

// FNV-1a. Drafts store these hashes, so they can't change within a version of the format.
function hash(text) {
  let sum = 0x811c9dc5;
  for (const character of text) sum = Math.imul(sum ^ character.codePointAt(0), 0x01000193);
  return (sum >>> 0).toString(36);
}

// The shape is what a translation keeps.
export const fingerprint = ({ name, code }) => ({
  name,
  code: hash(code),
  shape: hash(code.replace(STRING_OR_COMMENT, "").replace(/\s/g, "")),
});

// The share of their words that two programs have in common.
function likeness(one, other) {
  const [ours, theirs] = [one, other].map((code) => new Set(code.match(/[\p{L}\p{N}_]+/gu)));
  return (2 * [...ours].filter((word) => theirs.has(word)).length) / (ours.size + theirs.size);
}

// Gives the draft's index in `examples`, or -1. Every block is paired, so that a look-alike keeps to its own past.
export function findExample(draft, examples, language) {
  const edited = draft.blocks[draft.index];
  let before = draft.blocks;
  let now = examples.map((example, index) => ({ ...fingerprint(example), index }));
  const clues = [
    (block) => `${block.code} ${block.name}`,
    (block) => block.code,
    (block) => block.name,
    (block) => language !== draft.language && block.shape,
  ];
  for (const clue of clues) {
    for (const value of new Set(before.map(clue).filter(Boolean))) {
      const [olds, news] = [before, now].map((blocks) => blocks.filter((block) => clue(block) === value));
      if (olds.length !== news.length) continue;
      if (olds.includes(edited)) return news[olds.indexOf(edited)].index;
      before = before.filter((block) => !olds.includes(block));
      now = now.filter((block) => !news.includes(block));
    }
  }
  const originals = Object.values(draft.originals);
  const score = ({ index }) => Math.max(...originals.map((code) => likeness(code, examples[index].code)));
  // Another name and other code make another example, however much boilerplate the two share.
  const isNamedApart = ({ name }) => name && edited.name && name !== edited.name;
  const alike = now.filter((block) => !isNamedApart(block) && score(block) >= MIN_LIKENESS);
  if (before.length === 1 && alike.length === 1) return alike[0].index;
  const inItsPlace = before.length === now.length && now[before.indexOf(edited)];
  return alike.includes(inItsPlace) && alike.every((block) => score(block) <= score(inItsPlace))
    ? inItsPlace.index
    : -1;
}
