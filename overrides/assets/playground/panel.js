// A snippet's buttons and status line, which join its code to its runs.
import { all, button, importer, make, say } from "../page.js";
import { makeEditing } from "./editing.js";
import { examples, placeDrafts } from "./examples.js";
import { listOtherDrafts } from "./other-drafts.js";

const importRunner = importer(new URL("run.js", import.meta.url));
const panels = new Map();

export function panelOf(snippet) {
  if (!panels.size) {
    for (const example of examples) panels.set(example.snippet, makePanel(example));
    showDrafts();
    addEventListener("storage", showDrafts);
    addEventListener("pageshow", ({ persisted }) => persisted && showDrafts());
  }
  return panels.get(snippet);
}

function showDrafts() {
  const { placed, others } = placeDrafts();
  for (const example of examples) panels.get(example.snippet).show(placed.get(example));
  listOtherDrafts(others);
}

function makePanel(example) {
  const { snippet } = example;
  const controls = snippet.querySelector(":scope > .controls");
  const status = controls.querySelector("[role=status]");
  const results = snippet.querySelector(".results");
  const recorded = [...results.childNodes];
  const stopButton = button("run.stop", () => current?.stop(), "stop");
  const lineButton = button("editor.go_to_line", () => editing.goTo(failure.line), "go-to-line");
  const progress = make("progress", {
    "aria-label": say("run.loading"),
    style: "width: 110px; accent-color: var(--accent)",
  });
  stopButton.hidden = lineButton.hidden = progress.hidden = true;
  status.before(stopButton, progress);
  status.after(lineButton);
  // The run under way, and the code of the latest one.
  let current;
  let ranCode;
  let lastCode = example.code;
  // Each has the code that its lines refer to.
  let failure;
  let step;

  function tell(message) {
    if (status.textContent !== message) status.textContent = message;
  }

  const editing = makeEditing(example, {
    controls,
    tell,
    onChange,
    onRestore: showRecording,
    onRun: () => snippet.dispatchEvent(new Event("run-key", { cancelable: true, bubbles: true })) && start(),
  });

  // How a run ended is no longer true of other code, and takes room that a phone's keyboard needs.
  function onChange() {
    if (!current && editing.code() !== lastCode) tell("");
    lastCode = editing.code();
    markLines();
  }

  function markLines() {
    const hasFailed = failure?.code === editing.code();
    lineButton.hidden = !hasFailed;
    if (hasFailed) lineButton.textContent = say("editor.go_to_line", failure);
    editing.mark({
      "line-acted": step?.code === editing.code() ? step.lines : [],
      "line-failed": hasFailed ? [[failure.line, failure.line]] : [],
    });
  }

  snippet.addEventListener("step", ({ detail: { lines, live } }) => {
    step = { lines, code: live ? ranCode : example.code };
    markLines();
  });

  // Stop keeps its place, so that a second tap on it meets nothing else.
  function end(message) {
    current = undefined;
    stopButton.setAttribute("aria-disabled", "true");
    progress.hidden = true;
    tell(message);
    markLines();
  }

  function showRecording() {
    current?.stop();
    failure = step = undefined;
    stopButton.hidden = true;
    results.replaceChildren(...recorded);
    end("");
    snippet.dispatchEvent(new Event("restored"));
  }

  async function start(extra = {}) {
    const runner = await importRunner().catch(() => tell(say("run.load_failed")));
    if (!(runner && (await editing.reveal()))) return { message: status.textContent, ended: "failed", line: null };
    // An exercise's script was written for its solution, so its starter is nothing to compare a run with.
    const original = snippet.matches('.exercise [data-name$="-starter"]') ? undefined : example.code;
    const job = { ...JSON.parse(snippet.dataset.run), code: editing.code(), original, ...extra };
    const own = {};
    current = own;
    ranCode = job.code;
    failure = step = undefined;
    markLines();
    stopButton.hidden = false;
    stopButton.removeAttribute("aria-disabled");
    const onState = ({ phase, message, share }) => {
      if (current !== own) return;
      progress.hidden = phase !== "loading" || !Number.isFinite(share);
      if (!progress.hidden) progress.value = share;
      if (phase === "running") for (const size of all(".run .size")) size.remove();
      tell(message);
    };
    const outcome = await Object.assign(own, runner.run(job, results, onState)).done;
    if (current === own) {
      if (outcome.line) failure = { line: outcome.line, code: job.code };
      end(outcome.message);
    }
    return outcome;
  }

  // The buttons stick to the screen while a long editor is in view, and its output may be far below.
  function run(extra) {
    const below = controls.nextElementSibling.getBoundingClientRect().top - innerHeight;
    if (snippet.matches(".editing") && below > -innerHeight / 4) scrollBy(0, below + innerHeight / 2);
    return start(extra);
  }

  return { run, edit: editing.edit, code: editing.code, show: editing.show };
}
