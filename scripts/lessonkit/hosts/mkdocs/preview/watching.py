"""Which files have changed. The system says so at once, and a slow scan finds what it doesn't report."""

import os
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from watchdog import events
from watchdog.observers import Observer

from lessonkit.core.files import Signature, signature

_WRITES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileDeletedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
]
_SECONDS_BETWEEN_SCANS, _RESTS_PER_SCAN = 0.5, 30
# A build, or git, writes to these.
_UNWATCHED = {".cache", ".git", "__pycache__"}


class Change(NamedTuple):
    before: Signature
    after: Signature

    @property
    def is_edit(self) -> bool:
        return bool(self.before and self.after)


class Watcher(events.FileSystemEventHandler):
    """An event is only a hint: a file has changed if it differs from when its change was last taken."""

    def __init__(self) -> None:
        self._roots: dict[str, bool] = {}
        """Files and folders, and whether their subfolders count."""
        self._known: dict[str, Signature] = {}
        self._hints: set[str] = set()
        self._lock = threading.Lock()
        self._stirred, self._stopped = threading.Event(), threading.Event()
        self._observer = Observer()
        self._observer.start()
        threading.Thread(target=self._keep_scanning, daemon=True).start()

    def add(self, path: str, read_at: int, recursive: bool = True) -> None:
        """What was written after `read_at`, in nanoseconds, counts as changed."""
        if path in self._roots or path in self._known:
            return
        is_folder = os.path.isdir(path)
        # The folder may be absent, or the system out of watches. The scan covers both.
        with suppress(OSError):
            folder = path if is_folder else os.path.dirname(path)
            self._observer.schedule(self, folder, recursive=is_folder and recursive, event_filter=_WRITES)
        found = _states(path, recursive)
        late = {file for file, state in found.items() if state and read_at <= state[1] <= time.time_ns()}
        with self._lock:
            self._roots[path] = recursive
            self._known = {**found, **dict.fromkeys(late, (0, 0, 0)), **self._known}
        self._hint(late)

    def remove(self, path: str) -> None:
        with self._lock:
            self._roots.pop(path, None)
            self._known = {file: state for file, state in self._known.items() if self._covers(file)}

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = (os.fsdecode(path) for path in (event.src_path, event.dest_path) if path)
        self._hint(filter(self._covers, paths))

    def wait(self, seconds: float) -> bool:
        """Gives whether anything may have changed."""
        return self._stirred.wait(seconds)

    def changes(self, quiet: float) -> dict[str, Change]:
        """Those not yet taken, once nothing has been written for `quiet` seconds."""
        # A log that never stops growing must not hold an edit back.
        deadline = time.monotonic() + 20 * quiet
        self._stirred.clear()
        while self._stirred.wait(quiet) and time.monotonic() < deadline:
            self._stirred.clear()
        with self._lock:
            found = {path: Change(self._known.get(path), _state(path)) for path in self._hints if self._covers(path)}
            changes = {path: change for path, change in found.items() if change.before != change.after}
            self._hints = set(changes)
        return changes

    def take(self, changes: dict[str, Change]) -> None:
        with self._lock:
            self._known.update({path: change.after for path, change in changes.items()})

    def take_all(self) -> None:
        """Before a build that reads everything."""
        self.take(self._scan())

    def stop(self) -> None:
        self._stopped.set()
        self._observer.stop()

    def _covers(self, path: str) -> bool:
        if path in self._roots:
            return True
        folder, depth = path, 0
        while (parent := os.path.dirname(folder)) != folder and os.path.basename(folder) not in _UNWATCHED:
            if parent in self._roots and (self._roots[parent] or not depth):
                return True
            folder, depth = parent, depth + 1
        return False

    def _hint(self, paths: Iterable[str]) -> None:
        with self._lock:
            if found := set(paths):
                self._hints |= found
                self._stirred.set()

    def _scan(self) -> dict[str, Change]:
        with self._lock:
            roots, known = dict(self._roots), dict(self._known)
        now = {file: state for root, recursive in roots.items() for file, state in _states(root, recursive).items()}
        return {
            path: Change(known.get(path), now.get(path)) for path in {*known, *now} if known.get(path) != now.get(path)
        }

    def _keep_scanning(self) -> None:
        """No event comes from a folder that is moved, a symbolic link, or many network and container mounts."""
        took = 0.0
        while not self._stopped.wait(max(_SECONDS_BETWEEN_SCANS, took * _RESTS_PER_SCAN)):
            start = time.thread_time()
            self._hint(self._scan())
            took = time.thread_time() - start


def _state(path: str) -> Signature:
    return None if os.path.isdir(path) else signature(path)


def _states(root: str, recursive: bool) -> dict[str, Signature]:
    found = {root: _state(root)}
    for folder, folders, names in os.walk(root, followlinks=True):
        folders[:] = [name for name in folders if recursive and name not in _UNWATCHED]
        found.update({(file := os.path.join(folder, name)): signature(file) for name in names})
    return found
