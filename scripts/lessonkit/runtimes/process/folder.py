"""A supervisor's folder: furnished before each job, then read and emptied."""

import marshal
import os
import shutil
import stat
from collections.abc import Collection, Mapping
from contextlib import suppress
from io import BytesIO

from lessonkit.runtimes.process.job import Job, Note, Outcome
from lessonkit.runtimes.process.limits import MAX_OUTPUT_BYTES, NOTES, STACKS, STDERR, STDIN, STDOUT, TURN, WORK
from lessonkit.runtimes.process.parts import outcomes_of

_PRIVATE = 0o700


def furnish(folder: str, job: Job, typed: str, files: Mapping[str, str]) -> None:
    """`files` gives the source of each file to copy in."""
    # A run that was cut short while it was being furnished leaves files.
    if not os.path.isdir(work := f"{folder}/{WORK}") or os.listdir(work):
        remove(work)
        os.makedirs(work, _PRIVATE)
    for name, source in files.items():
        os.makedirs(os.path.dirname(os.path.join(work, name)), exist_ok=True)
        shutil.copyfile(source, os.path.join(work, name))
    texts = {part["file"]: part["code"] for part in job["parts"] if "turns" not in job}
    if typed:
        texts[os.path.join(folder, STDIN)] = typed
    for path, text in texts.items():
        with open(path, "wb", buffering=0) as file:
            file.write(text.encode())


def collect(folder: str, status: int, limit: str) -> Outcome:
    return collect_each(folder, status, limit, ())[-1]


def collect_each(folder: str, status: int, limit: str, judged: Collection[int]) -> list[Outcome]:
    """In a pass, one for each part that started."""

    def take(name: str, most: int = MAX_OUTPUT_BYTES + 1) -> bytes:
        """An empty file is left for the next job."""
        path, content = f"{folder}/{name}", b""
        with suppress(OSError):
            if size := os.stat(path).st_size:
                with open(path, "rb", buffering=0) as file:
                    content = file.read(min(size, most))
                os.unlink(path)
        return content

    notes: list[Note] = []
    with suppress(EOFError, ValueError), BytesIO(take(NOTES, 20 * MAX_OUTPUT_BYTES)) as stream:
        while True:
            notes.append(marshal.load(stream))
    # A connection that was refused only came too early or late, if the port was ever the snippet's own.
    own = {note["port"] for note in notes if note["kind"] == "own-port"}
    notes = [note for note in notes if not (note["kind"] == "network" and note["port"] in own)]
    starts = [note["offsets"] for note in notes if note["kind"] == "start"]
    most = sum(starts[-1] if starts else ()) + MAX_OUTPUT_BYTES + 1
    printed, work = (take(STDOUT, most), take(STDERR, most)), os.path.join(folder, WORK)
    take(STDIN)
    if starts:
        take(TURN)
    _empty(work)
    stacks = take(STACKS).decode(errors="replace")
    whole = Outcome(status=status, limit=limit, stdout="", stderr="", notes=notes, stacks=stacks, work=work)
    return outcomes_of(whole, printed, judged)


def _empty(work: str) -> None:
    """Making a folder and removing it are slow on a disk, so one that a snippet left as it was is kept."""
    with suppress(OSError):
        if not stat.S_ISDIR(mode := os.lstat(work).st_mode):
            return os.unlink(work)
        if stat.S_IMODE(mode) == _PRIVATE and len(names := os.listdir(work)) == 1:
            return os.unlink(f"{work}/{names[0]}")
    return remove(work)


def remove(folder: str) -> None:
    """Remove a folder, even if a snippet made part of it read-only."""
    shutil.rmtree(folder, ignore_errors=True)
    if os.path.isdir(folder):
        os.chmod(folder, _PRIVATE)
        for parent, names, _ in os.walk(folder):
            for path in (os.path.join(parent, name) for name in names):
                if not os.path.islink(path):
                    os.chmod(path, _PRIVATE)
        shutil.rmtree(folder, ignore_errors=True)
