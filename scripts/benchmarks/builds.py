"""Builds, and the wait between saving a page and seeing it."""

import random
import shutil
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.request import urlopen

from benchmarks import peers
from benchmarks.course import lesson_folder, make_course
from benchmarks.measure import BIN, ENVIRONMENT, Command, all_at_once, header, median, row, with_peak_memory
from devtools.hosting import free_port

SIZES = (1, 35, 350)
_EDITED = lesson_folder(0)


def builds(folder: Path) -> None:
    header("Lessons", "Build", "lessonkit", "Stock", "Zensical", "Against stock", "Against Zensical")
    mkdocs: Command = [BIN / "mkdocs", "build"]
    zensical: Command = [peers.program("zensical"), "build"]
    for size in SIZES:
        ours = make_course(folder / f"ours-{size}", size)
        stock = peers.stock_site(ours / "docs", folder / f"stock-{size}")
        theirs, runs = peers.zensical_sites(ours / "docs", folder / f"zensical-{size}"), 3 if size < 100 else 1
        # Stock keeps nothing between builds, so one figure serves for both rows.
        plain = with_peak_memory(partial(median, partial(_cold, mkdocs, [stock]), runs))
        for name, build in (("Cold", _cold), ("After one edit", _after_an_edit)):
            own, other = (
                with_peak_memory(partial(median, partial(build, *each), runs))
                for each in ((mkdocs, [ours]), (zensical, theirs))
            )
            cells = (f"{elapsed:.2f} s, {memory:.0f} MB" for elapsed, memory in (own, plain, other))
            row(size, name, *cells, f"{plain[0] / own[0]:.1f}x", f"{other[0] / own[0]:.1f}x")


def _cold(command: Command, sites: list[Path]) -> float:
    for site in sites:
        for leftover in ("site", ".cache"):
            shutil.rmtree(site / leftover, ignore_errors=True)
    return all_at_once(command, sites)


def _after_an_edit(command: Command, sites: list[Path]) -> float:
    _add_word(sites[0], _EDITED, f"edit{time.time_ns()}")
    return all_at_once(command, sites)


def _add_word(site: Path, lesson: str, word: str) -> None:
    """To the Portuguese page, whatever its name."""
    folder = site / "docs" / lesson
    page = next(file for file in (folder / "index.pt.md", folder / "index.md") if file.exists())
    page.write_text(f"{page.read_text('utf-8')}\n{word}\n", "utf-8")


def previews(folder: Path) -> None:
    header("Lessons", "lessonkit, s", "Zensical, one language, s", "Against Zensical")
    for size in SIZES[1:]:
        course = make_course(folder / f"ours-{size}", size)
        zensical = peers.zensical_sites(course / "docs", folder / f"zensical-{size}")[0]
        ours = _edit_to_page([BIN / "mkdocs", "serve", "--livereload"], course)
        theirs = _edit_to_page([peers.program("zensical"), "serve"], zensical)
        row(size, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}x")


def _edit_to_page(command: Command, site: Path) -> float:
    address, lesson, pick = f"127.0.0.1:{free_port()}", lesson_folder(20), random.Random(0)

    def wait_for(text: str) -> None:
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            with suppress(OSError), urlopen(f"http://{address}/{lesson}/", timeout=30) as response:
                if text in response.read().decode():
                    return
            time.sleep(0.005)
        raise SystemExit(f"{command} never served the edit")

    def edit() -> float:
        # An uneven pause, so that edits don't fall in step with a watcher that polls.
        time.sleep(2 + pick.random())
        word = f"edit{pick.getrandbits(40)}"
        _add_word(site, lesson, word)
        start = time.perf_counter()
        wait_for(word)
        return time.perf_counter() - start

    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [*command, "-a", address], cwd=site, env={**ENVIRONMENT, "TMPDIR": str(site.parent)}, stdout=quiet, stderr=quiet
    ) as server:
        try:
            wait_for("part-1")
            return median(edit, 7)
        finally:
            server.terminate()
