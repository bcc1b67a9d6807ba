"""Notes which lines of a program act while it runs. It watches calls, and patches nothing.

A snippet's process and the page's Python both use it. `standin/acts.py` fits the notes to the run's steps.
Like the modules in `process/`, it imports little. tests/runtimes/test_acting.py holds the SDKs to the names here.
"""

from __future__ import annotations

import sys
from contextlib import suppress
from contextvars import ContextVar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType, FrameType
    from typing import Any

# So that a function in a hot loop costs little, and what it handles stays small.
MAX_CALLS = 200
_MAX_TEXT, _MAX_ITEMS = 4001, 30
_GENERATOR, _COROUTINE, _ASYNC_GENERATOR, _FUNCTION = 0x20, 0x80, 0x200, 0x1
_SENDS = ("Client.send", "AsyncClient.send")
_READS = (
    *("Stream.__iter__", "Stream.__next__", "AsyncStream.__aiter__", "AsyncStream.__anext__"),
    "ClaudeSDKClient.receive_messages",
)
_NAMES = frozenset(
    name.rpartition(".")[2] for name in (*_SENDS, *_READS, "query", "connect", "parse_message", "create_task")
)
# Those that define them.
_MODULES = ("httpx2._client", "httpx._client", "anthropic._streaming", "claude_agent_sdk", "asyncio", "anyio")
_task_lines: ContextVar[tuple[int, ...]] = ContextVar("task_lines", default=())


class Observer:
    def __init__(self, files: list[str], note: Callable[[dict[str, Any]], object]) -> None:
        """The program is all of `files`. Only the last one's lines are given."""
        self._files, self._shown, self._write = frozenset(files), files[-1], note
        self._count = 0
        self._calls: dict[CodeType, int] = {}
        self._read_at: list[int] | None = None

    def start(self) -> None:
        import threading

        files, names, enter, ignored = self._files, _NAMES, self._enter, set[object]()

        # This runs at every call in the process. Python audits each look at a frame's code, so most get none.
        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            if (module := frame.f_globals.get("__name__")) in ignored:
                return None
            code = frame.f_code
            if code.co_name in names or code.co_filename in files:
                return enter(frame)
            is_library = module != "__main__" and code.co_filename == frame.f_globals.get("__file__")
            if is_library and not _is_in(frame, _MODULES):
                ignored.add(module)
            return None

        threading.settrace(on_call)
        sys.settrace(on_call)

    def stop(self) -> None:
        import threading

        sys.settrace(None)
        threading.settrace(None)

    def _note(self, kind: str, **facts: Any) -> None:
        self._count += 1
        self._write({"kind": kind, **facts})

    def _enter(self, frame: FrameType) -> _Ending | None:
        """A generator or a coroutine enters each time that it resumes, and keeps the `f_trace` that it was given."""
        code, ending = frame.f_code, None
        # Whatever a program passes to the SDK, watching it must not be what fails.
        with suppress(Exception):
            if code.co_filename in self._files:
                ending = None if frame.f_trace else self._function(frame)
            elif code.co_qualname in _SENDS and not frame.f_trace:
                ending = self._request(frame)
            elif code.co_qualname in _READS:
                self._read(self._lines(frame))
            elif code.co_name == "create_task":
                # A task inherits this, and may have none of the program's frames.
                _task_lines.set(tuple(self._lines(frame)) or _task_lines.get())
            elif code.co_name in ("query", "connect") and _is_in(frame, "claude_agent_sdk") and not frame.f_trace:
                ending = self._prompt(frame)
            elif code.co_name == "parse_message" and _is_in(frame, "claude_agent_sdk"):
                self._results(frame.f_locals["data"])
        if ending:
            frame.f_trace_lines = False
        return ending

    def _lines(self, frame: FrameType) -> list[int]:
        """Where the program is: its innermost line, then those that called it."""
        lines: list[int] = []
        for caller in _callers(frame):
            if caller.f_code.co_filename not in self._files and lines:
                break
            # Only before Python 3.12 does a comprehension have a frame of its own.
            if caller.f_code.co_filename in self._files and not caller.f_code.co_name.endswith("comp>"):
                lines.append(caller.f_lineno if caller.f_code.co_filename == self._shown else 0)
        return lines[:2]

    def _request(self, frame: FrameType) -> _Ending:
        request, since = frame.f_locals["request"], self._count
        lines = self._lines(frame) or list(_task_lines.get())

        def end(response: Any, error: BaseException | None) -> None:
            if not error and (request_id := response.headers.get("request-id")):
                retry = request.headers.get("x-stainless-retry-count", "0") != "0"
                self._note("request", id=request_id, lines=lines, since=since, retry=retry)
                self._read_at = None
                if request.method == "GET" and request.url.path.endswith("/events"):
                    self._read(lines)

        return _Ending(end)

    def _prompt(self, frame: FrameType) -> _Ending:
        if (prompt := frame.f_locals.get("prompt")) is not None:
            lines = self._lines(frame) or list(_task_lines.get())
            self._note("prompt", text=prompt if type(prompt) is str else None, lines=lines)
            self._read_at = None
            if frame.f_code.co_flags & _ASYNC_GENERATOR:
                self._read(lines)
        return _Ending(lambda result, error: None)

    def _results(self, data: dict[str, Any]) -> None:
        for block in data["message"]["content"] if data["type"] == "user" else ():
            if isinstance(block, dict) and block["type"] == "tool_result":
                result, failed = _plain(block.get("content", "")), bool(block.get("is_error"))
                self._note("result", id=block["tool_use_id"], result=result, failed=failed)

    def _read(self, lines: list[int]) -> None:
        if lines and lines != self._read_at:
            self._read_at = lines
            self._note("read", lines=lines)

    def _function(self, frame: FrameType) -> _Ending | None:
        """Any function may be a tool, once the model has had its say."""
        code = frame.f_code
        if not self._count or code.co_flags & (_FUNCTION | _GENERATOR | _ASYNC_GENERATOR) != _FUNCTION:
            return None
        calls = self._calls[code] = self._calls.get(code, 0) + 1
        if calls > MAX_CALLS or code.co_name.endswith("comp>"):
            if calls == MAX_CALLS + 1:
                self._note("overflow", name=code.co_name)
            return None
        name, by_sdk = self._tool(frame)
        # A tool inside its own decorator, or that calls itself, runs once.
        if any(getattr(caller.f_trace, "name", None) == name for caller in _callers(frame)):
            return None
        facts = {
            "name": name,
            "by_sdk": by_sdk,
            "defined": code.co_firstlineno if code.co_filename == self._shown else 0,
            "lines": [] if by_sdk else self._lines(frame)[:1],
            "given": [_plain(value) for key, value in frame.f_locals.items() if key not in code.co_freevars],
        }

        def end(result: Any, error: BaseException | None) -> None:
            said = f"{type(error).__name__}: {error}"[:_MAX_TEXT] if error else _plain(result)
            self._note("function", **facts, result=said, failed=error is not None)

        return _Ending(end, name)

    def _tool(self, frame: FrameType) -> tuple[str, bool]:
        """The name by which the model would know this function, and whether it was an SDK's loop that called it."""
        for caller in _callers(frame):
            code = caller.f_code
            if code.co_filename in self._files:
                break
            if code.co_name == "run_tool" and _is_in(caller, "claude_agent_sdk"):
                return caller.f_locals["tool_name"], True
            if code.co_name == "call" and _is_in(caller, "anthropic.lib.tools"):
                by_program = caller.f_back and caller.f_back.f_code.co_filename in self._files
                return str(caller.f_locals["self"].name), not by_program
            if code.co_name == "_run_tool" and _is_in(caller, "anthropic.lib.tools"):
                # A class of the program's own has `call`, and the SDK also asks it for its name.
                return (caller.f_locals["tool_use"].name, True) if frame.f_code.co_name == "call" else ("", False)
        return frame.f_code.co_name, False


class _Ending:
    """Follows one frame, and tells how it ended."""

    def __init__(self, end: Callable[[Any, BaseException | None], None], name: str | None = None) -> None:
        self._end, self.name = end, name
        self._error: BaseException | None = None

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "exception":
            self._error = argument[1]
        elif event == "return":
            how, error, self._error = last_instruction(frame), self._error, None
            with suppress(Exception):
                if how.startswith("RETURN"):
                    self._end(argument, None)
                elif error and not (frame.f_code.co_flags & _COROUTINE and how.startswith(("YIELD", "RESUME"))):
                    self._end(None, error)


def last_instruction(frame: FrameType) -> str:
    """Its name. Nothing else tells a return from a pause or an exception."""
    import opcode

    return opcode.opname[frame.f_code.co_code[frame.f_lasti]]


def _callers(frame: FrameType) -> Iterator[FrameType]:
    """Those in its own task. What is beyond only runs the event loop."""
    while (caller := frame.f_back) and caller.f_code.co_qualname != "Handle._run":
        yield (frame := caller)


def _is_in(frame: FrameType, package: str | tuple[str, ...]) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(package)


def _plain(value: Any, depth: int = 3) -> Any:
    """A bounded copy as JSON's types, made without running any of the program's code."""
    kind = type(value)
    if kind is str:
        return value[:_MAX_TEXT]
    if kind in (bool, float, type(None)) or (kind is int and value.bit_length() < 1000):
        return value
    if kind in (list, tuple) and depth:
        return [_plain(item, depth - 1) for item in value[:_MAX_ITEMS]]
    if kind is dict and depth:
        pairs = zip(value.items(), range(_MAX_ITEMS), strict=False)
        return {str(_plain(key, 0)): _plain(item, depth - 1) for (key, item), _ in pairs}
    return f"<{kind.__name__}>"
