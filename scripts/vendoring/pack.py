"""Runs in Pyodide: compiles the standard library and the SDK into two archives, in Pyodide's own file system."""

import ast
import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER, resolve_name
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
# What a module in one of these imports from the same one is loaded on first use.
_DEFERRING = ("anthropic.types", "anthropic.resources")
_ZSTANDARD_LEVEL = 19

Files = Iterable[tuple[str, bytes]]


def needed(files: Files) -> Iterator[tuple[str, bytes]]:
    for name, content in files:
        if not name.startswith(_LEFT_OUT) and not name.endswith(("/", ".pyi", "RECORD", ".md")):
            yield name, content


def bytecode(source: bytes | ast.Module, file: str) -> bytes:
    # As with `python -OO`: docstrings would be a fifth of the download.
    return marshal.dumps(compile(source, file, "exec", dont_inherit=True, optimize=2))


def take_deferred(tree: ast.Module, file: str) -> dict[str, tuple[str, str]] | None:
    """Removes the imports that `lessonkit.runtimes.browser.deferred` will do, and gives them."""
    package = file.rpartition("/")[0].replace("/", ".")
    if not (within := next(filter(package.startswith, _DEFERRING), None)):
        return None
    imports: dict[str, tuple[str, str]] = {}
    for statement in list(tree.body):
        if isinstance(statement, ast.ImportFrom) and statement.names[0].name != "*":
            source = resolve_name("." * statement.level + (statement.module or ""), package)
            if source.startswith(within):
                imports |= {alias.asname or alias.name: (source, alias.name) for alias in statement.names}
                tree.body.remove(statement)
    return imports


def pack_start(files: Files, archive: str) -> None:
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in files:
            if name.endswith(".py"):
                packed.writestr(zipfile.ZipInfo(f"{name}c"), MAGIC_NUMBER + bytes(12) + bytecode(content, name))
            else:
                packed.writestr(zipfile.ZipInfo(name), content)


def pack_library(files: Files, archive: str) -> None:
    """For `lessonkit.runtimes.browser.library`."""
    modules, others = {}, {}
    for name, content in files:
        if name.endswith(".py") and name not in _KEPT_AS_SOURCE:
            tree = ast.parse(content, name)
            imports = take_deferred(tree, name)
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            modules[module] = (name, bytecode(tree, name), imports)
        else:
            others[name] = content
    # A package with no `__init__.py` is found by its folder, which needs a file in it.
    for package in sorted({module.rpartition(".")[0] for module in modules} - {"", *modules}):
        others.setdefault(f"{package.replace('.', '/')}/py.typed", b"")
    # Python is running by the time these are needed, so it can unpack a denser format than browsers can.
    Path(archive).write_bytes(zstd.compress(marshal.dumps((modules, others)), _ZSTANDARD_LEVEL))


def top_level(file: str) -> str:
    return file.partition("/")[0].removesuffix(".py")


if __name__ == "__main__":
    # What Python has loaded to get this far is what it needs to start, and to unpack the rest.
    at_start = {name.partition(".")[0] for name in sys.modules}
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as source:
        stdlib = list(needed((name, source.read(name)) for name in sorted(source.namelist())))
    root = Path("/packages")
    found = sorted(file for file in root.rglob("*") if file.is_file())
    packages = list(needed((file.relative_to(root).as_posix(), file.read_bytes()) for file in found))
    pack_start((file for file in stdlib if top_level(file[0]) in at_start), "/tmp/stdlib.zip")
    pack_library([file for file in stdlib if top_level(file[0]) not in at_start] + packages, "/tmp/packages.zst")
    names = {*sys.builtin_module_names, *(top_level(name) for name, _ in stdlib + packages)}
    Path("/tmp/modules.txt").write_text("\n".join(sorted(filter(str.isidentifier, names))))
