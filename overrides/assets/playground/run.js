// Runs a program and draws what it does. Python is in a worker, so no program can freeze the page.
import { make, page, root, say } from "../page.js";
import { stepThrough } from "../snippets/steps.js";

const MAX_SECONDS = 30;
let worker;
let current;

export function run(job, results, onState) {
  current?.stop();
  let timer;
  let resolve;
  const done = new Promise((settle) => (resolve = settle));
  const handle = { done, stop: () => end("stopped", say("run.stopped"), { discard: true }) };
  function end(ended, message, { discard = false } = {}) {
    if (current !== handle) return;
    current = undefined;
    clearTimeout(timer);
    if (discard) {
      worker.terminate();
      worker = undefined;
    }
    resolve({ message, ended, line: null, checks: null });
  }
  const output = make("samp");
  const note = job.replies.length ? [" ", make("small", {}, say("run.scripted"))] : [];
  const label = make("p", { className: "label" }, say("run.your_output"), ...note);
  const handlers = {
    progress: ({ share }) => onState({ phase: "loading", message: say("run.loading"), share }),
    running() {
      onState({ phase: "running", message: say("run.running") });
      for (const size of document.querySelectorAll(".run .size")) size.remove();
      results.replaceChildren(make("div", { className: "output" }, label, make("pre", { tabIndex: 0 }, output)));
      const message = say("run.too_long", { seconds: MAX_SECONDS });
      timer = setTimeout(() => end("stopped", message, { discard: true }), MAX_SECONDS * 1000);
    },
    output: ({ text }) => output.append(text),
    done({ error, steps, fault }) {
      if (error) output.append(make("span", { className: "error" }, error));
      // This HTML is made, and escaped, by the function that makes the recorded steps.
      results.insertAdjacentHTML("beforeend", steps);
      for (const each of results.querySelectorAll(".steps")) stepThrough(each, { live: true });
      end(error ? "error" : "finished", say(fault || (error ? "run.failed" : "run.finished")));
    },
    "too-much": () => end("stopped", say("run.too_much"), { discard: true }),
    crashed: ({ reason }) => end("failed", `${say("run.failed")} ${reason}`, { discard: true }),
    "load-failed": () => end("failed", say("run.load_failed"), { discard: true }),
  };
  current = handle;
  onState(
    worker ? { phase: "running", message: say("run.running") } : { phase: "loading", message: say("run.loading") },
  );
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const own = worker;
  own.onmessage = ({ data }) => own === worker && handlers[data.type](data);
  own.onerror = handlers["load-failed"];
  const runtime = new URL("assets/runtime/", root).href;
  own.postMessage({ job: { ...job, strings: page.strings }, runtime, sizes: page.sizes });
  return handle;
}
