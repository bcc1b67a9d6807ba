// A snippet's code: the author's as it is printed, or the reader's in an editor, kept as a draft.
import { button, page, say } from "../page.js";
import { deleteDraft, isUnsaved, saveDraft } from "./drafts.js";
import { makeFrame } from "./editor-frame.js";
import { draftOf } from "./examples.js";

export function makeEditing(example, { controls, tell, onChange, onRestore, onRun }) {
  const { snippet, code: original } = example;
  const printed = snippet.querySelector("code");
  const block = printed.closest(".highlighttable") ?? printed.parentElement;
  const [runButton, editButton] = [".run", ".edit"].map((part) => controls.querySelector(part));
  const undoButton = button("draft.undo_restore", undoRestore);
  undoButton.hidden = true;
  editButton.after(undoButton);
  let draft;
  let frame;
  let loading;
  let isOpen = false;

  const hasEdit = () => Boolean(draft && !draft.restored);
  const code = () => (hasEdit() ? draft.code : original);

  addEventListener("beforeunload", (event) => hasEdit() && isUnsaved(draft) && event.preventDefault());

  function draw() {
    block.hidden = editButton.hidden = isOpen;
    undoButton.hidden = !draft?.restored;
    snippet.classList.toggle("editing", isOpen);
    if (frame) {
      const originals = hasEdit() ? draft.originals : { [page.language]: original };
      frame.element.hidden = !isOpen;
      frame.editor.replace(code());
      frame.update({
        isSaved: hasEdit() && !isUnsaved(draft),
        isUnsaved: hasEdit() && isUnsaved(draft),
        isChanged: (originals[page.language] ?? original) !== original,
        isTranslated: !originals[page.language] && !Object.values(originals).includes(original),
      });
    }
    onChange();
  }

  function keep(next) {
    if (next) saveDraft(next);
    else if (draft) deleteDraft(draft);
    draft = next;
    draw();
  }

  function onEdit() {
    const text = frame.editor.text();
    // After Restore, an edit starts from today's example, unless it is Undo bringing the draft back.
    const isFresh = draft?.restored && text !== draft.code;
    keep(text === original ? undefined : draftOf(example, text, isFresh ? { id: draft.id, at: draft.at } : draft));
  }

  function onKeep() {
    keep({ ...draft, originals: { ...draft.originals, [page.language]: original } });
    frame.editor.select(0);
  }

  // The draft is only set aside, so that Restore can be undone even after a reload.
  function restore() {
    isOpen = false;
    keep(draft && { ...draft, restored: true });
    onRestore();
    editButton.focus();
  }

  function undoRestore() {
    keep({ ...draft, restored: false });
    return edit();
  }

  // Gives whether the editor is now open.
  async function open() {
    const onLeave = () => runButton.focus();
    const handlers = { tell, onEdit, onRun, onLeave, onKeep, onRestore: restore };
    // It starts with a draft that was set aside too, which puts that in Undo's history.
    loading ??= makeFrame({ code: draft?.code ?? original, controls, ...handlers });
    try {
      frame = await loading;
    } catch {
      loading = undefined;
      tell(say("editor.load_failed"));
      return false;
    }
    if (!frame.element.isConnected) {
      block.after(frame.element);
      if (controls.textContent.includes(say("editor.load_failed"))) tell("");
    }
    isOpen = true;
    draw();
    return true;
  }

  // Where the reader tapped the printed code, or else its start.
  function tappedOffset() {
    const { anchorNode, anchorOffset } = getSelection();
    if (!printed.contains(anchorNode)) return 0;
    const before = new Range();
    before.setStart(printed, 0);
    before.setEnd(anchorNode, anchorOffset);
    return before.toString().length;
  }

  async function edit() {
    const offset = tappedOffset();
    if (await open()) frame.editor.select(Math.min(offset, code().length));
  }

  return {
    code,
    edit,
    // False if the reader's code, which is what would run, couldn't be put on the screen.
    reveal: async () => isOpen || !hasEdit() || open(),
    mark: (rangesByClass) => frame?.editor.mark(rangesByClass),
    goTo: async (line) => (await open()) && frame.editor.goTo(line),
    // Takes what storage now holds, which another tab may have written.
    show(stored) {
      draft = stored;
      draw();
      if (hasEdit()) open();
    },
  };
}
