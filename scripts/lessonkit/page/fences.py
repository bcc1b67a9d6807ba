"""Which source lines became which code block.

The site's own fence processor decides what is a block. This module only pairs the placeholders that it
left with the lines that they replaced.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from markdown.util import HTML_PLACEHOLDER_RE

from lessonkit.page.lines import Line
from lessonkit.page.markers import Marker

FENCE = re.compile(r"(?P<indent>[ \t>]*)(?P<ticks>`{3,}|~{3,})(?P<header>.*)")
# Also the ways in which other tools name a language, so that an author who uses one can be told.
_SYNTAX = re.compile(r"\s*(?:\{code[\w-]*\}\s*|\{[^}]*?\.|\{\s*|\.)?(?:lang(?:uage)?-)?([\w#+-][\w#.+-]*)")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")


@dataclass
class Fence:
    opener: Line
    body: list[Line]
    closer: Line
    stash: int
    """Its index in Markdown's store of finished HTML."""
    marker: Marker | None = None
    output: "Fence | None" = None
    """The `output` block that comes next, in the same section."""
    apart: bool = False
    """Whether text stands between it and its output."""

    @cached_property
    def syntax(self) -> str:
        return syntax_of(self.opener)

    @cached_property
    def indent(self) -> str:
        return self.opener[: len(self.opener) - len(self.opener.lstrip(" \t>"))]

    @cached_property
    def text(self) -> str:
        width = len(self.indent.expandtabs(4))
        return "\n".join(line.expandtabs(4)[width:] for line in self.body)


def syntax_of(opener: str) -> str:
    fence = FENCE.search(opener)
    syntax = fence and _SYNTAX.match(_QUOTED.sub("", fence["header"]))
    return syntax[1].lower() if syntax else ""


def closes(line: str, opener: re.Match[str]) -> bool:
    fence = FENCE.match(line)
    return bool(
        fence
        and fence["ticks"] == opener["ticks"]
        and not fence["header"].strip()
        and len(fence["indent"].expandtabs(4)) <= len(opener["indent"].expandtabs(4))
    )


def spans(before: Sequence[str], after: Sequence[str], first_stash: int) -> Iterator[tuple[int, int, int]]:
    """For each block: the index of its opening and closing lines in `before`, and of its HTML in the stash."""
    candidates = ((index, fence) for index, line in enumerate(before) if (fence := FENCE.match(line)))
    for line in after:
        if FENCE.match(line):
            next(candidates, None)
        elif (placeholder := HTML_PLACEHOLDER_RE.search(line)) and int(placeholder[1]) >= first_stash:
            for start, opener in candidates:
                ends = (index for index, _ in candidates if closes(before[index], opener))
                yield start, next(ends, len(before) - 1), int(placeholder[1])
                break
