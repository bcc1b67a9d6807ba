// Shows the screen that the stored exam calls for: choosing one, taking it, or its result.
import { page, say } from "../page.js";
import { record } from "../quiz/progress.js";
import { catalogueOf } from "./catalogue.js";
import { announce, moveTo } from "./parts.js";
import { resultScreen } from "./result.js";
import { setupScreen } from "./setup.js";
import { current, onChangeElsewhere } from "./sitting.js";
import { asAnswered, isAnswered, itemsOf } from "./standing.js";
import { takingScreen } from "./taking.js";

// Dated by the exam's end, so they count once, however many tabs or reloads show the result.
const addToHistory = (sitting, catalogue) =>
  itemsOf(sitting, catalogue)
    .filter(isAnswered)
    .map((item) => record(asAnswered(item), item.picked, sitting.endedAt))
    .every(Boolean);

// The rest of the practice page stands aside.
function claimPage(isWanted) {
  if (document.body.hasAttribute("data-exam") === isWanted) return;
  document.body.toggleAttribute("data-exam", isWanted);
  dispatchEvent(new Event("exam-changed"));
}

export function offerExam(lessons) {
  const view = document.getElementById("exam-view");
  const catalogue = catalogueOf(lessons);
  let screen;
  let shown;

  function screenFor(sitting) {
    if (!sitting) return setupScreen(lessons, catalogue, refresh);
    if (!sitting.endedAt) return takingScreen(sitting, catalogue, refresh);
    const kept = addToHistory(sitting, catalogue);
    return resultScreen(sitting, catalogue, refresh, { lessons, kept });
  }

  function refresh() {
    const sitting = current();
    const stage = `${sitting?.startedAt} ${sitting?.endedAt}`;
    if (stage === shown) return screen.update?.(sitting);
    const isFirst = !screen;
    shown = stage;
    screen?.stop?.();
    claimPage(Boolean(sitting));
    screen = screenFor(sitting);
    view.replaceChildren(screen.element);
    if (isFirst) return;
    announce(sitting?.endedAt && sitting.endedAt === sitting.deadline ? say("exam.timed_out") : "");
    moveTo(view.querySelector("h3") ?? document.getElementById("exam-title"));
  }

  view.lang = page.language;
  onChangeElsewhere(refresh);
  refresh();
}
