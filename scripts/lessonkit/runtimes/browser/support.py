"""Which snippets can run in a browser, and the files that a site needs to run them."""

import io
import re
import shutil
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from lessonkit.core.vendored import RUNTIME, RUNTIME_MODULES
from lessonkit.page.syntax import imports_of

ADDRESS = "assets/runtime"
MAX_FILES_BYTES = 10_000_000
"""Of one block. A phone holds them twice, beside Python itself."""

_STAND_IN = "standin.zip"
_PACKAGE = Path(__file__).parents[2]
# Sent as source with every build, so that the page always has the stand-in that the checks use.
_OUR_MODULES = (
    *("__init__.py", "core/__init__.py", "core/problem.py", "core/schema.py", "standin/**/*.py"),
    *("runtimes/*.py",),
    *(
        f"runtimes/browser/{name}.py"
        for name in (
            *("__init__", "attempt", "crash", "deferred", "departures", "event_loop"),
            *("halting", "keyboard", "library", "program"),
        )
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


def runs_in_browser(code: str, files: Mapping[str, Path]) -> bool:
    """`files` are those of `files=`, by their path in the program's folder."""
    if sum(file.stat().st_size for file in files.values()) > MAX_FILES_BYTES:
        return False
    # The page's Python may have loaded its own module of that name already.
    hides_a_module = any(
        re.sub(r"(/__init__)?\.py$", "", name) in available_modules() for name in files if name[-3:] == ".py"
    )
    return not hides_a_module and outside_imports(code, files) <= available_modules()


def outside_imports(code: str, files: Mapping[str, Path]) -> set[str]:
    """What a program and its own modules import from elsewhere."""
    modules = {name: file for name, file in files.items() if name.endswith(".py")}
    sources = (file.read_text("utf-8-sig", "replace") for file in modules.values())
    return imports_of("\n".join([code, *sources])) - {name.partition("/")[0].removesuffix(".py") for name in modules}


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
