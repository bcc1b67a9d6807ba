// CodeMirror, set up for Python.

const COLOURS = {
  keyword: "keyword",
  modifier: "keyword",
  bool: "keyword",
  null: "keyword",
  string: "string",
  escape: "special",
  number: "number",
  comment: "comment",
  operator: "operator",
  punctuation: "punctuation",
  className: "function",
  meta: "function",
};

/**
 * The library is an argument because a browser never tries a failed static import again.
 * @param {typeof import("../vendor/codemirror.js")} cm
 */
export function makeEditor(cm, { parent, code, attributes, margins, onEdit, onRun, onLeave }) {
  const { Decoration, EditorView, tags } = cm;
  const colour = (tag, name) => ({ tag, color: `var(--md-code-hl-${name}-color)` });
  const colours = cm.HighlightStyle.define([
    ...Object.entries(COLOURS).map(([tag, name]) => colour(tags[tag], name)),
    colour(tags.function(tags.definition(tags.variableName)), "function"),
  ]);

  // Marks are about the text as it ran, so an edit clears them.
  /** @type {import("@codemirror/state").StateEffectType<typeof Decoration.none>} */
  const setMarks = cm.StateEffect.define();
  const marks = cm.StateField.define({
    create: () => Decoration.none,
    update: (old, { effects, docChanged }) =>
      effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? Decoration.none : old),
    provide: (field) => EditorView.decorations.from(field),
  });

  // A wrapped line goes on under its own indentation, which keeps Python's blocks readable on a phone.
  const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) => {
    const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
    const indent = ({ text, from }) =>
      Decoration.line({ attributes: { style: `--indent: ${text.search(/[^ ]|$/)}ch` } }).range(from);
    return Decoration.set(lines.map(indent));
  });

  const bind = (key, action) => ({
    key,
    run() {
      action();
      return true;
    },
  });
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      cm.keymap.of([
        bind("Mod-Enter", onRun),
        bind("Ctrl-Enter", onRun),
        bind("Escape", onLeave),
        cm.indentWithTab,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.pythonLanguage,
      cm.syntaxHighlighting(colours),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
      cm.history(),
      cm.lineNumbers(),
      marks,
      hangingIndents,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of(attributes),
      EditorView.scrollMargins.of(margins),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(cm.Transaction.remote))) onEdit();
      }),
    ],
  });
  const text = () => view.state.doc.toString();
  const select = (anchor, head = anchor) => {
    view.focus();
    view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
  };

  return {
    text,
    select,
    undo: () => cm.undo(view),
    redo: () => cm.redo(view),
    indent: () => cm.indentMore(view),
    outdent: () => cm.indentLess(view),
    canUndo: () => cm.undoDepth(view.state) > 0,
    canRedo: () => cm.redoDepth(view.state) > 0,
    goTo(number) {
      const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
      select(line.to - line.text.trimStart().length);
    },
    // One step that Undo takes back. It isn't reported as an edit.
    replace(insert) {
      if (insert === text()) return;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: [cm.Transaction.remote.of(true), cm.isolateHistory.of("full")],
      });
    },
    // Takes `[first, last]` line numbers for each class.
    mark(rangesByClass) {
      const { doc } = view.state;
      const found = [];
      for (const [name, ranges] of Object.entries(rangesByClass)) {
        for (const [first, last] of ranges) {
          for (let line = Math.max(first, 1); line <= Math.min(last, doc.lines); line++) {
            found.push(Decoration.line({ class: name }).range(doc.line(line).from));
          }
        }
      }
      view.dispatch({ effects: setMarks.of(Decoration.set(found, true)) });
    },
  };
}
