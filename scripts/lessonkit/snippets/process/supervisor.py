"""Runs one job after another, each in a new process and folder, and enforces the limits.

It reads jobs from stdin and writes outcomes to stdout, one JSON line each. Its arguments are its folder,
"fork" or "fresh", and the packages to load before forking. The runner starts it with an environment built
from nothing, so no copy of it ever held the author's secrets.
"""

import gc
import json
import os
import shutil
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from lessonkit.snippets.process import child
from lessonkit.snippets.process.job import (
    MAX_MEMORY_BYTES,
    MAX_OUTPUT_BYTES,
    NOTES,
    STACKS,
    STDERR,
    STDIN,
    STDOUT,
    WORK,
    Job,
    Note,
    Outcome,
)
from lessonkit.snippets.process.tree import Forked, Fresh, Process, adopt_orphans, memory_in_use

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 1.0
_stopping: list[int] = []


def serve(root: str, forks: bool, packages: list[str]) -> None:
    runner = os.getppid()
    signal.signal(signal.SIGTERM, lambda number, frame: _stopping.append(number))
    adopt_orphans()
    if forks and packages:
        from lessonkit.snippets.process.warmup import warm_up

        warm_up(packages)
    gc.freeze()
    for number, line in enumerate(sys.stdin.buffer):
        job: Job = json.loads(line)
        folder = os.path.join(root, str(number))
        _furnish(job, folder)
        process = Forked() if forks else Fresh(folder, line)
        if process.pid == 0:
            return child.run(job, folder)
        outcome = _supervise(process, job, folder, runner)
        remove(folder)
        with suppress(BrokenPipeError), open(1, "w", closefd=False) as pipe:
            print(json.dumps(outcome), file=pipe)
    remove(root)
    os._exit(0)


def remove(folder: str) -> None:
    """Remove a folder, even if a snippet made part of it read-only."""
    shutil.rmtree(folder, ignore_errors=True)
    if os.path.exists(folder):
        os.chmod(folder, 0o700)
        for parent, names, _ in os.walk(folder):
            for path in (Path(parent, name) for name in names):
                if not path.is_symlink():
                    path.chmod(0o700)
        shutil.rmtree(folder, ignore_errors=True)


def _furnish(job: Job, folder: str) -> None:
    work = Path(folder, WORK)
    work.mkdir(parents=True)
    if job["input"]:
        Path(folder, STDIN).write_text(job["input"], "utf-8")
    for name, source in job["files"].items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, work / name)
    for part in job["parts"]:
        (work / part["file"]).write_text(part["code"], "utf-8")


def _supervise(process: Process, job: Job, folder: str, runner: int) -> Outcome:
    def printed() -> int:
        return sum(_size(os.path.join(folder, name)) for name in (STDOUT, STDERR))

    deadline, limit = time.monotonic() + job["timeout"], ""
    while not limit and process.wait(_POLL_SECONDS) is None:
        if time.monotonic() > deadline or _stopping or os.getppid() != runner:
            limit = "time"
        elif printed() > MAX_OUTPUT_BYTES:
            limit = "output"
        elif memory_in_use() > MAX_MEMORY_BYTES:
            limit = "memory"
    if limit:
        process.dump_stacks()
    elif printed() > MAX_OUTPUT_BYTES:
        limit = "output"

    notes: list[Note] = [json.loads(line) for line in _read(folder, NOTES, -1).split("\n")[:-1]]
    if not limit and any(note["kind"] == "spawn" for note in notes):
        deadline = time.monotonic() + _GRACE_SECONDS
        while process.has_descendants() and time.monotonic() < deadline:
            time.sleep(0.01)
        limit = "process" if process.has_descendants() else ""
    status = process.end()
    start = next((note["offset"] for note in notes if note["kind"] == "start"), 0)
    return Outcome(
        status=status,
        limit=limit,
        stdout=_read(folder, STDOUT, start=start),
        stderr=_read(folder, STDERR),
        notes=notes,
        stacks=_read(folder, STACKS),
        work=os.path.join(folder, WORK),
    )


def _size(file: str) -> int:
    try:
        return os.stat(file).st_size
    except OSError:
        return 0


def _read(folder: str, name: str, most: int = MAX_OUTPUT_BYTES, start: int = 0) -> str:
    try:
        with open(os.path.join(folder, name), "rb") as file:
            file.seek(start)
            return file.read(most).decode(errors="replace")
    except OSError:
        return ""


if __name__ == "__main__":
    serve(sys.argv[1], sys.argv[2] == "fork", sys.argv[3:])
