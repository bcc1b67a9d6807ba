"""What is known of a page's source while it is converted."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from itertools import pairwise

from lessonkit.core.problem import Place, Problem
from lessonkit.page.fences import Fence
from lessonkit.page.internals import EmptyInclude
from lessonkit.page.lines import UNDERLINE, Line
from lessonkit.page.markers import Marker
from lessonkit.page.page import Exercise, Question

_INLINE_CODE = re.compile(r"`[^`]*`")
_WORD = re.compile(r"[\w/.#-]*[\w/#-]")


@dataclass
class Trace:
    file: list[Line]
    lines: list[Line] = field(default_factory=list)
    """The page with its includes expanded."""
    prose: list[Line] = field(default_factory=list)
    """Those of its lines that are in no code block."""
    fences: list[Fence] = field(default_factory=list)
    adjacent: set[int] = field(default_factory=set)
    """The fences that have only blank lines between them and the one before."""
    origins: list[Place | Question | Exercise | None] = field(default_factory=list)
    """What each origin label stands for."""
    stray_markers: list[Marker] = field(default_factory=list)
    empty_includes: list[EmptyInclude] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def start(self) -> Place:
        return self.file[0].at

    def label(self, origin: Place | Question | Exercise | None) -> str:
        self.origins.append(origin)
        return str(len(self.origins) - 1)

    def take_place(self, text: str) -> Place | None:
        """The place of the next line of prose with this text."""
        places = self._places.get(_plain(text))
        return places.popleft() if places else None

    def mentions(self, target: str) -> list[Place]:
        """The lines of prose that have this link target, outside inline code."""
        word = max(_WORD.findall(target), key=len, default="")
        return [at for at, text in self._lines_by_word.get(word, ()) if _has_whole(text, target)] or [self.start]

    @cached_property
    def _places(self) -> dict[str, deque[Place]]:
        places: dict[str, deque[Place]] = defaultdict(deque)
        in_comment = False
        for line, below in zip(self.prose, [*self.prose[1:], ""], strict=False):
            if line and not in_comment:
                places[_plain(line)].append(line.at)
                if below and UNDERLINE.fullmatch(below.lstrip(" \t>")):
                    places[_plain("#" + line.lstrip(" \t>"))].append(line.at)
            in_comment = (in_comment or line.lstrip().startswith("<!--")) and "-->" not in line
        return places

    @cached_property
    def _lines_by_word(self) -> dict[str, list[tuple[Place, str]]]:
        lines = defaultdict(list)
        for line in filter(re.compile(r"\]\(|\]:|[<=/]|url\(").search, self.prose):
            text = without_code(unescape(line))
            for word in {"", *_WORD.findall(text)}:
                lines[word].append((line.at, text))
        return lines


def without_code(line: str) -> str:
    return _INLINE_CODE.sub("``", line)


def _plain(line: str) -> str:
    """Without what Markdown drops from a line before an extension sees it: spaces, and a heading's or tab's marks."""
    text = "".join(line.split()).lstrip(">")
    if text.startswith("==="):
        return "===" + text[3:].lstrip("!+")
    return "#" + text.strip("#") if text.startswith("#") else text


def _has_whole(text: str, target: str) -> bool:
    """Not as the start or the end of a longer address."""
    pieces = text.split(target) if target else []
    return any(not (_WORD.match(after[:2]) or re.match(r"[\w/.#-]", before[-1:])) for before, after in pairwise(pieces))
