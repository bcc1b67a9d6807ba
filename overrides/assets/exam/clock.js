// Counts down by the wall clock, as a browser slows or stops the timers of a tab that is out of sight.
import { say } from "../page.js";

const WARNING_MINUTES = [1, 5, 10, 30];

export function asClock(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// Gives a function that stops it. `face` changes silently; `warn` hears of a few round times.
export function countDown(deadline, { face, warn, onEnd }) {
  const nextWarning = () => WARNING_MINUTES.find((minutes) => deadline - Date.now() <= minutes * 60_000);
  let warned = nextWarning();
  let timer;

  function tick() {
    clearTimeout(timer);
    const left = deadline - Date.now();
    if (left <= 0) return onEnd();
    face.textContent = say("exam.time_left", { time: asClock(left) });
    face.classList.toggle("is-low", left <= 60_000);
    if (nextWarning() !== warned) warn(say("exam.warning", { minutes: Math.ceil(left / 60_000) }));
    warned = nextWarning();
    timer = setTimeout(tick, left % 1000 || 1000);
  }

  document.addEventListener("visibilitychange", tick);
  timer = setTimeout(tick);
  return () => {
    clearTimeout(timer);
    document.removeEventListener("visibilitychange", tick);
  };
}
