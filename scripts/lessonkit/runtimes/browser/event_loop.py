"""asyncio's own event loop, less sockets and threads. It blocks the worker, as a loop blocks a process.

Pyodide's loop can't block unless the browser can suspend WebAssembly, and would outlive a run.
"""

import asyncio
import time
import warnings
from collections.abc import Callable
from typing import Any


class Deadlock(SystemExit):
    """No task is ready and no timer is set, so nothing can ever happen."""

    code = 1


class _Idle:
    def select(self, timeout: float | None) -> list[Any]:
        if timeout is None:
            raise Deadlock
        if timeout:
            time.sleep(timeout)
        return []


class _Loop(asyncio.BaseEventLoop):
    _selector = _Idle()

    def _process_events(self, events: list[Any]) -> None:
        pass

    def _write_to_self(self) -> None:
        pass

    def run_in_executor(self, executor: Any, func: Callable[..., Any], *args: Any) -> Any:  # type: ignore[override]
        """There are no threads, so the function runs now. The SDK needs this, and so does `asyncio.to_thread`."""
        future = self.create_future()
        try:
            future.set_result(func(*args))
        except Exception as error:
            future.set_exception(error)
        return future


def install() -> None:
    asyncio._set_running_loop(None)  # noqa: SLF001 (asyncio exports it, for those who write a loop)
    asyncio.run = asyncio.runners.run
    # Policies are deprecated, but nothing else decides what `asyncio.new_event_loop` makes.
    with warnings.catch_warnings(action="ignore"):
        policy = asyncio.DefaultEventLoopPolicy()
        vars(policy)["_loop_factory"] = _Loop
        asyncio.set_event_loop_policy(policy)
