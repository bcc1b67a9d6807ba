"""A Markdown extension that watches the site's own pipeline and notes where everything came from."""

import re
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from lessonkit.core.files import Workspace
from lessonkit.core.problem import Place, Problem
from lessonkit.hosts.mkdocs import internals
from lessonkit.page.fences import Fence, spans
from lessonkit.page.lines import Line, align, inherit
from lessonkit.page.markers import Marker, read_marker

# Includes run at priority 32 and fences between 31.05 and 25.
_BEFORE_INCLUDES, _AFTER_INCLUDES, AFTER_FENCES = 32.1, 31.9, 24.9
_INLINE_CODE = re.compile(r"`[^`]*`")


@dataclass
class Trace:
    """What is known about one page."""

    file: list[Line]
    lines: list[Line] = field(default_factory=list)
    """The page with its includes expanded."""
    prose: list[Line] = field(default_factory=list)
    """Those of its lines that are in no code block."""
    fences: list[Fence] = field(default_factory=list)
    stray_markers: list[Marker] = field(default_factory=list)
    empty_includes: list[internals.EmptyInclude] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def start(self) -> Place:
        return self.file[0].at

    def take_place(self, text: str) -> Place:
        """The place of the next line of prose with this text."""
        places = self._places.get("".join(text.split()))
        return places.popleft() if places else self.start

    def mentions(self, target: str) -> list[Place]:
        """The lines of prose that have this link target, or other word, outside inline code."""
        whole = re.compile(rf"(?<![\w/.#-]){re.escape(target)}(?![\w/#-]|\.\w)")
        lines = (line for line in self.prose if target in line or "&" in line)
        return [line.at for line in lines if whole.search(_INLINE_CODE.sub("", unescape(line)))]

    def mention(self, target: str) -> Place:
        return next(iter(self.mentions(target)), self.start)

    @cached_property
    def _places(self) -> dict[str, deque[Place]]:
        places: dict[str, deque[Place]] = defaultdict(deque)
        for line in self.prose:
            places["".join(line.split())].append(line.at)
        return places


class Step(Preprocessor):
    def __init__(self, function: Callable[[list[str]], list[str]]) -> None:
        super().__init__()
        self._function = function

    def run(self, lines: list[str]) -> list[str]:
        return self._function(lines)


class Tracer(Extension):
    """Fills in `trace`, which its user sets before each page."""

    trace: Trace

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace

    def extendMarkdown(self, md: Markdown) -> None:
        self.md = md
        md.preprocessors.register(Step(self._place_lines), "lessonkit-place", _BEFORE_INCLUDES)
        md.preprocessors.register(Step(self._keep_lines), "lessonkit-keep", _AFTER_INCLUDES)
        md.preprocessors.register(Step(self._pair_fences), "lessonkit-pair", AFTER_FENCES)
        internals.trace_includes(md, self.workspace, lambda empty: self.trace.empty_includes.append(empty))

    def _place_lines(self, lines: list[str]) -> list[str]:
        return list(align(self.trace.file, lines))

    def _keep_lines(self, lines: list[str]) -> list[str]:
        self.trace.lines = inherit(lines, self.trace.start)
        self._first_stash = self.md.htmlStash.html_counter
        return lines

    def _pair_fences(self, after: list[str]) -> list[str]:
        trace, lines, done = self.trace, self.trace.lines, 0
        for start, end, stash in spans(lines, after, self._first_stash):
            between = lines[done:start]
            fence = Fence(lines[start], lines[start + 1 : end], lines[end], stash, self._marker(between))
            if trace.fences and fence.syntax == "output" and not any(line[:1] == "#" for line in between):
                trace.fences[-1].output, trace.fences[-1].apart = fence, not _blank(between)
            trace.fences.append(fence)
            trace.prose += between
            done = end + 1
        trace.prose += lines[done:]
        if marker := self._marker(lines[done:]):
            trace.stray_markers.append(marker)
        return after

    def _marker(self, lines: list[Line]) -> Marker | None:
        """The marker that ends this stretch of prose. Any other in it is stray."""
        for index, line in enumerate(lines):
            if "<!--" in line and (found := read_marker(lines, index, "lessonkit")):
                word, text, end = found
                if _blank(lines[end + 1 :]):
                    return Marker(line.at, word, text)
                self.trace.stray_markers.append(Marker(line.at, word, text))
        return None


def _blank(lines: list[Line]) -> bool:
    return not any(line.strip(" \t>") for line in lines)
