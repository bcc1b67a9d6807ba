"""A download's zip. The same examples always give the same bytes."""

import io
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_SOURCES = Path(__file__).parents[3]
_STARTS = ("lessonkit.runtimes.kit.example", "lessonkit.runtimes.kit.console", "lessonkit.runtimes.process.child")
_IMPORT = re.compile(r"^ *from (lessonkit[\w.]*) import (\([^)]*|.*)", re.MULTILINE)


def pack(entries: Mapping[str, str | Path]) -> bytes:
    """Each entry is a text, or a file to copy."""
    contents = {name: each.read_bytes() if isinstance(each, Path) else each.encode() for name, each in entries.items()}
    return _with(_shared(), contents, ZIP_DEFLATED)


@cache
def _shared() -> bytes:
    """Compressed once for a whole site, and as one file, which is a quarter smaller than module by module."""
    modules = {file.relative_to(_SOURCES).as_posix(): file.read_bytes() for file in _modules()}
    launcher = Path(__file__).with_name("launcher.py").read_bytes()
    return _with(b"", {"lessonkit.zip": _with(b"", modules, ZIP_STORED), "run.py": launcher}, ZIP_DEFLATED)


def _modules() -> set[Path]:
    """All of ours that a run may import, however late."""
    found, waiting = set(), list(_STARTS)
    while waiting:
        name = waiting.pop()
        path = _SOURCES.joinpath(*name.split("."))
        file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        if file not in found and file.is_file():
            found.add(file)
            waiting.append(name.rpartition(".")[0] or name)
            for module, names in _IMPORT.findall(file.read_text("utf-8")):
                waiting += [module, *(f"{module}.{each}" for each in re.findall(r"\b[a-z]\w*", names))]
    return found


def _with(archive: bytes, contents: Mapping[str, bytes], compression: int) -> bytes:
    with ZipFile(result := io.BytesIO(archive), "a") as files:
        for name in sorted(contents):
            entry = ZipInfo(name)
            # A plain file with Unix permissions, on whichever system the site is built.
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            files.writestr(entry, contents[name], compression)
    return result.getvalue()
