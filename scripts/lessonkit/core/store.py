"""Results kept on disk between commands. Whatever is wrong with the folder, they are only made again."""

import hashlib
import os
import re
import sys
import time
import zipfile
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

import zstandard

from lessonkit.core.vendored import MERMAID, RUNTIME_MODULES

FOLDER = ".cache/lessonkit"
MAX_BYTES = 500_000_000

_SECONDS_BETWEEN_TRIMS = 60
_BLOCK_BYTES = 4096
_SEAL_BYTES = 64
# An entry, or the draft of one. Nothing else in the folder is ours to delete.
_ENTRY = re.compile(r"[\da-f]{64}(?:\.[\da-f]{16})?")


def digest(*parts: str | bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        content = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(b"%d:" % len(content))
        total.update(content)
    return total.hexdigest()


@cache
def _software() -> str:
    """Our code, and the version of everything installed beside it, since a download pins what its examples import."""
    code = [*sorted(Path(__file__).parents[1].rglob("*.py")), MERMAID, RUNTIME_MODULES]
    installed = []
    for folder in dict.fromkeys(sys.path):
        with suppress(OSError):
            installed += sorted(name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info")))
    return digest(sys.version, *installed, *(file.read_bytes() for file in code))


class Store:
    """What other software or another project wrote is never found."""

    def __init__(self, root: Path) -> None:
        self.folder = root / FOLDER
        self._ignore = self.folder / ".gitignore"
        self._salt = digest(_software(), str(root))

    def get(self, key: str, version: str = "") -> bytes | None:
        """A key holds one version at a time, so that what is outdated takes no room."""
        file = self.folder / digest(self._salt, key)
        try:
            content = file.read_bytes()
        except OSError:
            return None
        seal, packed = content[:_SEAL_BYTES], content[_SEAL_BYTES:]
        if seal != digest(file.name, version, packed).encode():
            return None
        with suppress(OSError):
            os.utime(file)
        return zstandard.decompress(packed)

    def put(self, key: str, value: bytes, version: str = "") -> None:
        """In one step, so that another command reads all of an entry or none of it."""
        file, packed = self.folder / digest(self._salt, key), zstandard.compress(value, 1)
        draft = file.with_suffix(f".{os.urandom(8).hex()}")
        try:
            if not self._ignore.exists():
                self.folder.mkdir(parents=True, exist_ok=True)
                self._ignore.write_text("*\n")
            draft.write_bytes(digest(file.name, version, packed).encode() + packed)
            draft.replace(file)
        except OSError:
            with suppress(OSError):
                draft.unlink()

    def get_folder(self, key: str, version: str, folder: Path) -> bool:
        """Gives whether it was found, and so written."""
        if kept := self.get(key, version):
            zipfile.ZipFile(BytesIO(kept)).extractall(folder)
        return bool(kept)

    def put_folder(self, key: str, version: str, folder: Path) -> None:
        with zipfile.ZipFile(content := BytesIO(), "w", strict_timestamps=False) as archive:
            for file in folder.rglob("*"):
                archive.write(file, file.relative_to(folder))
        self.put(key, content.getvalue(), version)

    def trim(self, limit: int = MAX_BYTES) -> None:
        """Delete the entries that were used longest ago. Listing them is slow, so commands share one time for it."""
        entries = []
        with suppress(OSError):
            if abs(time.time() - self._ignore.stat().st_mtime) < _SECONDS_BETWEEN_TRIMS:
                return
            self._ignore.touch()
        with suppress(OSError), os.scandir(self.folder) as listing:
            for entry in (each for each in listing if _ENTRY.fullmatch(each.name)):
                with suppress(OSError):
                    status = entry.stat()
                    entries.append((status.st_mtime_ns, max(status.st_size, _BLOCK_BYTES), entry.path))
        for _, size, path in sorted(entries, reverse=True):
            limit -= size
            if limit < 0:
                with suppress(OSError):
                    os.unlink(path)
