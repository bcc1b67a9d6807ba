// The buttons that export, import and erase a reader's progress.
import { make, say } from "../page.js";
import { exportText, importFile, reset } from "../quiz/transfer.js";

export function offerData(onchange) {
  const status = document.getElementById("data-status");
  const chooser = /** @type {HTMLInputElement} */ (document.getElementById("import-file"));

  // The questions above are replaced, which would carry the message off the screen.
  async function report(message) {
    status.textContent = message;
    await onchange();
    status.scrollIntoView({ block: "nearest" });
  }

  document.getElementById("export").onclick = () => {
    const href = URL.createObjectURL(new Blob([exportText()], { type: "application/json" }));
    make("a", { href, download: "progress.json" }).click();
  };
  document.getElementById("import").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (!file) return;
    status.textContent = "";
    const message = await importFile(file);
    chooser.value = "";
    report(message);
  };
  document.getElementById("reset").onclick = () => {
    if (!confirm(say("transfer.confirm_reset"))) return;
    reset();
    report(say("transfer.was_reset"));
  };
}
