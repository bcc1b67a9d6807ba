// A snippet's editor and its runs. Python is in a worker, so no program can freeze the page.
import { button, make, page, root, say } from "../page.js";
import { stepThrough } from "../snippets/steps.js";

const MAX_SECONDS = 30;
const panels = new Map();
let worker;
let running;

export function panelOf(snippet) {
  if (!panels.has(snippet)) panels.set(snippet, makePanel(snippet));
  return panels.get(snippet);
}

function makePanel(snippet) {
  const pre = snippet.querySelector("pre > code").parentElement;
  const [results, runButton, editButton, status] = [".results", ".run", ".edit", "[role=status]"].map((part) =>
    snippet.querySelector(part),
  );
  const original = pre.querySelector("code").dataset.copy;
  const recorded = [...results.childNodes];
  const editor = make("textarea", {
    className: "editor",
    ariaLabel: say("run.editor"),
    wrap: "off",
    spellcheck: false,
    autocapitalize: "off",
  });
  editor.setAttribute("autocorrect", "off");
  const stopButton = button("run.stop", () => end(say("run.stopped"), { discard: true }));
  const restoreButton = button("run.restore", restore);
  const progress = make("progress", { ariaLabel: say("run.loading") });
  // Material's script copies the text in this attribute.
  const copyButton = button("code.copy", () => (copyButton.dataset.clipboardText = editor.value), "copy-edit");
  stopButton.hidden = restoreButton.hidden = copyButton.hidden = progress.hidden = true;
  status.before(stopButton, restoreButton, copyButton, progress);
  editor.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) run();
  };
  let timer;

  function edit() {
    Object.assign(editor, { value: original, rows: Math.min(30, original.split("\n").length) });
    pre.replaceWith(editor);
    editButton.hidden = true;
    restoreButton.hidden = copyButton.hidden = false;
    editor.setSelectionRange(0, 0);
    editor.focus();
  }

  function restore() {
    if (running === end) end("", { discard: true });
    editor.replaceWith(pre);
    results.replaceChildren(...recorded);
    status.textContent = "";
    editButton.hidden = false;
    restoreButton.hidden = copyButton.hidden = true;
    runButton.focus();
  }

  function end(message, { discard = false } = {}) {
    clearTimeout(timer);
    if (discard) {
      worker.terminate();
      worker = undefined;
    }
    running = undefined;
    if (document.activeElement === stopButton) runButton.focus();
    stopButton.hidden = progress.hidden = true;
    status.textContent = message;
  }

  function run() {
    running?.(say("run.stopped"), { discard: true });
    running = end;
    const job = {
      ...JSON.parse(snippet.dataset.run),
      code: editor.isConnected ? editor.value : original,
      strings: page.strings,
    };
    const output = make("samp");
    const note = job.replies.length ? [" ", make("small", {}, say("run.scripted"))] : [];
    const label = make("p", { className: "label" }, say("run.your_output"), ...note);
    const handlers = {
      progress: ({ share }) => Object.assign(progress, { hidden: false, value: share }),
      running() {
        progress.hidden = true;
        restoreButton.hidden = false;
        status.textContent = say("run.running");
        for (const size of document.querySelectorAll(".run .size")) size.remove();
        results.replaceChildren(make("div", { className: "output" }, label, make("pre", { tabIndex: 0 }, output)));
        timer = setTimeout(
          () => end(say("run.too_long", { seconds: MAX_SECONDS }), { discard: true }),
          MAX_SECONDS * 1000,
        );
      },
      output: ({ text }) => output.append(text),
      done({ error, steps, fault }) {
        if (error) output.append(make("span", { className: "error" }, error));
        // This HTML is made, and escaped, by the function that makes the recorded steps.
        results.insertAdjacentHTML("beforeend", steps);
        results.querySelectorAll(".steps").forEach(stepThrough);
        end(say(fault || (error ? "run.failed" : "run.finished")));
      },
      "too-much": () => end(say("run.too_much"), { discard: true }),
      crashed: ({ reason }) => end(`${say("run.failed")} ${reason}`, { discard: true }),
      "load-failed": () => end(say("run.load_failed"), { discard: true }),
    };
    stopButton.hidden = false;
    status.textContent = say(worker ? "run.running" : "run.loading");
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const own = worker;
    own.onmessage = ({ data }) => own === worker && handlers[data.type](data);
    own.onerror = handlers["load-failed"];
    own.postMessage({ job, runtime: new URL("assets/runtime/", root).href, sizes: page.sizes });
  }

  return { run, edit };
}
