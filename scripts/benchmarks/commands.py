"""Every other command, and search in the browser, on courses of three sizes."""

import time
from collections import defaultdict
from pathlib import Path

from benchmarks.builds import SIZES
from benchmarks.course import lesson_folder, make_course
from benchmarks.measure import BIN, ROOT, header, row, seconds
from devtools.browser import chromium
from devtools.hosting import hosting

_COMMANDS = (
    "--help",
    "check lessons",
    "check translations",
    "check snippets",
    "check links",
    f"check --page docs/{lesson_folder(0)}/index.pt.md",
    "snippets",
    "translations",
    "run lesson-1-0",
    "new lesson domain-1/extra",
    "new site other",
)


def run(folder: Path) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for size in SIZES:
        course = make_course(folder / str(size), size)
        for command in _COMMANDS:
            times[f"`lessonkit {command.partition(' docs/')[0]}`"].append(
                seconds([BIN / "lessonkit", *command.split()], course)
            )
        times["`scripts/setup`, repeated"].append(seconds([ROOT / "scripts/setup"], ROOT))
        seconds([BIN / "mkdocs", "build"], course)
        times["First search, in Chromium"].append(_search(course / "site"))
    header("Seconds", *(f"{size} lesson{'s' * (size > 1)}" for size in SIZES))
    for name, cells in times.items():
        row(name, *cells)


def _search(site: Path) -> float:
    with chromium() as browser, hosting(site) as address:
        page = browser.new_page()
        page.goto(f"{address}{lesson_folder(0)}/")
        word = page.locator("h1").inner_text().split()[0]
        start = time.perf_counter()
        page.click("#search-button")
        page.fill("#search input", word)
        page.wait_for_function("document.querySelector('#search li')")
        return time.perf_counter() - start
