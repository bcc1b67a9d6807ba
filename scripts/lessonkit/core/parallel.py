"""Work on many pages with every core."""

import atexit
import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Generic, TypeVar, cast

Item = TypeVar("Item")
Result = TypeVar("Result")

# With fewer items, starting processes costs more than it saves.
MIN_ITEMS = 16
_SHARES = 256
_PR_SET_PDEATHSIG = 1


def cores() -> int:
    """How many processes to keep busy. LESSONKIT_JOBS=1 makes everything serial."""
    wanted = os.environ.get("LESSONKIT_JOBS", "")
    if wanted.isdecimal() and int(wanted):
        return int(wanted)
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def fork_is_safe() -> bool:
    """macOS has fork, but its system libraries may crash in the child."""
    return sys.platform == "linux" and not os.environ.get("LESSONKIT_NO_FORK")


def collect_seldom() -> None:
    """Little that a command makes is garbage. Looking for it, also at exit, takes a tenth of a short run."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def can_share_work() -> bool:
    return cores() > 1 and fork_is_safe() and threading.active_count() == 1


class Aside(Generic[Result]):
    """Work done in a copy of this process, while this one goes on. Ask `can_share_work` first."""

    def __init__(self, work: Callable[[], Result]) -> None:
        reading, writing = os.pipe()
        self._process = os.fork()
        if not self._process:
            try:
                _follow_parent()
                os.close(reading)
                with open(writing, "wb") as pipe:
                    pipe.write(pickle.dumps(work()))
            finally:
                os._exit(0)
        os.close(writing)
        self._pipe = open(reading, "rb")  # noqa: SIM115

    def result(self) -> Result | None:
        """Waits for it. None if the work failed, for whatever reason."""
        sent = self._pipe.read()
        self._end()
        with suppress(EOFError, pickle.UnpicklingError):
            return cast(Result, pickle.loads(sent))
        return None

    def close(self) -> None:
        """Work that is still going unwinds, as after Ctrl-C."""
        if not self._pipe.closed:
            os.kill(self._process, signal.SIGTERM)
            self._end()

    def _end(self) -> None:
        self._pipe.close()
        os.waitpid(self._process, 0)


def _follow_parent() -> None:
    """Ctrl-C is for the parent to act on. If it is killed, this process must not go on without it."""
    import ctypes

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def map_in_order(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """An item whose process fails is done again in this one, where its error can be raised."""
    if len(items) < MIN_ITEMS or not can_share_work():
        return [function(item) for item in items]
    # The first item warms every lazy import and cache once, for all the processes.
    done = {0: function(items[0])}
    # Each byte in the pipe stands for a share of the items, which goes to the process that reads it.
    shares, writing = os.pipe()
    os.write(writing, bytes(range(_SHARES)))
    os.close(writing)

    def take_shares() -> dict[int, Result]:
        taken = iter(partial(os.read, shares, 1), b"")
        return {index: function(items[index]) for (share,) in taken for index in range(1 + share, len(items), _SHARES)}

    with ExitStack() as stack:
        stack.callback(os.close, shares)
        # The collector would copy every page of memory in each process.
        gc.freeze()
        stack.callback(gc.unfreeze)
        others = [stack.enter_context(closing(Aside(take_shares))) for _ in range(min(cores(), len(items)) - 1)]
        done |= take_shares()
        for other in others:
            done |= other.result() or {}
    return [done[index] if index in done else function(item) for index, item in enumerate(items)]
