"""Ends a reader's program at once, whatever it catches, and leaves Python usable."""

import inspect
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any, NoReturn

FILE = "program.py"
_TOOL = 4  # One of the ids in sys.monitoring that no debugger or profiler claims.


class Halt(SystemExit):
    """As a SystemExit, it passes through the SDK's handlers and out of an event loop."""

    code = 1


def halt() -> NoReturn:
    """No more of the reader's code runs, not even an `except` or a `finally`, and nothing more is printed."""
    sys.stdout = sys.stderr = io.StringIO()
    monitoring = _monitoring()
    monitoring.set_events(_TOOL, monitoring.events.LINE | monitoring.events.JUMP)
    raise Halt


@contextmanager
def haltable() -> Iterator[None]:
    monitoring = _monitoring()
    monitoring.use_tool_id(_TOOL, "halting")
    for event in (monitoring.events.LINE, monitoring.events.JUMP):
        monitoring.register_callback(_TOOL, event, _halt_again)
    try:
        yield
    finally:
        monitoring.set_events(_TOOL, 0)
        monitoring.free_tool_id(_TOOL)


def current_line() -> int | None:
    """The reader's line that led to this call."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename != FILE:
        frame = frame.f_back
    return frame.f_lineno if frame else None


def _halt_again(code: CodeType, *_: int) -> None:
    if code.co_filename == FILE:
        raise Halt


def _monitoring() -> Any:
    # The browser's Python has it. The oldest that lessonkit supports doesn't.
    return vars(sys)["monitoring"]
