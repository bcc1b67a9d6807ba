"""Cold builds, and the wait between saving a page and seeing it."""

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
from benchmarks.measure import BIN, ENVIRONMENT, Command, header, median, row, seconds, with_peak_memory
from devtools.hosting import free_port

SIZES = (1, 35, 350)


def cold_builds(folder: Path) -> None:
    def build(command: Command, sites: list[Path]) -> float:
        for site in sites:
            for leftover in ("site", ".cache"):
                shutil.rmtree(site / leftover, ignore_errors=True)
        return sum(seconds(command, site) for site in sites)

    header("Lessons", "lessonkit", "Stock", "Zensical", "Against stock", "Against Zensical")
    for size in SIZES:
        ours = make_course(folder / f"ours-{size}", size)
        mkdocs: Command = [BIN / "mkdocs", "build"]
        contenders: list[tuple[Command, list[Path], int]] = [
            (mkdocs, [ours], 3),
            (mkdocs, [peers.stock_site(ours / "docs", folder / f"stock-{size}")], 3 if size < 100 else 1),
            ([peers.program("zensical"), "build"], peers.zensical_sites(ours / "docs", folder / f"zensical-{size}"), 3),
        ]
        results = [with_peak_memory(partial(median, partial(build, *each[:2]), each[2])) for each in contenders]
        cells = (f"{elapsed:.2f} s, {memory:.0f} MB" for elapsed, memory in results)
        row(size, *cells, *(f"{elapsed / results[0][0]:.1f}x" for elapsed, _ in results[1:]))


def rebuilds(folder: Path) -> None:
    course = make_course(folder / "ours", 35)
    stock = peers.stock_site(course / "docs", folder / "stock")
    zensical = peers.zensical_sites(course / "docs", folder / "zensical")[0]
    mkdocs: Command = [BIN / "mkdocs", "serve", "--livereload"]
    ours = _edit_to_page(mkdocs, course, "index.pt.md")
    header("35 lessons", "From saving to the new page, s", "Against lessonkit")
    row("lessonkit", ours, "")
    others: list[tuple[str, Command, Path, str]] = [
        ("Stock", mkdocs, stock, "index.pt.md"),
        ("Zensical, one language", [peers.program("zensical"), "serve"], zensical, "index.md"),
    ]
    for name, command, site, page in others:
        elapsed = _edit_to_page(command, site, page)
        row(name, elapsed, f"{elapsed / ours:.1f}x")


def _edit_to_page(command: Command, site: Path, name: str) -> float:
    address, lesson, pick = f"127.0.0.1:{free_port()}", lesson_folder(20), random.Random(0)

    def wait_for(text: str) -> None:
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            with suppress(OSError), urlopen(f"http://{address}/{lesson}/", timeout=30) as response:
                if text in response.read().decode():
                    return
            time.sleep(0.02)
        raise SystemExit(f"{command} never served the edit")

    def edit() -> float:
        # An uneven pause, so that edits don't fall in step with a watcher that polls.
        time.sleep(2 + pick.random())
        word, page = f"edit{pick.getrandbits(40)}", site / "docs" / lesson / name
        page.write_text(f"{page.read_text('utf-8')}\n{word}\n", "utf-8")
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
