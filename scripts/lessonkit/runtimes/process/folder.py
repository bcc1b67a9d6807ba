"""A supervisor's folder: furnished before each job, then read and emptied."""

import marshal
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO

from lessonkit.runtimes.process.job import Job, Note, Outcome
from lessonkit.runtimes.process.limits import MAX_OUTPUT_BYTES, NOTES, STACKS, STDERR, STDIN, STDOUT, WORK


def furnish(folder: str, job: Job, typed: str, files: Mapping[str, str]) -> None:
    """`files` gives the source of each file to copy in."""
    work = os.path.join(folder, WORK)
    os.makedirs(work)
    for name, source in files.items():
        os.makedirs(os.path.dirname(os.path.join(work, name)), exist_ok=True)
        shutil.copyfile(source, os.path.join(work, name))
    texts = {part["file"]: part["code"] for part in job["parts"]}
    if typed:
        texts[os.path.join(folder, STDIN)] = typed
    for path, text in texts.items():
        with open(path, "wb", buffering=0) as file:
            file.write(text.encode())


def collect(folder: str, status: int, limit: str) -> Outcome:
    def take(name: str, most: int = MAX_OUTPUT_BYTES + 1) -> bytes:
        """An empty file is left for the next job."""
        path, content = os.path.join(folder, name), b""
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
    stdout, stderr, work = take(STDOUT), take(STDERR), os.path.join(folder, WORK)
    start = next((note["offset"] for note in notes if note["kind"] == "start"), 0)
    take(STDIN)
    remove(work)
    return Outcome(
        status=status,
        limit=limit or ("output" if len(stdout) + len(stderr) > MAX_OUTPUT_BYTES else ""),
        stdout=stdout[start:].decode(errors="replace"),
        stderr=stderr.decode(errors="replace"),
        notes=notes,
        stacks=take(STACKS).decode(errors="replace"),
        work=work,
    )


def remove(folder: str) -> None:
    """Remove a folder, even if a snippet made part of it read-only."""
    shutil.rmtree(folder, ignore_errors=True)
    if os.path.isdir(folder):
        os.chmod(folder, 0o700)
        for parent, names, _ in os.walk(folder):
            for path in (os.path.join(parent, name) for name in names):
                if not os.path.islink(path):
                    os.chmod(path, 0o700)
        shutil.rmtree(folder, ignore_errors=True)
