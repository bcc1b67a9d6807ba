"""Starting a snippet's process, and ending it with everything that it started."""

import os
import select
import signal
import sys
from contextlib import suppress

from lessonkit.runtimes.process.plain import command

TYPE_CHECKING = False
if TYPE_CHECKING:
    import psutil

_PR_SET_CHILD_SUBREAPER = 36


class Process:
    pid: int

    def wait(self, seconds: float) -> int | None:
        """The exit status, if it ends in time."""
        raise NotImplementedError

    def dump_stacks(self) -> None:
        """Have it write down where it is. The signal then ends it."""
        if sys.platform != "win32":
            os.kill(self.pid, signal.SIGUSR2)
            self.wait(0.5)

    def has_descendants(self) -> bool:
        """Only meaningful once the process itself has been waited for."""
        if sys.platform == "win32":
            return False
        try:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            # Where orphans can't be adopted, the process group still shows most of them.
            return self._signal_group(0)
        return True

    def end(self) -> int:
        """Kill whatever is left, and give the exit status."""
        while (status := self.wait(0)) is None or self.has_descendants():
            import psutil

            for process in descendants():
                with suppress(psutil.Error):
                    process.kill()
            if sys.platform != "win32":
                self._signal_group(signal.SIGKILL)
            self.wait(0.01)
        return status

    def _signal_group(self, number: int) -> bool:
        try:
            os.killpg(self.pid, number)
        except OSError:
            return False
        return True


class Forked(Process):
    """A copy of this process. In the copy, `pid` is 0."""

    def __init__(self) -> None:
        self._status: int | None = None
        self.pid = os.fork()
        if self.pid == 0:
            os.setsid()
        else:
            self._handle = os.pidfd_open(self.pid)

    @staticmethod
    def is_available() -> bool:
        try:
            os.close(os.pidfd_open(os.getpid()))
        except (AttributeError, OSError):
            return False
        return True

    def wait(self, seconds: float) -> int | None:
        if self._status is None and is_readable(self._handle, seconds):
            os.close(self._handle)
            self._status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self._status


class Fresh(Process):
    """A new interpreter."""

    def __init__(self, folder: str, job: bytes) -> None:
        import subprocess

        self._popen = subprocess.Popen([*command("child"), folder], stdin=subprocess.PIPE, start_new_session=True)
        self.pid = self._popen.pid
        assert self._popen.stdin
        with self._popen.stdin as pipe:
            pipe.write(job)

    def wait(self, seconds: float) -> int | None:
        import subprocess

        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(seconds)
        return self._popen.returncode


def is_readable(descriptor: int, seconds: float) -> bool:
    return sys.platform != "win32" and bool(select.select([descriptor], [], [], seconds)[0])


def adopt_orphans() -> None:
    """Become the parent of any descendant whose own parent ends, so that no daemon escapes."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def descendants() -> list["psutil.Process"]:
    import psutil

    return psutil.Process().children(recursive=True)


def memory_in_use() -> int:
    import psutil

    total = 0
    for process in descendants():
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total
