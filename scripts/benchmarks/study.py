"""The practice page on a slow phone, with 2,000 questions and a year of answers."""

import json
import random
import statistics
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.course import make_course
from benchmarks.measure import header, row
from benchmarks.pages import BYTES_LOADED, build, slow_phone
from devtools.browser import chromium
from devtools.hosting import hosting

_LESSONS, _QUESTIONS_EACH, _ATTEMPTS_EACH = 100, 20, 10
_RUNS = 5
_DAY_MS = 86_400_000
# Each gives the page's clock at the first frame that is painted with its condition true.
_WATCH = """
window.painted = (condition) => new Promise((resolve) => {
  const look = () => requestAnimationFrame(() => (condition() ? setTimeout(() => resolve(performance.now())) : look()));
  look();
});
window.first = (selector) => document.querySelector(selector);
window.timed = async (action, condition) => {
  const start = performance.now();
  action();
  return (await painted(condition)) - start;
};
window.scored = painted(() => first("#total .score"));
window.asked = painted(() => first("#review .question"));
"""
_ACTIONS = """async () => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 500));
  const due = () => first("[value=due] + b").textContent;
  const before = due();
  first("#review .is-right input").click();
  await pause();
  const [recount, verdict] = await Promise.all([
    timed(() => {}, () => due() !== before),
    timed(() => first("#review .question button").click(), () => first("#review .answered")),
  ]);
  await pause();
  const lessons = await timed(() => first("#by-lesson summary").click(), () => first("#by-lesson details"));
  await pause();
  const filter = await timed(() => first("[value=missed]").click(), () => first("#review .question"));
  return [verdict, recount, lessons, filter];
}"""
_MEASURES = (
    "First visit: score and count due, ms",
    "First visit: ten questions, ms",
    "First visit: download, KB",
    "An answer's verdict, ms",
    "The counts after it, ms",
    "Unfolding every lesson's score, ms",
    "Changing to the missed questions, ms",
)


def run(folder: Path) -> None:
    site = build(make_course(folder / "source", _LESSONS, _QUESTIONS_EACH), folder / "site")
    lessons = json.loads((site / "assets/course/pt.json").read_text("utf-8"))["lessons"]
    history = folder / "progress.json"
    history.write_text(json.dumps(_year_of_answers([each for lesson in lessons for each in lesson["questions"]])))
    with chromium() as browser, hosting(site) as address:
        with browser.new_context() as context:
            page = context.new_page()
            _import(page, f"{address}practice/", history)
            storage = context.storage_state(path=folder / "storage.json")
        runs = [_visit(browser, f"{address}practice/", folder / "storage.json") for _ in range(_RUNS)]
    header(f"{_LESSONS * _QUESTIONS_EACH} questions, {_ATTEMPTS_EACH} attempts each", "Median", "Worst")
    for name, figures in zip(_MEASURES, zip(*runs, strict=True), strict=True):
        row(name, round(statistics.median(figures)), round(max(figures)))
    stored = sum(len(entry["name"] + entry["value"]) for entry in storage["origins"][0]["localStorage"])
    row("Stored, thousands of characters", round(stored / 1000), "")


def _year_of_answers(questions: list[dict[str, Any]]) -> dict[str, Any]:
    """A progress file in which four attempts in five are right."""
    pick, now = random.Random(0), time.time_ns() // 1_000_000

    def attempts(question: dict[str, Any]) -> list[dict[str, Any]]:
        right, wrong = (question["options"][question["key"].index(digit)] for digit in "10")
        days_ago = sorted(pick.sample(range(1, 366), _ATTEMPTS_EACH), reverse=True)
        picks = pick.choices([right, wrong], [4, 1], k=_ATTEMPTS_EACH)
        # An attempt in a translation is the largest kind.
        return [
            {"at": now - days * _DAY_MS, "key": right, "picked": picked, "language": "en", "wording": picked}
            for days, picked in zip(days_ago, picks, strict=True)
        ]

    return {"format": "lessonkit-progress", "version": 2, "answers": {each["id"]: attempts(each) for each in questions}}


def _import(page: Page, address: str, history: Path) -> None:
    page.goto(address)
    page.wait_for_selector("#import")
    page.set_input_files("#import-file", history)
    page.wait_for_selector("[value=new] + b:text-is('0')")


def _visit(browser: Browser, address: str, storage: Path) -> list[float]:
    with slow_phone(browser, storage) as page:
        page.add_init_script(_WATCH)
        page.goto(address)
        scored, asked = page.evaluate("Promise.all([scored, asked])")
        return [scored, asked, page.evaluate(BYTES_LOADED) / 1000, *page.evaluate(_ACTIONS)]
