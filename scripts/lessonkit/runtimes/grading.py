"""Runs a learner's program and grades it, alike in a process and in the page."""

import ast
import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from types import CodeType, CoroutineType, ModuleType, SimpleNamespace
from typing import Any, TextIO, TypedDict, cast


class Grade(TypedDict):
    holds: bool
    error: str
    """What the check raised, if it did."""


class _Copying:
    def __init__(self, stream: TextIO, copy: io.StringIO) -> None:
        self._stream, self._copy = stream, copy

    def write(self, text: str) -> int:
        self._copy.write(text)
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def captured() -> Iterator[io.StringIO]:
    """A copy of what is printed meanwhile."""
    copy = io.StringIO()
    with redirect_stdout(cast(TextIO, _Copying(sys.stdout, copy))):
        yield copy


def run_as_main(code: str, file: str) -> tuple[dict[str, Any], BaseException | None]:
    """Gives the program's globals, and what ended it early, unless that was a clean exit."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = file
    try:
        exec(compile(code, file, "exec", dont_inherit=True), vars(main))
    except BaseException as raised:
        if not (isinstance(raised, SystemExit) and raised.code in (0, None)):
            return vars(main), raised
    return vars(main), None


def compiled(check: str) -> CodeType:
    # In brackets, so that a check may take several lines.
    code: CodeType = compile(f"({check}\n)", "check", "eval", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return code


def grade(
    checks: Sequence[str], namespace: Mapping[str, Any], output: str, facts: Mapping[str, list[dict[str, Any]]]
) -> list[Grade]:
    # A check may call the learner's functions, which can add to the facts or print.
    requests, calls = deepcopy(facts["requests"]), [SimpleNamespace(**call) for call in deepcopy(facts["calls"])]
    with redirect_stdout(io.StringIO()):
        return [
            _grade(check, {**namespace, "output": output, "requests": requests, "calls": calls}) for check in checks
        ]


def _grade(check: str, names: dict[str, Any]) -> Grade:
    try:
        value = eval(compiled(check), names)
        # The second is that of a check that forgot its `await`, which would otherwise always hold.
        while isinstance(value, CoroutineType):
            import asyncio

            value = asyncio.run(value)
        return Grade(holds=bool(value), error="")
    except (Exception, SystemExit) as error:
        return Grade(holds=False, error=f"{type(error).__name__}: {error}")
