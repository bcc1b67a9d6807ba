"""Builds, and the wait between saving a page and seeing it."""

import random
import shutil
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.request import urlopen

import psutil

from benchmarks import peers
from benchmarks.course import lesson_folder, make_course
from benchmarks.measure import BIN, ENVIRONMENT, Command, all_at_once, header, in_turns, median, row, with_peak_memory
from devtools.hosting import free_port

SIZES = (1, 35, 350)
MKDOCS_BUILD: Command = [BIN / "mkdocs", "build"]
MKDOCS_SERVE: Command = [BIN / "mkdocs", "serve", "--livereload"]
_EDITED = lesson_folder(0)


def builds(folder: Path) -> None:
    header("Lessons", "Build", "lessonkit", "Stock", "Zensical", "Against stock", "Against Zensical")
    zensical: Command = [peers.program("zensical"), "build"]
    for size in SIZES:
        ours = make_course(folder / f"ours-{size}", size)
        stock = peers.stock_site(ours / "docs", folder / f"stock-{size}")
        theirs = peers.zensical_sites(ours / "docs", folder / f"zensical-{size}")
        # Stock keeps nothing between builds, so one figure serves for both rows.
        plain = with_peak_memory(partial(median, partial(cold, MKDOCS_BUILD, [stock]), 3 if size < 100 else 1))
        for name, build in (("Cold", cold), ("After one edit", after_an_edit)):
            measures = [partial(build, MKDOCS_BUILD, [ours]), partial(build, zensical, theirs)]
            # Sampling memory takes a share of the cores, so it has a run of its own.
            peaks = [with_peak_memory(measure)[1] for measure in measures]
            own, other = zip(in_turns(measures, 3 if build is cold else 5), peaks, strict=True)
            cells = (f"{elapsed:.2f} s, {memory:.0f} MB" for elapsed, memory in (own, plain, other))
            row(size, name, *cells, f"{plain[0] / own[0]:.1f}x", f"{other[0] / own[0]:.1f}x")


def cold(command: Command, sites: list[Path]) -> float:
    for site in sites:
        for leftover in ("site", ".cache"):
            shutil.rmtree(site / leftover, ignore_errors=True)
    return all_at_once(command, sites)


def after_an_edit(command: Command, sites: list[Path]) -> float:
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
        ours = edit_to_page(MKDOCS_SERVE, course)
        theirs = edit_to_page([peers.program("zensical"), "serve"], zensical)
        row(size, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}x")


def edit_to_page(command: Command, site: Path) -> float:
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

    quiet, environment = subprocess.DEVNULL, {**ENVIRONMENT, "TMPDIR": str(site.parent)}
    with subprocess.Popen([*command, "-a", address], cwd=site, env=environment, stdout=quiet, stderr=quiet) as server:
        try:
            wait_for("part-1")
            return median(edit, 7)
        finally:
            # An indexer left running would take a core from the next measure.
            root = psutil.Process(server.pid)
            for process in [root, *root.children(recursive=True)]:
                with suppress(psutil.Error):
                    process.kill()
