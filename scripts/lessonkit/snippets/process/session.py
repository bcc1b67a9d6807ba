"""Console sessions, checked as doctests."""

import __future__

import doctest
import io
import re
import traceback
from contextlib import redirect_stdout
from typing import Any

from lessonkit.snippets.process.watch import Watch


def check_session(code: str, namespace: dict[str, Any], watch: Watch) -> bool:
    """doctest parses and compares. We run each example ourselves, so that its frames have the block's lines."""
    file = namespace["__file__"]
    try:
        examples = doctest.DocTestParser().get_examples(code, "the session")
    except ValueError as error:
        line = re.match(r"line (\d+)", str(error))
        watch.note(kind="session", file=file, line=int(line[1]) if line else 1, text=str(error))
        return False
    if not examples:
        watch.note(kind="session", file=file, line=1, text="the session has no line that starts with '>>> '")
        return False
    flags = 0
    for example in examples:
        printed, expected = io.StringIO(), example.want
        try:
            source = "\n" * example.lineno + example.source
            compiled = compile(source, file, "single", flags, dont_inherit=True)
            flags |= compiled.co_flags & __future__.annotations.compiler_flag
            with redirect_stdout(printed):
                exec(compiled, namespace)
            got = printed.getvalue()
        except BaseException as error:
            if example.exc_msg is None:
                watch.note_error("error", error)
                return False
            lines = traceback.format_exception_only(error)
            got, expected = "".join(line for line in lines if not line.startswith(" ")), example.exc_msg
        if not _agree(expected, got, example):
            first = example.source.partition("\n")[0]
            text = f"`>>> {first}` gives {got.strip()!r:.200}, but the page shows {expected.strip()!r:.200}"
            watch.note(kind="session", file=file, line=example.lineno + 1, text=text)
            return False
    return True


def _agree(expected: str, got: str, example: doctest.Example) -> bool:
    options = sum(flag for flag, on in {doctest.ELLIPSIS: True, **example.options}.items() if on)
    if options & doctest.IGNORE_EXCEPTION_DETAIL and example.exc_msg:
        expected, got = (text.partition(":")[0].rpartition(".")[2].strip() for text in (expected, got))
    if got and not got.endswith("\n") and expected.endswith("\n"):
        got += "\n"
    return doctest.OutputChecker().check_output(expected, got, options)
