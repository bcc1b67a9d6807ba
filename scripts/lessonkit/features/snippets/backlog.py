"""Shares passes out between runners, so that few of them have to load each SDK."""

import threading
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from lessonkit.features.snippets.snippet import Snippet
from lessonkit.runtimes.process.runner import sdks_in

Sdks = tuple[str, ...]

# Loading `anthropic` takes as long as about this many of its snippets, unless they turn out to be slow ones.
_PASSES_WORTH_A_LOAD = 20
_PATIENCE_SECONDS = 2.0


class Backlog:
    def __init__(self, passes: Iterable[list[Snippet]], patience: float = _PATIENCE_SECONDS) -> None:
        self._waiting: dict[Sdks, deque[list[Snippet]]] = defaultdict(deque)
        for blocks in sorted(passes, key=len, reverse=True):
            self._waiting[sdks_in(block.code for block in blocks[-1].chain)].append(blocks)
        self._runners: Counter[Sdks] = Counter()
        self._patience, self._lock, self._emptied = patience, threading.Lock(), threading.Event()

    def share(self, loaded: Iterable[Sdks] = ()) -> Iterator[list[Snippet]]:
        """One runner's passes. It keeps to a set of SDKs until none of those is left."""
        own = list(loaded)
        # Counted at once, so that no other runner takes them for unclaimed.
        with self._lock:
            self._runners.update(own)
        return (
            blocks for sdks in chain(own, iter(self._join, None)) for blocks in iter(partial(self._take, sdks), None)
        )

    def clear(self) -> None:
        with self._lock:
            self._waiting.clear()
            self._emptied.set()

    def _join(self, has_waited: bool = False) -> Sdks | None:
        with self._lock:
            if not self._waiting:
                return None
            sdks = max(self._waiting, key=self._need)
            if has_waited or self._is_worth_joining(sdks):
                self._runners[sdks] += 1
                return sdks
        self._emptied.wait(self._patience)
        return self._join(has_waited=True)

    def _need(self, sdks: Sdks) -> tuple[int, ...]:
        """What is slow to start comes first."""
        return not self._runners[sdks], self._is_worth_joining(sdks), len(sdks), len(self._waiting[sdks])

    def _is_worth_joining(self, sdks: Sdks) -> bool:
        return "anthropic" not in sdks or len(self._waiting[sdks]) > _PASSES_WORTH_A_LOAD * self._runners[sdks]

    def _take(self, sdks: Sdks) -> list[Snippet] | None:
        with self._lock:
            if sdks not in self._waiting:
                return None
            blocks = self._waiting[sdks].popleft()
            if not self._waiting[sdks]:
                del self._waiting[sdks]
            if not self._waiting:
                self._emptied.set()
            return blocks
