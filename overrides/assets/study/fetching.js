// Brings questions from their lessons' pages, so that the site publishes each question once.
import { inTime, root } from "../page.js";

const lessons = new Map();
const unfinished = new Map();

async function download(address, signal) {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  const lesson = new DOMParser().parseFromString(await response.text(), "text/html");
  const questions = [...lesson.querySelectorAll(".question")];
  // A network's sign-in page also comes with status 200.
  if (!questions.length) throw new Error(`${address}: no questions`);
  // The rest of the lesson needn't stay in memory.
  lesson.body.replaceChildren(...questions);
  for (const name of ["href", "src"]) {
    for (const link of lesson.querySelectorAll(`.question [${name}]:not(svg *)`)) {
      link.setAttribute(name, new URL(link.getAttribute(name), address).href);
    }
  }
  return new Map(questions.map((question) => [question.getAttribute("data-id"), question]));
}

// A browser would queue another request for the same page behind a stalled one.
function abandon(url) {
  unfinished.get(url).abort();
  unfinished.delete(url);
  lessons.delete(url);
}

export function abandonDownloads() {
  for (const url of unfinished.keys()) abandon(url);
}

function begin(url) {
  const controller = new AbortController();
  const loading = inTime(download(new URL(url, root), controller.signal));
  lessons.set(url, loading);
  unfinished.set(url, controller);
  loading.then(
    () => controller.signal.aborted || unfinished.delete(url),
    () => controller.signal.aborted || abandon(url),
  );
}

// Fresh copies, not yet activated, in the order of `ids`. An id that the lesson no longer has is left out.
// Rejects if the page fails or stalls, and the next call tries again.
export async function fetchQuestions({ url }, ids) {
  if (!lessons.has(url)) begin(url);
  const questions = await lessons.get(url);
  return ids.filter((id) => questions.has(id)).map((id) => questions.get(id).cloneNode(true));
}
