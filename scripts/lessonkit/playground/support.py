"""Which snippets can run in a browser, and the files that a site needs to run them."""

import io
import shutil
import zipfile
from functools import cache
from pathlib import Path

from lessonkit.snippets.options import Options
from lessonkit.snippets.snippet import imports_of
from lessonkit.vendored import RUNTIME, RUNTIME_MODULES

ADDRESS = "assets/runtime"

_PACKAGE = Path(__file__).parents[1]
# Sent as source with every build, so that the page always has the stand-in that the checks use.
_OUR_MODULES = (
    "__init__.py",
    "problem.py",
    "standin/*.py",
    "playground/__init__.py",
    "playground/browser.py",
    "snippets/__init__.py",
    "snippets/process/__init__.py",
    "snippets/process/warmup.py",
)
# The runtime has these, but they need what a page lacks: threads, processes, sockets, a terminal or time zones.
_UNUSABLE = {
    *("anyio", "asyncio", "concurrent", "pty", "signal", "subprocess", "threading", "tty", "zoneinfo"),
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
    return {file.name: file.stat().st_size for file in sorted(RUNTIME.iterdir())}


def ship_runtime(site_dir: Path) -> None:
    target = site_dir / ADDRESS
    shutil.copytree(RUNTIME, target, dirs_exist_ok=True)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        found = sorted(file for pattern in _OUR_MODULES for file in _PACKAGE.glob(pattern))
        sources = {f"lessonkit/{file.relative_to(_PACKAGE).as_posix()}": file for file in found}
        for name, file in (sources | {"httpx2_jsfetch.py": _PACKAGE / "playground/wire.py"}).items():
            files.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    (target / "standin.zip").write_bytes(archive.getvalue())
