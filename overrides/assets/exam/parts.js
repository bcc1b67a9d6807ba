// Small pieces that the exam's screens share.
import { button, make, say } from "../page.js";
import { abandonDownloads } from "../study/fetching.js";
import { loadingNotice } from "../study/loading.js";

const template = /** @type {Element} */ (document.getElementById("exam-loading").cloneNode(true));
template.removeAttribute("id");

// `load()` runs `work`, and the element says how that goes and offers another try.
export function loader(work) {
  const element = /** @type {Element} */ (template.cloneNode(true));
  element.firstElementChild.textContent = "";
  element.lastElementChild.setAttribute("hidden", "");
  const load = () => follow(work());
  const follow = loadingNotice(element, () => {
    abandonDownloads();
    load();
  });
  return { element, load };
}

export function announce(text) {
  document.getElementById("exam-news").textContent = text;
}

export function moveTo(heading) {
  heading.focus({ preventScroll: true });
  heading.scrollIntoView({ block: "start", behavior: "instant" });
}

// The safe answer comes first, so that it has the focus.
export function askFirst(parent, { title, lines, action, onConfirm }) {
  const confirm = () => {
    dialog.close();
    onConfirm();
  };
  const dialog = make(
    "dialog",
    { "aria-labelledby": "exam-ask", "aria-describedby": "exam-ask-lines", onclose: () => dialog.remove() },
    make("h3", { id: "exam-ask" }, say(title)),
    make("div", { id: "exam-ask-lines" }, ...lines.map((line) => make("p", {}, line))),
    make(
      "div",
      { className: "controls" },
      button("exam.keep_going", () => dialog.close()),
      button(action, confirm, "primary"),
    ),
  );
  parent.append(dialog);
  dialog.showModal();
}
