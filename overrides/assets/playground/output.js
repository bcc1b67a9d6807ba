// Draws a run: what it prints, the question that it asks, and a notice for each way in which it went wrong.
import { button, make, page, say } from "../page.js";

export function drawOutput(results, isScripted) {
  const samp = make("samp");
  const pre = make("pre", { tabIndex: 0 }, samp);
  const note = isScripted ? [" ", make("small", {}, say("run.scripted"))] : [];
  const output = make(
    "div",
    { className: "output" },
    make("p", { className: "label" }, say("run.your_output"), ...note),
    pre,
  );
  results.replaceChildren(output);
  let pending = "";
  let form;
  let answeredAt = 0;

  function append(...parts) {
    const follows = pre.scrollTop + pre.clientHeight >= pre.scrollHeight - 8;
    samp.append(pending, ...parts);
    pending = "";
    if (follows) pre.scrollTop = pre.scrollHeight;
  }

  return {
    // One change to the page for each frame, however many prints there were.
    print(text) {
      if (!pending) requestAnimationFrame(() => append());
      pending += text;
    },
    // `onAnswer` gets a line, or "" for the end of the input.
    ask(suggestion, onAnswer) {
      append();
      pre.scrollTop = pre.scrollHeight;
      const prompt = samp.textContent.slice(answeredAt).trim().split("\n").at(-1).slice(-200);
      form = question(prompt, suggestion, (line) => {
        append(make("kbd", {}, line || "\n"));
        answeredAt = samp.textContent.length;
        pre.focus({ preventScroll: true });
        form.remove();
        onAnswer(line);
      });
      output.append(form);
      form.querySelector("input").focus();
    },
    end({ mismatch, deadEnd, refusal, error, steps = "" } = /** @type {any} */ ({})) {
      form?.remove();
      const traceback = error?.traceback ?? refusal?.traceback;
      append(...(traceback ? [make("span", { className: "error" }, traceback)] : []));
      if (mismatch || deadEnd) output.before(leftTheScript(mismatch, deadEnd));
      if (refusal) output.before(notice("refusal", reason(refusal, say("run.refusal.about"))));
      if (error)
        output.before(notice("error", reason(error, say(error.stuck ? "run.error.stuck" : "run.error.about"))));
      // This HTML is made, and escaped, by the function that makes the recorded steps.
      results.insertAdjacentHTML("beforeend", steps);
    },
  };
}

function question(prompt, suggestion, onAnswer) {
  const field = make("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    enterKeyHint: "send",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    onAnswer(`${field.value}\n`);
  };
  return make(
    "form",
    { className: "question-form", onsubmit },
    make("label", {}, prompt || say("run.answer"), field),
    make(
      "div",
      { className: "controls" },
      make("button", { className: "primary" }, say("run.send")),
      button("run.end_input", () => onAnswer("")),
      suggestion ? make("small", {}, say("run.suggestion", { answer: suggestion })) : "",
    ),
  );
}

const notice = (kind, parts) =>
  make(
    "div",
    { className: `run-notice is-${kind}`, role: "note" },
    make("p", { className: "title" }, say(`run.${kind}.title`)),
    ...parts,
  );

const at = (line) => (line ? [make("b", {}, say("run.line", { line })), " "] : []);

const reason = ({ line, text }, about) => [
  make("p", {}, ...at(line), about),
  text ? make("p", {}, make("code", { lang: "en" }, text)) : "",
];

const leftTheScript = (mismatch, deadEnd) =>
  notice("script", [
    make("p", {}, say("run.script.about")),
    // A renamed tool shows as both, and the dead end says it better.
    ...(mismatch && !(deadEnd?.kind === "tool" && mismatch.name.startsWith("tools")) ? departure(mismatch) : []),
    ...(deadEnd ? departure(deadEnd) : []),
    // A program that waits in vain may well be wrong.
    deadEnd?.kind === "event" ? "" : make("p", {}, say(deadEnd ? "run.script.halted" : "run.script.went_on")),
  ]);

function departure({ kind, line, reply, name, expected, got, expected_error, got_error }) {
  const sentence = page.strings[`run.left.${kind}`]
    .split(/(\{\w+\})/)
    .map((part) => (part === "{name}" ? make("code", {}, name) : part === "{reply}" ? String(reply) : part));
  const row = (key, text, isError) => [
    make("dt", {}, say(key)),
    make(
      "dd",
      {},
      isError ? `${say("run.as_error")} ` : "",
      text ? make("code", {}, text) : make("i", {}, say("run.nothing")),
    ),
  ];
  return [
    make("p", {}, ...at(line), ...sentence),
    expected === null
      ? ""
      : make("dl", {}, ...row("run.expected", expected, expected_error), ...row("run.got", got, got_error)),
  ];
}
