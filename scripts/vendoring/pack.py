"""Runs in Pyodide: compiles the standard library and the SDK into two archives, in Pyodide's own file system."""

import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# The browser's Python has it. The oldest that lessonkit supports doesn't.
zstd = import_module("compression.zstd")

# The SDK doesn't reach these in a browser. A snippet that imports one gets no Run button.
_LEFT_OUT = (
    *("anyio/_backends/_trio.py", "anyio/pytest_plugin.py", "bin/", "idna/uts46data.py"),
    *("pydantic/v1/", "pydantic/mypy.py", "multiprocessing/", "unittest/", "wsgiref/", "xmlrpc/", "http/server.py"),
    *("doctest.py", "ftplib.py", "imaplib.py", "mailbox.py", "pdb.py", "poplib.py", "pydoc.py", "smtplib.py"),
)
# anyio reads its own source, to import its parts lazily.
_KEPT_AS_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")
_ZSTANDARD_LEVEL = 19

Files = Iterable[tuple[str, bytes]]


def compiled(files: Files) -> Iterator[tuple[str, bytes]]:
    """The files that are needed, with a `.pyc` of bare bytecode in place of each module."""
    for name, content in files:
        if name.startswith(_LEFT_OUT) or name.endswith(("/", ".pyi", "RECORD", ".md")):
            continue
        if name.endswith(".py") and name not in _KEPT_AS_SOURCE:
            # As with `python -OO`: docstrings would be a fifth of the download.
            yield f"{name}c", marshal.dumps(compile(content, name, "exec", dont_inherit=True, optimize=2))
        else:
            yield name, content


def pack_start(files: Files, archive: str) -> None:
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in files:
            packed.writestr(zipfile.ZipInfo(name), (MAGIC_NUMBER + bytes(12)) * name.endswith(".pyc") + content)


def pack_library(files: Files, archive: str) -> None:
    """For `lessonkit.runtimes.browser.library`."""
    modules, others = {}, {}
    for name, content in files:
        if name.endswith(".pyc"):
            module = name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
            modules[module] = (name.removesuffix("c"), content)
        else:
            others[name] = content
    # A package with no `__init__.py` is found by its folder, which needs a file in it.
    for package in sorted({module.rpartition(".")[0] for module in modules} - {"", *modules}):
        others.setdefault(f"{package.replace('.', '/')}/py.typed", b"")
    # Python is running by the time these are needed, so it can unpack a denser format than browsers can.
    Path(archive).write_bytes(zstd.compress(marshal.dumps((modules, others)), _ZSTANDARD_LEVEL))


def top_level(file: str) -> str:
    return file.partition("/")[0].removesuffix(".pyc")


if __name__ == "__main__":
    # What Python has loaded to get this far is what it needs to start, and to unpack the rest.
    at_start = {name.partition(".")[0] for name in sys.modules}
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as source:
        stdlib = list(compiled((name, source.read(name)) for name in sorted(source.namelist())))
    root = Path("/packages")
    found = sorted(file for file in root.rglob("*") if file.is_file())
    packages = list(compiled((file.relative_to(root).as_posix(), file.read_bytes()) for file in found))
    pack_start((file for file in stdlib if top_level(file[0]) in at_start), "/tmp/stdlib.zip")
    pack_library([file for file in stdlib if top_level(file[0]) not in at_start] + packages, "/tmp/packages.zst")
    names = {*sys.builtin_module_names, *(top_level(name) for name, _ in stdlib + packages)}
    Path("/tmp/modules.txt").write_text("\n".join(sorted(filter(str.isidentifier, names))))
