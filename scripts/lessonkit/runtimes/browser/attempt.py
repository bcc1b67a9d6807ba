"""The stand-in as one run of a reader's program meets it, and what to tell the reader of that."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import httpx2

from lessonkit.runtimes.browser.departures import Requests, abridged, first_difference, line_of, requests_of
from lessonkit.runtimes.browser.halting import current_line, halt
from lessonkit.standin.api import StandIn
from lessonkit.standin.faults import Departure, Refused, Unscripted
from lessonkit.standin.playback import Playback
from lessonkit.standin.script import Script


class Attempt:
    def __init__(self, replies: list[Any]) -> None:
        self.playback = Playback(Script(replies=replies).replies)
        self.stand_in = StandIn(self.playback)
        self.is_running = True
        """An exercise's checks may send requests after the program has ended."""
        self.dead_end: tuple[Departure, int | None] | None = None
        self.refusal: dict[str, Any] | None = None
        """The last that the script doesn't expect."""
        self.last_refusal: dict[str, Any] | None = None
        self._request_lines: list[int | None] = []
        self._mismatch: tuple[int, Departure] | None = None

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Halts the program if the script can't answer, since any answer would be made up."""
        playback, line = self.playback, current_line()
        faults, entries = len(playback.faults), len(playback.entries)
        yield
        self._request_lines += [line] * (len(playback.requests) - len(self._request_lines))
        for entry in playback.entries[entries:]:
            if entry.step["kind"] == "refusal":
                self.last_refusal = {"text": entry.step["text"], "line": line}
        for fault in playback.faults[faults:]:
            if isinstance(fault, Refused):
                self.refusal = self.last_refusal
            elif fault.departure and isinstance(fault, Unscripted):
                self._reach_dead_end(fault.departure)
            elif fault.departure:
                self._mismatch = self._mismatch or (len(self._request_lines) - 1, fault.departure)

    def give_up(self) -> NoReturn:
        self._reach_dead_end(Departure("event"))
        raise httpx2.ReadTimeout("no event will come")

    def _reach_dead_end(self, departure: Departure) -> None:
        if self.is_running:
            self.dead_end = self.dead_end or (departure, current_line())
            halt()

    def first_mismatch(self, example: Requests, code: str) -> dict[str, Any] | None:
        """The first place where the script went on although the program had left it. The rest follow from it."""
        found = filter(None, (self._mismatch, first_difference(example, requests_of(self.playback))))
        if not (first := min(found, key=lambda each: each[0], default=None)):
            return None
        index, departure = first
        return told(departure, line_of(departure, code) or self._request_lines[index])


def told(departure: Departure, line: int | None) -> dict[str, Any]:
    return {**abridged(departure)._asdict(), "line": line}
