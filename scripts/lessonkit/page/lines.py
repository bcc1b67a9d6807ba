"""Lines of text that remember where they were written."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from lessonkit.core.problem import Place

UNDERLINE = re.compile(r"[=-]+ *")
"""What makes a heading of the line above it."""


class Line(str):
    __slots__ = ("at",)
    at: Place

    def __radd__(self, indent: str) -> "Line":
        # An included line is indented as `indent + line`, and must keep its place through that.
        return placed(str.__add__(indent, self), self.at)


def placed(text: str, at: Place) -> Line:
    line = Line(text)
    line.at = at
    return line


def numbered(texts: Sequence[str], path: str) -> list[Line]:
    return [placed(text, Place(path, number)) for number, text in enumerate(texts, 1)]


def inherit(texts: Sequence[str], start: Place) -> list[Line]:
    """Give each line that lost its place the one after its predecessor's."""
    lines = []
    for text in texts:
        line = text if isinstance(text, Line) else placed(text, start)
        lines.append(line)
        start = Place(line.at.path, line.at.line + 1)
    return lines


def align(source: Sequence[Line], texts: Sequence[str]) -> list[Line]:
    """Place `texts`, which something made out of `source`. New text is placed where it was inserted."""
    old, new = _without_blank_end(source), _without_blank_end(texts)
    skipped = len(old) - len(new)
    # The usual case: only front matter was taken off the top.
    if skipped >= 0 and old[skipped:] == new:
        indexes = list(range(skipped, skipped + len(texts)))
    else:
        indexes = []
        for _, start, end, new_start, new_end in SequenceMatcher(None, source, texts).get_opcodes():
            indexes += [min(start + offset, max(start, end - 1)) for offset in range(new_end - new_start)]
    last = len(source) - 1
    return [placed(text, source[min(index, last)].at) for text, index in zip(texts, indexes, strict=True)]


def tidy_start(text: str) -> str:
    """Blank lines above front matter would make MkDocs show it as text."""
    return re.sub(r"\A\s*\n", "", text)


def _without_blank_end(lines: Sequence[str]) -> list[str]:
    end = len(lines)
    while end and not lines[end - 1]:
        end -= 1
    return list(lines[:end])
