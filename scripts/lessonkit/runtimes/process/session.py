"""Inside a snippet's process: runs a console session's inputs, and notes what each gave."""

from __future__ import annotations

import io
from contextlib import redirect_stdout

from lessonkit.runtimes.process.limits import MAX_OUTPUT_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from lessonkit.runtimes.process.watch import Watch


def run_session(
    examples: list[tuple[int, str, str]], file: str, execute: Callable[[str, str], None], watch: Watch
) -> None:
    """An exception that the session doesn't show is raised."""
    printed = io.StringIO()
    for line, source, shown in examples:
        start, errors = printed.tell(), []
        try:
            with redirect_stdout(printed):
                execute("\n" * (line - 1) + source, "single")
        except BaseException as error:
            if not (isinstance(error, SystemExit) and not error.code and line == examples[-1][0]):
                if type(error).__name__ not in shown and "Traceback (" not in shown:
                    raise
                errors = _chain(error)
        printed.seek(start)
        watch.note(kind="example", file=file, line=line, text=printed.read()[:MAX_OUTPUT_BYTES], errors=errors)


def _chain(error: BaseException) -> list[str]:
    from traceback import TracebackException

    texts: list[str] = []
    report: TracebackException | None = TracebackException.from_exception(error)
    while report:
        texts.insert(0, "".join(line for line in report.format_exception_only() if not line.startswith(" ")))
        report = report.__cause__ or (None if report.__suppress_context__ else report.__context__)
    return texts
