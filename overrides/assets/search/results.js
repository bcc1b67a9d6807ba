// From a query to the sections that really match it, each with an excerpt.
import { formsOf, isIndexed, pagesWith, read } from "./index.js";
import { bestOf, fold, isUnspaced, matchesIn, piecesOf, termsAmong } from "./words.js";

const MAX_PAGES = 10;
const MAX_READ = 200;
const MAX_SECTIONS = 8;
const MAX_TERMS = 12;
const [BEFORE, AFTER] = [50, 130];
const NASAL = /(?:ao|oes|aes|aos)$/;
// They end the same, but are no singular or plural of a word in -ão.
const NOT_NASAL = ["ao", "aos", "caos", "maes", "poes"];

export async function resultsFor(query, language) {
  const typed = (query.match(/"[^"]+"|\S+/g) ?? []).filter((text) => piecesOf(text).length).slice(0, MAX_TERMS);
  if (!typed.length) return [];
  const terms = typed.map((text) => spellingsOf(text.replace(/["|]/g, " ").trim(), language));
  const found = await Promise.all(terms.map((spellings) => pagesWithAny(spellings)));
  const score = (id) => found.reduce((sum, pages) => sum + pages.get(id).score, 0);
  const ids = [...found[0].keys()].filter((id) => found.every((pages) => pages.has(id)));
  ids.sort((a, b) => score(b) - score(a));
  ids.splice(MAX_READ);

  const known = await Promise.all(terms.map((spellings) => Promise.all(spellings.map(isIndexed))));
  const pages = [];
  while (ids.length && pages.length < MAX_PAGES) {
    const batch = ids.splice(0, MAX_PAGES).map((id) => found.map((each) => each.get(id)));
    const real = (await Promise.all(batch.map((hits) => resultsIn(hits, terms)))).filter((each) => each.length);
    // A word that is nowhere must not download the whole site.
    if (!real.length && !known.every((each) => each.includes(true))) break;
    pages.push(...real);
  }
  return pages.slice(0, MAX_PAGES).flat();
}

// Pagefind's Portuguese stemmer gets words without their accents, and so misses these plurals.
function spellingsOf(text, language) {
  const word = fold(text);
  if (!/^pt\b/.test(language) || !NASAL.test(word) || NOT_NASAL.includes(word)) return [text];
  const forms = ["ao", "oes", "aes", "aos"].map((ending) => word.replace(NASAL, ending));
  return [text, ...forms.filter((form) => form !== word && !NOT_NASAL.includes(form))];
}

async function pagesWithAny(spellings) {
  const pages = new Map();
  for (const [id, hit] of (await Promise.all(spellings.map(pagesWith))).flatMap((each) => [...each])) {
    const known = pages.get(id) ?? { score: 0, words: [] };
    pages.set(id, { data: hit.data, score: Math.max(known.score, hit.score), words: [...known.words, ...hit.words] });
  }
  return pages;
}

// `hits` has what Pagefind found in one page for each term.
async function resultsIn(hits, typed) {
  const page = await read(hits[0]);
  const wordsAt = ({ words }) => words.flatMap((at) => piecesOf(page.words[at] ?? ""));
  const terms = await Promise.all(typed.map((spellings, at) => withForms(spellings, wordsAt(hits[at]))));
  const sections = page.sections.map((section) => ({ ...section, matches: matchesIn(section.text, terms) }));
  if (termsAmong(sections.flatMap(({ matches }) => matches)) < terms.length) return [];
  const most = Math.max(...sections.map(({ matches }) => termsAmong(matches)));
  const inTitle = ({ title }) => termsAmong(matchesIn(title, terms));
  return sections
    .filter(({ matches }) => matches.length && (most < terms.length || termsAmong(matches) === most))
    .sort(
      (a, b) =>
        termsAmong(b.matches) - termsAmong(a.matches) || inTitle(b) - inTitle(a) || b.matches.length - a.matches.length,
    )
    .slice(0, MAX_SECTIONS)
    .map(({ id, title, text, matches }) => ({
      page: page.title,
      address: page.address,
      id,
      title,
      terms,
      excerpt: excerptOf(text, matches),
    }));
}

async function withForms(spellings, words) {
  const [text] = spellings;
  if (isUnspaced(text) || piecesOf(text).length > 1) return spellings;
  const word = fold(piecesOf(text)[0]);
  // One that starts with what was typed matches already.
  const others = [...new Set(words.map((each) => each.toLowerCase()))].filter(
    (each) => couldShareStem(word, fold(each)) && !fold(each).startsWith(word) && !spellings.includes(fold(each)),
  );
  return others.length ? [...spellings, ...(await formsOf(text, others))] : spellings;
}

function couldShareStem(one, other) {
  // Arabic also inflects at the start of a word.
  if (/\p{Script=Arabic}/u.test(one)) return true;
  // Pagefind drops the vowel signs of Indian scripts, and would take different words for one.
  const same = /\p{M}/u.test(one + other) ? Math.max(2, Math.min(one.length, other.length) - 1) : 1;
  return one.slice(0, same) === other.slice(0, same);
}

// Plain and matching pieces of text, in turn.
function excerptOf(text, matches) {
  const best = bestOf(matches);
  const cut = (at, step) => {
    let edge = at;
    while (text[edge] && text[edge] !== " " && Math.abs(edge - at) < 20) edge += step;
    while (/\p{M}|[\udc00-\udfff]/u.test(text[edge] ?? "")) edge++;
    return Math.max(0, Math.min(edge, text.length));
  };
  const [from, to] = [cut(best.start - BEFORE, -1), cut(best.end + AFTER, 1)];
  const edges = matches.filter(({ start, end }) => from <= start && start < end && end <= to);
  const cuts = [from, ...edges.flatMap(({ start, end }) => [start, end]), to];
  const pieces = cuts.slice(1).map((end, at) => text.slice(cuts[at], end));
  if (from) pieces[0] = `…${pieces[0]}`;
  if (to < text.length) pieces[pieces.length - 1] += " …";
  return pieces;
}
