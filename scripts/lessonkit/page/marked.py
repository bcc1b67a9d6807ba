"""Replaces what a marker introduces, such as a question, with the Markdown that shows it."""

from collections.abc import Callable, Iterable, Sequence

from lessonkit.core.problem import InputError, Place
from lessonkit.page.trace import Trace

Locate = Callable[[str], Place]
Replacement = tuple[Iterable[str], int]
"""The new lines, and the index of the line after those that they replace."""


def replace_marked(
    lines: Sequence[str],
    trace: Trace,
    read: Callable[[int, Locate], Replacement | None],
    check_unmarked: Callable[[int, Locate], None],
) -> list[str]:
    """Both functions take a line's index, and may raise an InputError. A line that `read` leaves is checked."""
    result, index = list[str](), 0

    def place(line: str) -> Place:
        return trace.take_place(line) or trace.start

    while index < len(lines):
        found = None
        try:
            found = read(index, place) if "<!--" in lines[index] else None
            if not found:
                check_unmarked(index, place)
        except InputError as error:
            trace.problems += error.problems
        replacement, index = found or (lines[index : index + 1], index + 1)
        result += replacement
    return result
