"""Timing commands, and printing the results."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
# Built from nothing, so that no peer can see a real key.
ENVIRONMENT = {"PATH": f"{BIN}:{os.defpath}", "LANG": "C.UTF-8", "NO_MKDOCS_2_WARNING": "1"}

Command = Sequence[str | Path]


def seconds(command: Command, folder: Path, environment: Mapping[str, str] = ENVIRONMENT) -> float:
    """Wall time. A command that fails ends the benchmark, since its time would mean nothing."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        status = subprocess.call(command, cwd=folder, env=environment, stdout=output, stderr=output)
        elapsed = time.perf_counter() - start
        if status:
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read()[-3000:]}")
    return elapsed


def all_at_once(command: Command, folders: Sequence[Path]) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor() as pool:
        list(pool.map(partial(seconds, command), folders))
    return time.perf_counter() - start


def median(measure: Callable[[], float], runs: int = 3) -> float:
    return statistics.median(measure() for _ in range(runs))


def in_turns(measures: Sequence[Callable[[], float]], runs: int) -> list[float]:
    """The median of each. They take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def with_peak_memory(measure: Callable[[], float]) -> tuple[float, float]:
    """Its result, and the peak MB of all the processes it starts, counting shared pages once."""
    done, peaks = threading.Event(), [0]

    def sample() -> None:
        cost = 0.0
        # A sample takes longer the more memory there is, and must not take a growing share of a core.
        while not done.wait(max(0.2, 30 * cost)):
            start = time.perf_counter()
            with suppress(psutil.Error):
                peaks.append(sum(child.memory_full_info().pss for child in psutil.Process().children(recursive=True)))
            cost = time.perf_counter() - start

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        return measure(), max(peaks) / 1e6
    finally:
        done.set()
        thread.join()


def header(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )
