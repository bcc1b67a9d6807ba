// All that we ask of Pagefind, and all that we know of its ways. For use in a worker.
import { isUnspaced, lettersOf, piecesOf } from "./words.js";

let pagefind;

export async function connect(address, onfailure) {
  // When a part of the index fails to load, Pagefind logs that and goes on to find nothing.
  console.error = onfailure;
  pagefind = (await import(address)).createInstance({ noWorker: true });
}

// Takes out what features/search/text.py puts between the letters of a script that has no spaces.
const asWritten = (text) => text.replace(/\u2063 ?/g, "");

// The pages that may hold a text, by id. For a word that it lacks, Pagefind offers any word that starts it, even "a".
export async function pagesWith(text) {
  const pieces = piecesOf(text);
  const found = await Promise.all(pieces.map(pagesWithWord));
  if (found.length === 1) return found[0];
  // Pagefind takes "tool_use" for one word and for two, but "3.5" only for one.
  const joined = isUnspaced(text) ? [] : await pagesWithWord(text.replace(/\s/g, ""));
  return new Map([...joined, ...[...found[0]].filter(([id]) => found.every((pages) => pages.has(id)))]);
}

async function pagesWithWord(word) {
  const { results } = await pagefind.search(isUnspaced(word) ? `"${lettersOf(word).join(" ")}"` : word);
  return new Map(results.filter(({ words }) => words.length).map((result) => [result.id, result]));
}

// Pagefind keeps stems to itself, but an exact search goes by them.
async function places(word) {
  const { results } = await pagefind.search(`"${word}"`);
  return results
    .map(({ id, words }) => `${id}:${words}`)
    .sort()
    .join();
}

// Whether each word of a text is somewhere in the site, in some form.
export const isIndexed = async (text) =>
  (await Promise.all(piecesOf(text).map((word) => isUnspaced(word) || places(word)))).every(Boolean);

// Those of the candidates that have the word's stem.
export async function formsOf(word, candidates) {
  const own = await places(word);
  const theirs = own ? await Promise.all(candidates.map(places)) : [];
  return candidates.filter((_, at) => theirs[at] === own);
}

// A page's title and address, its words as Pagefind numbers them, and its sections.
export async function read(result) {
  const { meta, content, anchors } = await result.data();
  const words = content.split(/[^\S\ufeff]+/);
  const headings = anchors.filter(({ element, text }) => /^h\d$/.test(element) && text?.trim());
  const sections = [{ id: "", text: meta.title, location: 0 }, ...headings].map(({ id, text, location }, at) => ({
    id,
    title: asWritten(text),
    text: asWritten(words.slice(location, headings[at]?.location).join(" ")),
  }));
  return { title: meta.title, address: meta.address, words, sections };
}
