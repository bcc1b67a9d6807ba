"""The runner's end of a supervisor: starts it with an environment built from nothing, and hands it jobs."""

import marshal
import os
import subprocess
import tempfile
from collections.abc import Collection
from contextlib import suppress

from lessonkit.core.parallel import fork_is_safe
from lessonkit.runtimes.process.environment import environment
from lessonkit.runtimes.process.folder import collect_each, remove
from lessonkit.runtimes.process.job import Job, Outcome
from lessonkit.runtimes.process.limits import WORK
from lessonkit.runtimes.process.plain import command


class Supervisor:
    def __init__(self, packages: tuple[str, ...], port: int) -> None:
        self.folder = os.path.realpath(tempfile.mkdtemp(prefix="lessonkit-"))
        self.work = os.path.join(self.folder, WORK)
        self._process = subprocess.Popen(
            [*command("supervisor"), self.folder, "fork" if fork_is_safe() else "fresh", *packages],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment(self.work, port),
            # Ctrl-C reaches the runner alone, which then lets the supervisor clean up.
            start_new_session=True,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._jobs, self._answers = self._process.stdin, self._process.stdout
        self._is_idle = True

    def run(self, job: Job, judged: Collection[int]) -> list[Outcome] | None:
        message, self._is_idle = marshal.dumps(dict(job)), False
        with suppress(BrokenPipeError, ValueError):
            self._jobs.write(len(message).to_bytes(4) + message)
            self._jobs.flush()
        status, _, limit = self._answers.readline().decode().strip().partition(" ")
        self._is_idle = bool(status)
        return collect_each(self.folder, int(status), limit, judged) if status else None

    def interrupt(self) -> None:
        with suppress(BrokenPipeError):
            self._jobs.close()

    def close(self) -> None:
        # An idle one has nothing to end, and may still be loading an SDK.
        if self._is_idle:
            remove(self.folder)
            self._process.kill()
        self.interrupt()
        self._process.wait()
        self._answers.close()
        remove(self.folder)
