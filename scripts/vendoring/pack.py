"""Runs in Pyodide: compiles the standard library and the SDK into two archives, in Pyodide's own file system."""

import lzma
import marshal
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# The SDK doesn't reach these in a browser. A snippet that imports one gets no Run button.
_LEFT_OUT = (
    *("anyio/_backends/_trio.py", "anyio/pytest_plugin.py", "bin/", "idna/uts46data.py"),
    *("pydantic/v1/", "pydantic/mypy.py", "multiprocessing/", "unittest/", "wsgiref/", "xmlrpc/", "http/server.py"),
    *("doctest.py", "ftplib.py", "imaplib.py", "mailbox.py", "pdb.py", "poplib.py", "pydoc.py", "smtplib.py"),
)
# anyio reads its own source, to import its parts lazily.
_KEPT_AS_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")


def pack(files: Iterable[tuple[str, bytes]], archive: str) -> None:
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in files:
            if name.startswith(_LEFT_OUT) or name.endswith(("/", ".pyi", "RECORD", ".md")):
                continue
            if name.endswith(".py") and name not in _KEPT_AS_SOURCE:
                # As with `python -OO`: docstrings would be a fifth of the download.
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            packed.writestr(zipfile.ZipInfo(name), content)


if __name__ == "__main__":
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as stdlib:
        pack(((name, stdlib.read(name)) for name in sorted(stdlib.namelist())), "/tmp/stdlib.zip")
    root = Path("/packages")
    found = sorted(file for file in root.rglob("*") if file.is_file())
    pack(((file.relative_to(root).as_posix(), file.read_bytes()) for file in found), "/tmp/packages.zip")
    # Python is running by the time these are needed, so it can unpack a denser format than browsers can.
    Path("/tmp/packages.zip.xz").write_bytes(lzma.compress(Path("/tmp/packages.zip").read_bytes()))
    names = {*sys.builtin_module_names}
    for archive in ("/tmp/stdlib.zip", "/tmp/packages.zip"):
        with zipfile.ZipFile(archive) as packed:
            names.update(name.partition("/")[0].removesuffix(".pyc") for name in packed.namelist())
    Path("/tmp/modules.txt").write_text("\n".join(sorted(filter(str.isidentifier, names))))
