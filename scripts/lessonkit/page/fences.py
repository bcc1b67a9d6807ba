"""A fenced block, as it is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lessonkit.core.problem import Place
from lessonkit.page.lines import Line
from lessonkit.page.markers import Marker

FENCE = re.compile(r"(?P<indent>[ \t>]*)(?P<ticks>`{3,}|~{3,})(?P<header>.*)")
# Also the ways in which other tools name a language, so that an author who uses one can be told.
_SYNTAX = re.compile(r"\s*(?:\{code[\w-]*\}\s*|\{[^}]*?\.|\{\s*|\.)?(?:lang(?:uage)?-)?([\w#+-][\w#.+-]*)")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")


@dataclass
class Fence:
    number: int
    """Its place among the page's fences, from 1."""
    at: Place
    end: Place
    opener: str
    syntax: str
    text: str
    places: list[Place]
    marker: Marker | None

    @classmethod
    def of(cls, number: int, lines: Sequence[Line], marker: Marker | None) -> "Fence":
        opener, body = lines[0], lines[1:-1]
        indent = len(opener[: len(opener) - len(opener.lstrip(" \t>"))].expandtabs(4))
        text, places = "\n".join(line.expandtabs(4)[indent:] for line in body), [line.at for line in body]
        return cls(number, opener.at, lines[-1].at, str(opener), syntax_of(opener), text, places, marker)

    def line(self, number: int) -> tuple[Place, str]:
        """The line of its text with this number, from 1, or the nearest."""
        index = min(number, len(self.places)) - 1
        return (self.places[index], self.text.split("\n")[index]) if self.places else (self.at, self.opener)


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
