// What stands around CodeMirror: the toolbar, the notices and the help. All of it is fetched when first needed.
import { button, importer, loadStyles, make, say } from "../page.js";

const importEditor = importer(new URL("editor.js", import.meta.url));
const importLibrary = importer(new URL("../vendor/codemirror.js", import.meta.url));
const ICONS = {
  undo: "M8 5 4 9l4 4M4 9h11a5 5 0 0 1 0 10h-4",
  redo: "m16 5 4 4-4 4m4-4H9a5 5 0 0 0 0 10h4",
  outdent: "M4 5h16M12 12h8M4 19h16M7 9l-3 3 3 3",
  indent: "M4 5h16M12 12h8M4 19h16M4 9l3 3-3 3",
};
let styles;
let frames = 0;

export function loadEditorStyles() {
  styles ??= loadStyles(new URL("editor.css", import.meta.url).href).catch((error) => {
    styles = undefined;
    throw error;
  });
  return styles;
}

// Gives the text to tell the reader.
export async function copy(text, selectInstead) {
  try {
    await navigator.clipboard.writeText(text);
    return say("editor.copied");
  } catch {
    selectInstead();
    return say("editor.copy_failed");
  }
}

// A phone's keyboard covers the page without resizing it, so the sticky rows are told what it hides.
function followKeyboard() {
  const { offsetTop, height, scale } = visualViewport;
  const hidden = { above: offsetTop, below: innerHeight - offsetTop - height };
  for (const [side, size] of Object.entries(hidden)) {
    document.body.style.setProperty(`--hidden-${side}`, `${scale > 1.05 ? 0 : Math.max(0, Math.round(size))}px`);
  }
}

export async function makeFrame({ code, controls, tell, onEdit, onRun, onLeave, onRestore, onKeep }) {
  const [{ makeEditor }, library] = await Promise.all([importEditor(), importLibrary(), loadEditorStyles()]);
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, followKeyboard);

  const tool = ([name, path]) => {
    const label = say(`editor.${name}`);
    return make("button", {
      type: "button",
      className: "icon",
      title: label,
      "aria-label": label,
      innerHTML: `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`,
      onclick: () => editor[name](),
      // Taking the focus would close a phone's keyboard.
      onmousedown: (event) => event.preventDefault(),
    });
  };
  const tools = Object.entries(ICONS).map(tool);
  const copyCode = async () => tell(await copy(editor.text(), () => editor.select(editor.text().length, 0)));
  const toolbar = make("div", { className: "editor-tools" }, ...tools);
  toolbar.append(button("code.copy", copyCode, "copy-edit"), button("run.restore", onRestore));

  const notice = (key, ...more) =>
    make("p", { className: "editor-notice", hidden: true }, make("span", {}, say(key)), ...more);
  const changed = notice("draft.changed", button("draft.keep", onKeep));
  const translated = notice("draft.other_language");
  const unsaved = make("p", { className: "editor-notice unsaved", role: "alert", hidden: true }, say("draft.unsaved"));
  const key = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
  const keysHelp = say(controls.closest(".exercise") ? "editor.exercise_keys" : "editor.keys", { key });
  const keys = make("span", { className: "keys-help", id: `editor-keys-${frames++}` }, keysHelp);
  const saved = make("span", {}, say("draft.saved"));
  const field = make("div");
  const head = make("div", { className: "editor-head" }, toolbar, unsaved);
  const help = make("p", { className: "editor-help" }, keys, saved);
  const element = make("div", { className: "editor" }, changed, translated, head, field, help);

  const stuck = (row, side) => row.offsetHeight + (Number.parseFloat(getComputedStyle(row)[side]) || 0);
  const editor = makeEditor(library, {
    parent: field,
    code,
    attributes: { "aria-label": say("run.editor"), "aria-describedby": keys.id },
    margins: () => ({ top: stuck(head, "top"), bottom: stuck(controls, "bottom") }),
    onEdit,
    onRun,
    onLeave,
  });

  function update({ isSaved, isUnsaved, isChanged, isTranslated }) {
    saved.classList.toggle("unseen", !isSaved);
    unsaved.hidden = !isUnsaved;
    changed.hidden = !isChanged;
    translated.hidden = !isTranslated;
    tools[0].setAttribute("aria-disabled", !editor.canUndo());
    tools[1].setAttribute("aria-disabled", !editor.canRedo());
  }

  return { element, editor, update };
}
