"""An uncaught error, told with only the reader's own lines."""

import os
from collections.abc import Iterator
from traceback import TracebackException
from typing import Any

from lessonkit.runtimes.browser.halting import FILE

_MAX_TRACEBACK, _MAX_SUMMARY = 10_000, 500
_HOME = os.path.expanduser("~/")
"""Where a block's own modules are."""


def crash_of(error: BaseException) -> dict[str, Any]:
    report = TracebackException.from_exception(error)
    for each in _within(report):
        each.stack[:] = [frame for frame in each.stack if frame.filename == FILE or frame.filename.startswith(_HOME)]
    leaf = next(each for each in _within(report) if not each.exceptions)
    lines = [frame.lineno for each in (leaf, report) for frame in each.stack[::-1] if frame.filename == FILE]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        lines.insert(0, error.lineno)
    summary = next(line for line in leaf.format_exception_only() if not line.startswith(" "))
    return {
        "traceback": "".join(report.format(chain=False))[:_MAX_TRACEBACK],
        "text": summary.strip()[:_MAX_SUMMARY],
        "line": lines[0] if lines else None,
    }


def _within(report: TracebackException) -> Iterator[TracebackException]:
    yield report
    for each in report.exceptions or ():
        yield from _within(each)
