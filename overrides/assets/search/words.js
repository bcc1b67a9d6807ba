// What counts as a match. The list of results and the marks on a page both go by this.
// A term is a list of spellings: what was typed, which may be a word's start, then whole words that are forms of it.

// Scripts written without spaces. features/search/text.py has the same ranges.
const UNSPACED =
  "\\u0e00-\\u0fff\\u1000-\\u109f\\u1780-\\u17ff\\u3005-\\u3007\\u3040-\\u312f\\u31f0-\\u31ff\\u3400-\\u9fff" +
  "\\ua000-\\ua48f\\uf900-\\ufaff\\uff66-\\uff9f\\u{20000}-\\u{3ffff}";
const LETTER = "\\p{L}\\p{N}\\p{M}";
const GAP = `\\s*(?:[^\\s${LETTER}]{1,3}\\s*)?`;
const unspaced = new RegExp(`[${UNSPACED}]`, "u");
const piece = new RegExp(`(?:(?=[${UNSPACED}])[${LETTER}])+|(?:(?![${UNSPACED}])[${LETTER}])+`, "gu");
const spacedLetter = new RegExp(`(?![${UNSPACED}])[${LETTER}]`, "u");
// Accents, and the optional vowel signs of Hebrew and Arabic. Other scripts' marks tell words apart.
const OPTIONAL = /(?=\p{M})[\u02ff-\u0670]/gu;
const NEAR = 120;

export const isUnspaced = (text) => unspaced.test(text);
export const piecesOf = (text) => text.match(piece) ?? [];
export const lettersOf = (text) => text.match(/\P{M}\p{M}*/gu) ?? [];
export const fold = (text) =>
  text.toLowerCase().normalize("NFD").replace(OPTIONAL, "").replace(/ς/g, "σ").replace(/ı/g, "i");

// Every match, in order, with the number of its term.
export function matchesIn(text, terms) {
  let folded = "";
  const origins = [];
  let at = 0;
  for (const character of text) {
    folded += character < "\x80" ? character.toLowerCase() : fold(character);
    while (origins.length < folded.length) origins.push(at);
    at += character.length;
  }
  origins.push(at);

  const matches = terms.flatMap((spellings, term) =>
    spellings.flatMap((spelling, number) => {
      const pieces = piecesOf(fold(spelling)).map((each) => (isUnspaced(each) ? lettersOf(each).join("\\s?") : each));
      if (!pieces.length) return [];
      return [...folded.matchAll(new RegExp(pieces.join(GAP), "gu"))].flatMap((found) => {
        const start = origins[found.index];
        let end = origins[found.index + found[0].length - 1] + 1;
        // In kana, a sign after the last letter makes it another letter.
        if (/[\u3099-\u309a]/.test(folded[found.index + found[0].length] ?? "")) return [];
        if (!isEdge(text, start) || (number && !isEdge(text, end))) return [];
        while (!isEdge(text, end) || /\p{M}|[\udc00-\udfff]/u.test(text[end] ?? "")) end++;
        return [{ start, end, term }];
      });
    }),
  );
  matches.sort((a, b) => a.start - b.start || b.end - a.end);
  let reached = 0;
  // A match inside another becomes empty, so that its term still counts and nothing is marked twice.
  for (const match of matches) {
    match.start = Math.max(match.start, reached);
    match.end = Math.max(match.end, reached);
    reached = match.end;
  }
  return matches;
}

// Whether a word, or a part of one such as Error in ResultError, starts or ends here.
function isEdge(text, at) {
  const [before, after] = [text[at - 1] ?? "", text[at] ?? ""];
  if (!spacedLetter.test(before) || !spacedLetter.test(after)) return true;
  return /\p{Lu}/u.test(after) && (!/\p{Lu}/u.test(before) || /\p{Ll}/u.test(text[at + 1] ?? ""));
}

export const termsAmong = (matches) => new Set(matches.map(({ term }) => term)).size;

// The first match with the most terms close behind it.
export function bestOf(matches) {
  const scores = matches.map(({ start }, at) =>
    termsAmong(matches.slice(at, at + NEAR).filter((other) => other.start - start < NEAR)),
  );
  return matches[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), 0))];
}
