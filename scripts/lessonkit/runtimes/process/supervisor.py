"""Runs one job after another, each in a new process, and enforces the limits.

It reads jobs from stdin and writes each one's exit status, and the limit it passed, to stdout. When stdin
closes, for whatever reason, it ends the running job and removes its folder. Its arguments are that folder,
"fork" or "fresh", and the packages to load before forking. The runner starts it with an environment built
from nothing, so no copy of it ever held the author's secrets.
"""

from __future__ import annotations

import gc
import marshal
import os
import sys
import time

from lessonkit.runtimes.process import child
from lessonkit.runtimes.process.limits import MAX_MEMORY_BYTES, MAX_OUTPUT_BYTES, STDERR, STDOUT, current_turn
from lessonkit.runtimes.process.plain import forget_all_but
from lessonkit.runtimes.process.tree import Forked, Fresh, Process, adopt_orphans, is_readable, memory_in_use
from lessonkit.runtimes.process.watch import hard_exit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lessonkit.runtimes.process.job import Job

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 1.0
# Measuring it means a look at every process on the machine, which a short job can do without.
_SECONDS_TO_FILL_MEMORY = 0.2
# Each copy would otherwise free it and its `plain`, which writes to many pages of memory.
_LAUNCHER = sys.modules["__main__"]


def main(plain: set[str]) -> None:
    folder, forks, packages = sys.argv[1], sys.argv[2] == "fork" and Forked.is_available(), sys.argv[3:]
    # Hardly anything that is loaded here is garbage, and looking for it takes a quarter of an SDK's import.
    gc.disable()
    adopt_orphans()
    if forks and packages:
        from lessonkit.runtimes.warmup import warm_up

        plain |= warm_up(packages)
    else:
        forget_all_but(plain)
    prepared = child.prepare(folder)
    # The first call of compile() sets up much that every snippet would otherwise pay for.
    compile("pass", "", "exec")
    gc.freeze()
    gc.enable()
    # Not sys.stdin, which a snippet inherits and must find unused.
    jobs = open(0, "rb", closefd=False)  # noqa: SIM115
    while size := int.from_bytes(jobs.read(4)):
        job = marshal.loads(jobs.read(size))
        # An SDK can't be forgotten, so a snippet that might gain by what came with it gets a new interpreter.
        might_gain = any(name in sys.modules and name not in plain for name in job["unimported"])
        process = Forked() if forks and not might_gain else Fresh(folder, marshal.dumps(job))
        if process.pid == 0:
            if not packages and len(sys.modules) != len(plain):
                forget_all_but(plain)
            child.move_in(folder)
            child.run(job, *prepared)
            return
        limit = _supervise(process, job, folder)
        try:
            os.write(1, f"{process.end() if limit else process.wait(0)} {limit}\n".encode())
        except BrokenPipeError:
            break
    # The runner removes it too, since either of the two may be killed.
    from lessonkit.runtimes.process.folder import remove

    remove(folder)
    hard_exit(0)


def _supervise(process: Process, job: Job, folder: str) -> str:
    """Gives the limit that the job passed. With none, it has ended and left nothing running."""
    start = turn_start = time.monotonic()
    limit, timed = "", 0
    while process.wait(_POLL_SECONDS) is None:
        printed, now = _printed(folder), time.monotonic()
        turn, before = current_turn(folder) if "turns" in job else (0, 0)
        if turn > timed:
            turn_start, timed = now, turn
        if now - turn_start > (job["turns"][timed] if "turns" in job else job)["timeout"] or is_readable(0, 0):
            limit = "time"
        elif printed - before > MAX_OUTPUT_BYTES:
            limit = "output"
        elif now - start > _SECONDS_TO_FILL_MEMORY and memory_in_use() > MAX_MEMORY_BYTES:
            limit = "memory"
        if limit:
            process.dump_stacks()
            return limit
    deadline = time.monotonic() + _GRACE_SECONDS
    while process.has_descendants():
        if time.monotonic() > deadline:
            return "process"
        time.sleep(0.01)
    return ""


def _printed(folder: str) -> int:
    try:
        return sum(os.stat(f"{folder}/{name}").st_size for name in (STDOUT, STDERR))
    except OSError:
        return 0
