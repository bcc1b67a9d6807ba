"""Runs in Pyodide: compiles the standard library and the SDK into two uncompressed archives."""

import marshal
import sys
import zipfile
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# No import of the SDK's reaches these.
_LEFT_OUT = ("bin/", "pydantic/v1/", "pydantic/mypy.py", "idna/uts46data.py", "pydoc_data/", "_pyrepl/")


def pack(files: Iterable[tuple[str, bytes]], archive: str) -> None:
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in files:
            if name.startswith(_LEFT_OUT) or name.endswith(("/", ".pyi", "RECORD", ".md")):
                continue
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            packed.writestr(zipfile.ZipInfo(name), content)


if __name__ == "__main__":
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as stdlib:
        pack(((name, stdlib.read(name)) for name in sorted(stdlib.namelist())), "/tmp/stdlib.zip")
    root = Path("/packages")
    found = sorted(file for file in root.rglob("*") if file.is_file())
    pack(((file.relative_to(root).as_posix(), file.read_bytes()) for file in found), "/tmp/packages.zip")
