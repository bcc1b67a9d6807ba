// Lists, at the end of the page, the drafts that no example shows.
import { button, make, say } from "../page.js";
import { deleteDraft, saveDraft } from "./drafts.js";
import { copy, loadEditorStyles } from "./editor-frame.js";

const list = make("details", { className: "note other-drafts", open: true });

function entry(draft) {
  const code = make("samp", {}, draft.code);
  const pre = make("pre", {}, code);
  const status = make("span", { role: "status" });
  const copyButton = button("code.copy", async () => {
    status.textContent = await copy(draft.code, () => getSelection().selectAllChildren(code));
  });
  const deleteButton = button("draft.delete", () => {
    const isDeleted = pre.classList.toggle("deleted");
    (isDeleted ? deleteDraft : saveDraft)(draft);
    deleteButton.textContent = say(isDeleted ? "editor.undo" : "draft.delete");
  });
  const date = new Date(draft.at).toLocaleString(document.documentElement.lang);
  const title = make("p", {}, [draft.blocks[draft.index].name, date].filter(Boolean).join(" · "));
  return make("div", {}, title, pre, make("div", { className: "controls" }, copyButton, deleteButton, status));
}

export function listOtherDrafts(drafts) {
  if (!drafts.length) return list.remove();
  // The list can be read without them.
  loadEditorStyles().catch(() => {});
  const summary = make("summary", {}, say("draft.others", { count: drafts.length }));
  list.replaceChildren(summary, make("p", {}, say("draft.others_why")), ...drafts.map(entry));
  document.querySelector(".page").append(list);
}
