"""Reading and writing the files that authors keep."""

import hashlib
import os
import shutil
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from lessonkit.core.problem import InputError, Place, Problem

MAX_BYTES = 5_000_000

Signature = tuple[int, int, int] | None


def signature(file: str | Path) -> Signature:
    """Changes whenever the file does. Its first part is the size."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_size, status.st_ctime_ns, status.st_mtime_ns


def fingerprint(file: str) -> str:
    """Of a file's content or a folder's names, and of where a link leads."""
    try:
        if os.path.isdir(file):
            return _fingerprint(file, os.fsencode("/".join(["", *sorted(os.listdir(file)), "\0"])))
        if not os.path.isfile(file):
            return "absent"
        with open(file, "rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest() + _target(file)
    except OSError:
        return "unreadable"


def _fingerprint(file: str | Path, content: bytes) -> str:
    return hashlib.sha256(content).hexdigest() + _target(file)


def _target(file: str | Path) -> str:
    return os.path.realpath(file) if os.path.islink(file) else ""


@dataclass
class Workspace:
    """The folder of mkdocs.yml. It notes what was looked at, so that a cache can tell when it is stale."""

    root: Path
    consulted: dict[str, Signature] = field(default_factory=dict)
    contents: dict[str, str] = field(default_factory=dict)
    """The fingerprint of each file as it was first read. A coarse clock can leave a signature as it was."""

    def consult(self, file: Path) -> Signature:
        state = signature(file)
        self.consulted.setdefault(str(file), state)
        return state

    def changed(self) -> list[str]:
        """The files that are no longer as they were when first looked at."""
        return [
            self.name(file)
            for file, state in self.consulted.items()
            if signature(file) != state and not os.path.isdir(file)
        ]

    def name(self, file: str | Path) -> str:
        return os.path.relpath(file, self.root).replace(os.sep, "/")

    def read(self, path: str) -> str:
        file = self.root / path
        if (state := self.consult(file)) and state[0] > MAX_BYTES:
            raise InputError(Problem(Place(path), "the file is over the limit of 5 MB", "Split it."))
        try:
            content = file.read_bytes()
            self.contents.setdefault(str(file), _fingerprint(file, content))
            return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError as error:
            at = Place(path, error.object.count(b"\n", 0, error.start) + 1)
            raise InputError(Problem(at, "the file is not UTF-8 text", "Save it with the UTF-8 encoding.")) from None
        except OSError as error:
            problem = Problem(Place(path), f"can't be read: {error.strerror}", "Check its name and access.")
            raise InputError(problem) from None

    def find(self, folder: str, *names: str) -> str | None:
        """The file in `folder` with one of these names, whatever its letter case or accent encoding."""
        directory = self.root / folder
        for name in names:
            self.consult(directory / name)
        if exact := next((name for name in names if os.path.isfile(directory / name)), None):
            return f"{folder}/{exact}"
        self.consult(directory)
        wanted = set(map(folded, names))
        entries = sorted(os.listdir(directory)) if directory.is_dir() else []
        return next((f"{folder}/{entry}" for entry in entries if folded(entry) in wanted), None)

    def write(self, path: str, text: str) -> None:
        """Replace a file in one step. `text` is written as given, line ends included."""
        file = (self.root / path).resolve()
        draft = file.with_name(f".{file.name}.{os.getpid()}.tmp")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(text.encode())
            if file.exists():
                shutil.copymode(file, draft)
            draft.replace(file)
        except OSError as error:
            problem = Problem(Place(path), f"can't be written: {error.strerror}", "Check space and access.")
            raise InputError(problem) from None
        finally:
            with suppress(OSError):
                draft.unlink()

    def rewrite(self, path: str, text: str) -> None:
        """Write a generated file with the line ends that it already has."""
        file = self.root / path
        windows = file.exists() and b"\r\n" in file.read_bytes()
        self.write(path, text.replace("\n", "\r\n") if windows else text)


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
