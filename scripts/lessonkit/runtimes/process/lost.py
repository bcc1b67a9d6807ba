"""Inside a snippet's process: notes errors that never reach the code that started the work.

Python prints these, or drops them. Each standard module that can lose one is watched from the moment that it is
imported. What the snippet retrieves, or sets its own handler for, is not lost.
"""

from __future__ import annotations

import gc
import os
import sys
from contextlib import suppress
from types import CoroutineType

from lessonkit.runtimes.process.observing import OnImport, after, before

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from lessonkit.runtimes.process.watch import Watch

    Origin = tuple[str, int] | None

_ORIGIN, _CLAIMED_WITH = "_lessonkit_origin", "_lessonkit_claimed_with"
_PART = "_lessonkit_part"
_MACHINERY = ("asyncio", "concurrent", "multiprocessing", "subprocess", "threading", "lessonkit")
_current_frame = sys._getframe  # noqa: SLF001 (documented, and inspect is slow to import)


class LostErrors:
    def __init__(self, watch: Watch) -> None:
        self._watch = watch
        self._held: dict[Any, BaseException] = {}
        """Errors that wait in a future or a pool's result."""
        self._claimed_maps: set[Origin] = set()
        self._children: list[tuple[Any, Origin]] = []
        """Each process, or the status of one that os.system ran."""
        hooks: dict[str, Callable[[Any], None]] = {
            "threading": self._threads,
            "warnings": self._coroutines,
            "asyncio.base_events": self._asyncio,
            "concurrent.futures._base": self._futures,
            "multiprocessing.pool": self._pools,
            "multiprocessing.process": self._processes,
            "subprocess": self._programs,
        }
        OnImport(hooks)
        sys.set_coroutine_origin_tracking_depth(3)
        after(sys, "unraisablehook", self._unraisable)
        after(os, "system", lambda status, *_: self._started(status))

    def note_the_rest(self) -> None:
        """At the end: what still waits to be retrieved never will be."""
        future = getattr(sys.modules.get("asyncio"), "Future", CoroutineType)
        for each in gc.get_objects():
            if type(each) is CoroutineType:
                if each.cr_frame and not (each.cr_suspended or each.cr_running):
                    self._never_awaited(each, at_the_end=True)
            elif issubclass(type(each), future) and each.done():
                each.__del__()  # It complains if its exception was never retrieved.
        for holder, error in list(self._held.items()):
            if getattr(holder, _CLAIMED_WITH, None) not in self._claimed_maps:
                self._lose(error, getattr(holder, _ORIGIN, None))
        for child, origin in self._children:
            if origin and (kind := _failure_of(child)):
                owner = self._watch.owner_of(origin)
                self._watch.note(kind="child-failed", file=origin[0], line=origin[1], text=kind, owner=owner)

    def parts_with_threads(self) -> set[int]:
        """Those whose threads Python would wait for, were it to exit now. It ends a pool's by itself."""
        threads = sys.modules["threading"].enumerate() if "threading" in sys.modules else []
        own = (each for each in threads if not (each.daemon or each.name.startswith(("ThreadPool", "asyncio_"))))
        return {getattr(each, _PART) for each in own if hasattr(each, _PART)}

    def _started(self, child: Any) -> None:
        self._children.append((child, self._origin()))

    def _origin(self) -> Origin:
        """The snippet's line that led here, unless it did so through some other library."""
        frame: Any = _current_frame(1)
        while frame and frame.f_globals.get("__name__", "").startswith(_MACHINERY):
            frame = frame.f_back
        if not frame or frame.f_code.co_filename not in self._watch.files:
            return None
        self._watch.started_by[origin := (frame.f_code.co_filename, frame.f_lineno)] = self._watch.part
        return origin

    def _mark(self, work: Any) -> None:
        if work is not None:
            setattr(work, _ORIGIN, self._origin())

    def _lose(self, error: BaseException, origin: Origin) -> None:
        """A library's own background work is not the author's to mend."""
        if origin or self._watch.raised_at(error):
            self._watch.note_error("lost", error, origin)

    def _unraisable(self, _: None, report: Any) -> None:
        registered = any(word in (report.err_msg or "") for word in ("atexit", "thread started"))
        self._lose(report.exc_value, ("", 0) if registered else None)

    def _threads(self, threading: Any) -> None:
        def died(_: None, report: Any) -> None:
            if not isinstance(report.exc_value, SystemExit):
                self._lose(report.exc_value, getattr(report.thread, _ORIGIN, None) or ("", 0))

        def made(_: None, thread: Any, *__: Any) -> None:
            self._mark(thread)
            setattr(thread, _PART, self._watch.part)

        after(threading.Thread, "__init__", made)
        after(threading, "excepthook", died)

    def _coroutines(self, warnings: Any) -> None:
        after(warnings, "_warn_unawaited_coroutine", lambda _, coroutine: self._never_awaited(coroutine))

    def _never_awaited(self, coroutine: Any, at_the_end: bool = False) -> None:
        places = [
            *(frame[:2] for frame in coroutine.cr_origin or ()),
            (coroutine.cr_code.co_filename, coroutine.cr_code.co_firstlineno),
        ]
        origin = next((place for place in places if place[0] in self._watch.files), None)
        if origin and at_the_end:
            self._watch.started_by[origin] = self._watch.files[origin[0]]
        self._lose(RuntimeWarning(f"coroutine '{coroutine.__qualname__}' was never awaited"), origin)

    def _asyncio(self, base_events: Any) -> None:
        from weakref import WeakKeyDictionary

        callbacks: WeakKeyDictionary[Any, Origin] = WeakKeyDictionary()

        def scheduled(handle: Any, *_: Any) -> None:
            if handle and (origin := self._origin()):
                callbacks[handle] = origin

        def unhandled(_: None, loop: Any, context: dict[str, Any]) -> None:
            if error := context.get("exception"):
                origin = callbacks.get(context["handle"]) if "handle" in context else None
                self._lose(error, origin or getattr(context.get("future"), _ORIGIN, None))

        for name in ("create_task", "create_future"):
            after(base_events.BaseEventLoop, name, lambda future, *_: self._mark(future))
        for name in ("call_soon", "call_soon_threadsafe", "call_at"):
            after(base_events.BaseEventLoop, name, scheduled)
        after(base_events.BaseEventLoop, "default_exception_handler", unhandled)

    def _futures(self, base: Any) -> None:
        def called_by_futures(depth: int) -> bool:
            return _current_frame(depth + 2).f_globals is vars(base)

        def created(_: None, future: Any) -> None:
            self._mark(future)
            # map() gives up on the rest of its futures at the first error.
            if called_by_futures(2):
                setattr(future, _CLAIMED_WITH, self._origin())

        def claimed(_: object, future: Any, *__: Any) -> None:
            if self._held.pop(future, None) and hasattr(future, _CLAIMED_WITH):
                self._claimed_maps.add(getattr(future, _CLAIMED_WITH) or ("", 0))

        after(base.Future, "__init__", created)
        # A callback's exception is only logged.
        before(base.LOGGER, "exception", lambda *_: self._lose(sys.exception() or Exception(), None))
        before(base.Future, "set_exception", self._held.__setitem__)
        after(base.Future, "result", claimed)
        # wait() looks at each exception too, and tells nobody.
        after(base.Future, "exception", lambda *each: None if called_by_futures(1) else claimed(*each))

    def _pools(self, pool: Any) -> None:
        def arrived(result: Any, index: int, outcome: tuple[bool, Any]) -> None:
            if not outcome[0] and not getattr(result, "_error_callback", None):
                self._held.setdefault(result, outcome[1])

        def claimed(_: object, result: Any, *__: Any) -> None:
            self._held.pop(result, None)

        for kind in (pool.ApplyResult, pool.MapResult, pool.IMapIterator, pool.IMapUnorderedIterator):
            before(kind, "_set", arrived)
        for kind, names in ((pool.ApplyResult, ("get", "successful")), (pool.IMapIterator, ("next", "__next__"))):
            after(kind, "__init__", lambda _, result, *__: self._mark(result))
            for name in names:
                after(kind, name, claimed)

    def _processes(self, process: Any) -> None:
        before(process.BaseProcess, "start", self._started)

    def _programs(self, subprocess: Any) -> None:
        after(subprocess.Popen, "__init__", lambda _, child, *__: self._started(child))


def _failure_of(child: Any) -> str:
    """Whether a "process" of multiprocessing or some other "program" failed by itself, and not by a signal."""
    with suppress(ValueError, AttributeError):  # It was closed, or never started.
        if hasattr(child, "exitcode"):
            return "process" * ((child.exitcode or 0) > 0)
        return "program" * ((child if isinstance(child, int) else child.poll() or 0) > 0)
    return ""
