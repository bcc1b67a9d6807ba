"""Work on many pages with every core."""

import atexit
import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# With fewer items, starting processes costs more than it saves.
MIN_ITEMS = 16
_PR_SET_PDEATHSIG = 1

# Forked workers inherit the work, which therefore needn't be picklable.
_work: list[Callable[[int], object]] = []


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
                _follow_parent(on_stop=signal.default_int_handler)
                os.close(reading)
                with open(writing, "wb") as pipe:
                    pipe.write(pickle.dumps(work()))
            finally:
                os._exit(0)
        os.close(writing)
        self._pipe = open(reading, "rb")  # noqa: SIM115

    def result(self) -> Result | None:
        """Waits for it. None if the work failed, for whatever reason."""
        try:
            return pickle.load(self._pipe)  # type: ignore[no-any-return]
        except (EOFError, pickle.UnpicklingError):
            return None
        finally:
            self.stop()

    def stop(self) -> None:
        """The work unwinds, as after Ctrl-C."""
        if not self._pipe.closed:
            self._pipe.close()
            os.kill(self._process, signal.SIGTERM)
            os.waitpid(self._process, 0)


def map_in_order(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    if len(items) < MIN_ITEMS or not can_share_work():
        return [function(item) for item in items]
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # The first item warms every lazy import and cache once, for all the workers.
    results: list[object] = [function(items[0])]
    _work.append(lambda index: function(items[index]))
    # The collector would copy every page of memory in each worker, and here find no garbage among the results.
    gc.freeze()
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)
    pool = ProcessPoolExecutor(cores(), multiprocessing.get_context("fork"), _start_worker, thresholds)
    try:
        results += pool.map(_call, range(1, len(items)), chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)
        gc.set_threshold(*thresholds)
        gc.unfreeze()
        _work.pop()
    return results  # type: ignore[return-value]


def _start_worker(*thresholds: int) -> None:
    _follow_parent(on_stop=signal.SIG_DFL)
    gc.set_threshold(*thresholds)


def _follow_parent(on_stop: Any) -> None:
    """Ctrl-C is for the parent to act on. If it is killed, this process must not go on without it."""
    import ctypes

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, on_stop)
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def _call(index: int) -> object:
    return _work[-1](index)
