// Runs a program and draws what it does. Python is in a worker, so no program can freeze the page.
import { loadStyles, page, root, say } from "../page.js";

const MAX_SECONDS = 30;
const STALL_SECONDS = 20;
const address = (name) => new URL(name, import.meta.url).href;
const WORKER_FILES = ["worker.js", "download.js", "tape.js"].map(address);
let drawing;
let worker;
let current;
// Downloads that have failed or stalled.
let failures = 0;

// `job` is { code, replies, input, files?, original?, checks? }. `original` is the code that the replies were written for.
// With `checks`, the run is graded, and reads `input` rather than ask the reader.
export function run(job, results, onState) {
  current?.stop();
  const answers = [];
  let output;
  let timer;
  let isBusy = true;
  let resolve;
  const done = new Promise((settle) => (resolve = settle));
  const handle = { done, stop: () => end("stopped", say("run.stopped")) };

  function end(ended, message, report) {
    if (current !== handle) return;
    current = undefined;
    clearTimeout(timer);
    if (isBusy) {
      worker?.terminate();
      worker = undefined;
    }
    output?.end(report);
    if (report) for (const steps of results.querySelectorAll(".steps")) drawing.stepThrough(steps, { live: true });
    resolve({ message, ended, line: failure(report)?.line ?? null, checks: report?.checks ?? null });
  }

  function allow(seconds, giveUp) {
    clearTimeout(timer);
    timer = setTimeout(giveUp, seconds * 1000);
  }

  function loading(share, message = say("run.loading")) {
    onState({ phase: "loading", message, share });
    allow(STALL_SECONDS, handlers["load-failed"]);
  }

  function send() {
    isBusy = true;
    const runtime = new URL("assets/runtime/", root).href;
    const files = (job.files ?? []).map((file) => ({ ...file, address: new URL(file.address, location.href).href }));
    worker.postMessage({ job: { ...job, files, strings: page.strings }, answers, runtime, sizes: page.sizes });
  }

  const handlers = {
    progress: ({ share }) => loading(share),
    files: ({ share }) => loading(share, say("run.loading_files")),
    starting: () => clearTimeout(timer),
    running() {
      onState({ phase: "running", message: say("run.running") });
      output ??= drawing.drawOutput(results, job.replies.length > 0);
      allow(MAX_SECONDS, () => end("stopped", say("run.too_long", { seconds: MAX_SECONDS })));
    },
    output: ({ text }) => output.print(text),
    asking() {
      isBusy = false;
      clearTimeout(timer);
      onState({ phase: "waiting", message: say("run.waiting") });
      output.ask(job.input.split("\n")[answers.length], (line) => {
        answers.push(line);
        onState({ phase: "running", message: say("run.running") });
        send();
      });
    },
    done(report) {
      isBusy = false;
      end(failure(report) ? "error" : "finished", say(verdict(report)), report);
    },
    "too-much": () => end("stopped", say("run.too_much")),
    crashed: ({ reason }) => end("failed", `${say("run.failed")} ${reason}`),
    "start-failed": ({ reason }) => end("failed", `${say("run.start_failed")} (${reason.trim().split("\n").at(-1)})`),
    "load-failed"() {
      failures++;
      end("failed", say("run.load_failed"));
    },
  };

  function begin() {
    if (current !== handle) return;
    worker ??= new Worker(address("worker.js"), { type: "module" });
    worker.onmessage = ({ data }) => current === handle && handlers[data.type](data);
    worker.onerror = handlers["load-failed"];
    send();
  }

  current = handle;
  if (worker) {
    onState({ phase: "running", message: say("run.running") });
    begin();
  } else {
    loading();
    loadParts().then(begin, handlers["load-failed"]);
  }
  return handle;
}

async function loadParts() {
  // This replaces any copy in the cache that was cut short.
  if (failures) await Promise.all(WORKER_FILES.map(async (file) => (await fetch(file, { cache: "reload" })).blob()));
  if (drawing) return;
  // A browser remembers an import that failed or is still waiting, so another try needs another address.
  const anew = (name) => address(failures ? `${name}?${failures}` : name);
  const [output, steps] = await Promise.all([
    import(anew("output.js")),
    import(anew("../snippets/steps.js")),
    loadStyles(anew("output.css")),
  ]);
  drawing = { ...output, ...steps };
}

// What ended the program early. A refusal that it caught has no traceback.
const failure = (report) => report?.deadEnd ?? report?.error ?? (report?.refusal?.traceback ? report.refusal : null);

function verdict({ deadEnd, error, refusal, mismatch }) {
  if (deadEnd) return "run.script.status";
  if (error) return "run.failed";
  if (refusal) return "run.refused";
  return mismatch ? "run.script.status" : "run.finished";
}
