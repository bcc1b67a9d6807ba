// Loads Python and the real SDK once, then runs each program from the same clean state.
// A worker can't wait for the page, so a program that needs an answer halts, and is replayed with the answers so far.
import { download } from "./download.js";
import { skip, sleep, withTape } from "./tape.js";

const MAX_OUTPUT = 50_000;
const HOME = "/home/reader";
const examples = new Map();
// The content of the examples' files, by address.
const supplied = new Map();
let python;
let tape;
let run;

self.onmessage = async ({ data: { job, answers, runtime, sizes } }) => {
  let failure = "load-failed";
  try {
    await downloadFiles(job.files);
    if (!python) {
      const files = await downloadRuntime(runtime, sizes);
      postMessage({ type: "starting" });
      failure = "start-failed";
      python = await start(runtime, files);
    }
    failure = "crashed";
    execute(job, answers);
  } catch (error) {
    console.warn(error);
    postMessage({ type: failure, reason: String(error.message ?? error) });
  }
};

async function downloadFiles(files) {
  const missing = files.filter(({ address }) => !supplied.has(address));
  if (!missing.length) return;
  const onProgress = (share) => postMessage({ type: "files", share });
  onProgress();
  const contents = await download(missing, onProgress);
  for (const [index, { address }] of missing.entries()) supplied.set(address, contents[index]);
}

async function downloadRuntime(runtime, sizes) {
  const files = Object.entries(sizes).map(([name, size]) => ({
    name,
    size,
    address: `${runtime}${name}?${size}`,
    isPacked: name.endsWith(".bin"),
  }));
  const contents = await download(files, (share) => postMessage({ type: "progress", share }));
  return Object.fromEntries(files.map(({ name }, index) => [name, contents[index]]));
}

function execute(job, answers) {
  postMessage({ type: "running" });
  const request = JSON.stringify({ ...job, example: exampleRequests(job) });
  if (!answers.length) tape = {};
  run = { answers: [...answers], isShown: !answers.length, printed: 0, decoder: new TextDecoder() };
  python.supply(job.files);
  const { report, loaded } = JSON.parse(withTape(tape, () => python.run(request)));
  postMessage(run.isAsking ? { type: "asking" } : { type: "done", ...report });
  try {
    python.reset();
    // Much of the SDK is loaded on first use. That need not be done again, but a replay must start as its run did.
    if (loaded.length && !run.isAsking) python.keep(loaded);
  } catch {
    // The program broke something that can't be put back, such as its own folder. The next gets a new Python.
    python = undefined;
  }
}

// The replies were written for the requests that the author's code sends, which an unseen run of it gives.
function exampleRequests({ original, code, replies, input, checks, files }) {
  if (!original || checks || !replies.length || (code === original && !input)) return {};
  const request = JSON.stringify({ original, replies, input, files });
  if (!examples.has(request)) {
    run = { isExample: true };
    python.supply(files);
    examples.set(request, JSON.parse(python.exampleRequests(request)));
    python.reset();
  }
  return examples.get(request);
}

function ask() {
  const answer = run.answers.shift();
  run.isAsking ||= answer === undefined;
  // The page already has all that was printed before the last answer.
  run.isShown = !run.isAsking && !run.answers.length;
  return answer;
}

// A replay has no need to wait, since its clock is the tape's.
function wait(seconds) {
  if (run.isShown) sleep(seconds);
  if (run.isExample) skip(seconds);
}

function write(bytes) {
  if (run?.isShown && run.printed <= MAX_OUTPUT) {
    const text = run.decoder.decode(bytes.subarray(0, MAX_OUTPUT - run.printed), { stream: true });
    run.printed += bytes.length;
    postMessage({ type: "output", text });
    if (run.printed > MAX_OUTPUT) postMessage({ type: "too-much" });
  }
  return bytes.length;
}

async function start(runtime, files) {
  const load = (name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  // Pyodide fetches these two by address. From here on, nothing in this worker can fetch anything else.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(files["python.bin"], { headers: { "content-type": "application/wasm" } })
      : new Response(files["stdlib.bin"]);
  const { loadPyodide } = await load("pyodide.js");
  const pyodide = await loadPyodide({
    indexURL: runtime,
    createPyodideModule: (await load("glue.bin")).default,
    lockFileContents: new TextDecoder().decode(files["lock.bin"]),
    env: { HOME, PYTHONHASHSEED: "0" },
    jsglobals: Object.create(null),
  });
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
  // From an archive, Python would compile each module twice.
  pyodide.unpackArchive(files["standin.zip"], "zip", { extractDir: "/lib/standin" });
  pyodide.FS.writeFile("/lib/packages.zst", files["packages.bin"], { canOwn: true });
  const program = pyodide.runPython(`
import gc, sys
gc.disable()
sys.path.insert(0, "/lib/standin")
from lessonkit.runtimes.browser import library
library.install("/lib/packages.zst")
from lessonkit.runtimes.browser import program
program`);
  program.prepare(ask, wait);
  // These are copies, and a reset removes them.
  function supply(files) {
    for (const { name, address } of files) {
      const path = `${HOME}/${name}`;
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, supplied.get(address));
    }
  }
  let restore = checkpoint(pyodide);
  function keep(modules) {
    program.settle(modules);
    restore = checkpoint(pyodide);
  }
  return { run: program.run, exampleRequests: program.example_requests, supply, keep, reset: () => restore() };
}

// Python lives in WebAssembly's memory and its files in Pyodide's, so putting both back is as good as a new process.
function checkpoint(pyodide) {
  const { FS, _module: engine } = pyodide;
  // Nothing has been allocated past the break.
  const memory = engine.HEAPU8.slice(0, engine._sbrk(0));
  const paths = (folder) =>
    FS.readdir(folder)
      .filter((name) => name !== "." && name !== ".." && !(folder === "/" && ["dev", "proc"].includes(name)))
      .map((name) => `${folder === "/" ? "" : folder}/${name}`)
      .flatMap((path) => (FS.isDir(FS.lstat(path).mode) ? [...paths(path), path] : [path]));
  const original = new Set(paths("/"));
  const streams = new Set(FS.streams);
  return () => {
    engine.HEAPU8.set(memory);
    engine.HEAPU8.fill(0, memory.length);
    FS.chdir(HOME);
    for (const stream of FS.streams) if (stream && !streams.has(stream)) FS.close(stream);
    for (const path of paths("/").filter((each) => !original.has(each))) {
      FS.isDir(FS.lstat(path).mode) ? FS.rmdir(path) : FS.unlink(path);
    }
  };
}
