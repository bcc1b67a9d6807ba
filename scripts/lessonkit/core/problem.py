"""The one result type of every check, and the two errors that commands explain without a traceback."""

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import IntEnum, StrEnum
from typing import NamedTuple


class Place(NamedTuple):
    """A line of a file, whose path is relative to the folder of mkdocs.yml."""

    path: str
    line: int = 1

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class Severity(IntEnum):
    """All are listed."""

    ADVICE = 1
    """Never a failure."""
    NOTICE = 2
    """A failure with --strict."""
    ERROR = 3


class Why(StrEnum):
    """A kind of cause. JSON reports give its value."""

    MISSING_MODULE = "missing-module"
    EARLIER_NAME = "earlier-name"
    """A name that only an earlier block of the page defines."""
    UNDEFINED_NAME = "undefined-name"
    TOP_LEVEL_AWAIT = "top-level-await"
    FRAGMENT = "fragment"
    """It would compile inside a function or a loop."""
    SYNTAX = "syntax"
    NETWORK = "network"
    TIMEOUT = "timeout"
    EARLIER_FAILURE = "earlier-failure"
    """The block continues one that fails."""
    PREAMBLE = "preamble"
    STALE_BASELINE = "stale-baseline"


class Cause(NamedTuple):
    """What many problems may share, so that it is said once."""

    kind: Why
    subject: str = ""
    """Such as the module that is missing."""


@dataclass(frozen=True, order=True)
class Problem:
    at: Place
    message: str
    fix: str = ""
    detail: str = ""
    severity: Severity = Severity.ERROR
    cause: Cause | None = field(default=None, compare=False)

    def __str__(self) -> str:
        lines = [f"{self.at}: {self.message}"]
        lines += [f"    {line}" for line in self.detail.splitlines()]
        if self.fix:
            lines.append(f"  Fix: {self.fix}")
        return "\n".join(lines)


class InputError(Exception):
    """A file that an author wrote can't be used."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class UsageError(Exception):
    """Wrong usage or configuration: exit status 2."""


@contextmanager
def collecting(problems: list[Problem]) -> Iterator[None]:
    """Add the problems of an InputError to a list, and go on."""
    try:
        yield
    except InputError as error:
        problems += error.problems


def where_raised(error: BaseException) -> str:
    """For an error in code that isn't ours, such as a hook's."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"Raised at {frame.filename}:{frame.lineno}"


def missing_extra(extra: str, purpose: str) -> str:
    return f'{purpose} needs the "{extra}" extra. In the lessonkit checkout, run: pip install ".[{extra}]"'


def suggest(word: str, known: Iterable[str]) -> str:
    """The fix for a name that isn't among the known ones."""
    names = sorted(known)
    if close := get_close_matches(word.lower(), names, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Use one of: {', '.join(names[:20])}." if names else "None is defined yet."
