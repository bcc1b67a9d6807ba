"""Whether time and memory grow faster than the course."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.builds import MKDOCS_BUILD, MKDOCS_SERVE, after_an_edit, cold, edit_to_page
from benchmarks.course import make_course
from benchmarks.measure import BIN, header, row, seconds, with_peak_memory

_SMALL, _LARGE = 350, 3500
_TASKS: dict[str, Callable[[Path], float]] = {
    "Cold build": lambda course: cold(MKDOCS_BUILD, [course]),
    "Build after one edit": lambda course: after_an_edit(MKDOCS_BUILD, [course]),
    "`lessonkit check lessons links`": partial(seconds, [BIN / "lessonkit", "check", "lessons", "links"]),
    "Edit to preview": partial(edit_to_page, MKDOCS_SERVE),
}


def run(folder: Path) -> None:
    courses = [make_course(folder / str(size), size) for size in (_SMALL, _LARGE)]
    header("Task", f"{_SMALL} lessons", f"{_LARGE:,} lessons", "Time", "Memory")
    for name, task in _TASKS.items():
        small, large = (with_peak_memory(partial(task, course)) for course in courses)
        cells = (f"{elapsed:.2f} s, {memory:,.0f} MB" for elapsed, memory in (small, large))
        row(name, *cells, *(f"{after / before:.1f}x" for before, after in zip(small, large, strict=True)))
