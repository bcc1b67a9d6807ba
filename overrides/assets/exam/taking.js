// An exam under way: one question at a time, with no feedback.
import { button, make, say } from "../page.js";
import { fetchQuestion, positionOf, presentItem } from "./catalogue.js";
import { countDown } from "./clock.js";
import { announce, askFirst, loader, moveTo } from "./parts.js";
import { amend, discard, isUnsaved } from "./sitting.js";
import { answerTo, itemsOf, stateOf } from "./standing.js";

function describeJump(jump, item, isCurrent) {
  const states = [stateOf(item), ...(item.marked ? ["marked"] : [])];
  const words = states.map((state) => say(`exam.state.${state}`));
  jump.className = states.map((state) => `is-${state}`).join(" ");
  jump.title = `${say("quiz.question")} ${item.index + 1}: ${words.join(", ")}`;
  jump.setAttribute("aria-label", jump.title);
  jump.setAttribute("aria-current", isCurrent);
}

function looseEnds(items) {
  const counts = {
    unanswered: items.filter((item) => stateOf(item) === "unanswered").length,
    incomplete: items.filter((item) => stateOf(item) === "incomplete").length,
    marked: items.filter(({ marked }) => marked).length,
  };
  return Object.entries(counts)
    .filter(([kind, count]) => count || kind !== "incomplete")
    .map(([kind, count]) => say(`exam.count.${kind}`, { count }));
}

export function takingScreen(sitting, catalogue, refresh) {
  const total = sitting.entries.length;
  const items = () => itemsOf(sitting, catalogue);
  let position;
  let view;

  function change(edit) {
    amend(sitting, edit);
    refresh();
  }

  function go(index) {
    if (index < 0 || index >= total) return;
    change((stored) => Object.assign(stored, { position: index }));
    moveTo(heading);
  }

  const finish = () =>
    askFirst(element, {
      title: "exam.confirm_finish",
      lines: looseEnds(items()),
      action: "exam.see_result",
      onConfirm: () => change((stored) => Object.assign(stored, { endedAt: Date.now() })),
    });

  const giveUp = () =>
    askFirst(element, {
      title: "exam.confirm_give_up",
      lines: [say("exam.give_up_means")],
      action: "exam.give_up",
      onConfirm() {
        discard();
        refresh();
      },
    });

  const advance = () => (position < total - 1 ? go(position + 1) : finish());

  function ask(question, item) {
    view = presentItem(question, item);
    const answer = () => ({ ...answerTo(view.question, view.picked()), order: view.order() });
    view.group.onchange = () => change(({ entries }) => Object.assign(entries[item.index], answer()));
    view.group.onkeydown = (event) => {
      if (event.key !== "Enter" || !event.target.matches("input")) return;
      event.preventDefault();
      advance();
    };
    slot.replaceChildren(question);
  }

  const loading = loader(async () => {
    const wanted = position;
    const question = await fetchQuestion(catalogue, sitting.entries[wanted].id);
    if (wanted !== position || view) return;
    const item = items()[position];
    if (item.outcome !== "withdrawn") ask(question, item);
    update(sitting);
    // Only now is the page long enough to scroll there. A button that asked for another try is about to go.
    if ([heading, loading.element].some((part) => part.contains(document.activeElement))) moveTo(heading);
    // A failure is reported when the reader gets there.
    fetchQuestion(catalogue, sitting.entries[position + 1]?.id).catch(() => {});
  });

  function update(latest) {
    sitting = latest;
    if (position !== sitting.position) {
      position = sitting.position;
      view = undefined;
      slot.replaceChildren();
      loading.load();
    }
    const all = items();
    const item = all[position];
    heading.textContent = positionOf(item, total);
    note.textContent = ["changed", "withdrawn"].includes(item.outcome) ? say(`exam.${item.outcome}`) : "";
    view?.pick(item.picked);
    mark.checked = item.marked;
    previous.setAttribute("aria-disabled", position === 0);
    next.textContent = say(position < total - 1 ? "exam.next" : "exam.finish");
    finishEarly.hidden = position === total - 1;
    for (const each of all) describeJump(jumps[each.index], each, each === item);
    const warning = isUnsaved() ? say("exam.unsaved") : "";
    if (unsaved.textContent !== warning) unsaved.textContent = warning;
  }

  const heading = make("h3", { tabIndex: -1 });
  const face = make("span", { role: "timer", hidden: !sitting.deadline });
  const note = make("p", { className: "exam-note" });
  const unsaved = make("p", { className: "exam-note", role: "status" });
  const slot = make("div");
  const mark = make("input", { type: "checkbox" });
  mark.onchange = () => change(({ entries }) => Object.assign(entries[position], { marked: mark.checked }));
  const previous = button("exam.previous", () => go(position - 1));
  const next = button("exam.next", advance, "primary");
  const finishEarly = button("exam.finish", finish);
  const jumps = sitting.entries.map((_, index) => make("button", { onclick: () => go(index) }, String(index + 1)));
  const element = make(
    "div",
    { className: "exam-taking" },
    make("div", { className: "exam-bar" }, heading, face),
    note,
    slot,
    loading.element,
    unsaved,
    make("div", { className: "controls" }, make("label", {}, mark, say("exam.mark")), previous, next),
    make("nav", { className: "exam-overview", "aria-label": say("exam.overview") }, ...jumps),
    make("div", { className: "controls" }, finishEarly, button("exam.give_up", giveUp)),
  );
  update(sitting);
  const stop = sitting.deadline ? countDown(sitting.deadline, { face, warn: announce, onEnd: refresh }) : undefined;
  return { element, update, stop };
}
