"""Where a downloaded example's run left its script."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from lessonkit.runtimes.process.run import Run
from lessonkit.standin.faults import Departure, Fault, Refused, Unplayable, Unscripted
from lessonkit.standin.pins import pins_of
from lessonkit.standin.wildcard import matches


def dead_end(run: Run) -> Departure | None:
    """The first request that the script couldn't answer."""
    return next((_departure(fault) for fault in run.playback.faults if isinstance(fault, Unscripted)), None)


def first_mismatch(run: Run, recorded: list[dict[str, Any]]) -> Departure | None:
    """The first place where the script went on regardless. The rest follow from it."""
    faults = (_departure(fault) for fault in run.playback.faults if not isinstance(fault, Unscripted | Refused))
    found = filter(None, (next(faults, None), next(_differences(run, recorded), None)))
    # A result is sent after the reply that asked for it.
    return min(found, key=lambda each: each.reply + (each.kind in ("result", "denied")) / 2, default=None)


def _departure(fault: Fault) -> Departure:
    if fault.departure:
        return fault.departure
    return Departure("unfit", fault.number) if isinstance(fault, Unplayable) else Departure("unserved")


def _differences(run: Run, recorded: list[dict[str, Any]]) -> Iterator[Departure]:
    """A recording has only the author's part of each request, which is the same on every machine."""
    numbers = sorted(sent.number for sent in run.playback.requests)
    for number, example, own in zip(numbers, recorded, pins_of(run.playback, run.authored), strict=False):
        for name, expected, got in _texts(example, own, ""):
            if not matches(expected, got):
                expected, got = (text.removeprefix("user: ") for text in (expected, got))
                yield Departure("request", int(number + 0.5), name, expected, got)
        # The Agent SDK repeats a request that got no reply, and the recording has nothing to hold those to.
        if number in run.playback.unused:
            return


def _texts(expected: Any, got: Any, name: str) -> Iterator[tuple[str, str, str]]:
    if isinstance(expected or got, dict):
        expected, got = expected or {}, got or {}
        for key in {**expected, **got}:
            if key != "keeps":
                yield from _texts(expected.get(key), got.get(key), "messages" if key == "history" else key)
    elif isinstance(expected or got, list):
        for pair in zip_longest(expected or [], got or []):
            yield from _texts(*pair, name)
    else:
        yield name, expected or "", got or ""
