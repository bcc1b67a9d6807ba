"""Which snippets can run in a browser, and the files that a site needs to run them."""

import io
import shutil
import zipfile
from functools import cache
from pathlib import Path

from lessonkit.core.vendored import RUNTIME, RUNTIME_MODULES
from lessonkit.page.options import Options
from lessonkit.page.syntax import imports_of

ADDRESS = "assets/runtime"

_STAND_IN = "standin.zip"
_PACKAGE = Path(__file__).parents[2]
# Sent as source with every build, so that the page always has the stand-in that the checks use.
_OUR_MODULES = (
    *("__init__.py", "core/__init__.py", "core/problem.py", "core/schema.py", "standin/**/*.py"),
    *("runtimes/*.py",),
    *(
        f"runtimes/browser/{name}.py"
        for name in ("__init__", "attempt", "crash", "departures", "event_loop", "halting", "keyboard", "program")
    ),
)
# The runtime has these, but they need what a page lacks: threads, processes, sockets, a terminal or time zones.
_UNUSABLE = {
    *("anyio", "concurrent", "pty", "signal", "subprocess", "threading", "tty", "zoneinfo"),
    *("antigravity", "http", "select", "selectors", "socket", "socketserver", "ssl", "webbrowser"),
}


@cache
def available_modules() -> set[str]:
    return set(RUNTIME_MODULES.read_text("utf-8").split()) - _UNUSABLE


def runs_in_browser(code: str, options: Options) -> bool:
    needs_more = options.skip or options.network or options.files or options.continues is not None
    return not needs_more and imports_of(code) <= available_modules()


@cache
def download_sizes() -> dict[str, int]:
    return {file.name: file.stat().st_size for file in sorted(RUNTIME.iterdir())} | {_STAND_IN: len(_stand_in())}


def ship_runtime(site_dir: Path) -> None:
    target = site_dir / ADDRESS
    shutil.copytree(RUNTIME, target, dirs_exist_ok=True)
    (target / _STAND_IN).write_bytes(_stand_in())


@cache
def _stand_in() -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        found = sorted(file for pattern in _OUR_MODULES for file in _PACKAGE.glob(pattern))
        sources = {f"lessonkit/{file.relative_to(_PACKAGE).as_posix()}": file for file in found}
        for name, file in (sources | {"httpx2_jsfetch.py": Path(__file__).with_name("fetch_transport.py")}).items():
            files.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    return archive.getvalue()
