"""Console sessions, checked as doctests."""

import doctest
import io
import re
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout

from lessonkit.runtimes.process.watch import Watch


def check_session(code: str, file: str, execute: Callable[[str, str], None], watch: Watch) -> bool:
    """doctest parses and compares. We run each example ourselves, so that its frames have the block's lines.

    An exception that the session doesn't show is raised.
    """

    def fail(line: int, text: str) -> bool:
        watch.note(kind="session", file=file, line=line, text=text)
        return False

    try:
        pieces = doctest.DocTestParser().parse(code, "the session")
    except ValueError as error:
        line = re.match(r"line (\d+)", str(error))
        return fail(int(line[1]) if line else 1, str(error))
    # Text and examples take turns. doctest ends an example's output at a blank line; a reader doesn't.
    examples = [(each, str(pieces[at + 1])) for at, each in enumerate(pieces) if isinstance(each, doctest.Example)]
    if not examples:
        return fail(1, "the session has no line that starts with '>>> '")
    printed = io.StringIO()
    for example, after in examples:
        if example.options.get(doctest.SKIP):
            continue
        expected = example.want + re.sub(r"(?m)^\s*(#.*|>>>.*|\.\.\.)$", "", after)
        start = printed.tell()
        try:
            with redirect_stdout(printed):
                execute("\n" * example.lineno + example.source, "single")
            printed.seek(start)
            got = printed.read()
        except BaseException as error:
            if isinstance(error, SystemExit) and not error.code and example is examples[-1][0]:
                return True
            shown = example.exc_msg or expected.strip().rpartition("\n")[2]
            if not example.exc_msg and not shown.startswith(type(error).__name__):
                raise
            lines = traceback.format_exception_only(error)
            got, expected = "".join(line for line in lines if not line.startswith(" ")), shown
        if not _agree(expected, got, example):
            first = example.source.partition("\n")[0]
            message = f"`>>> {first}` gives {got.strip()!r:.200}, but the page shows {expected.strip()!r:.200}"
            return fail(example.lineno + 1, message)
    return True


def _agree(expected: str, got: str, example: doctest.Example) -> bool:
    def visible(text: str) -> str:
        lines = text.replace(doctest.BLANKLINE_MARKER, "").expandtabs(4).rstrip().split("\n")
        return "".join(f"{line.rstrip()}\n" for line in lines)

    options = sum(flag for flag, on in {doctest.ELLIPSIS: True, **example.options}.items() if on)
    if options & doctest.IGNORE_EXCEPTION_DETAIL and example.exc_msg:
        expected, got = (text.partition(":")[0].rpartition(".")[2] for text in (expected, got))
    return doctest.OutputChecker().check_output(
        visible(expected), visible(got), options | doctest.DONT_ACCEPT_TRUE_FOR_1
    )
