"""A Markdown extension that watches the site's own pipeline, and notes where everything came from.

The site's fence processor decides what is a block. This only pairs its placeholders with the lines that they replaced.
"""

from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown

from lessonkit.core.files import Workspace
from lessonkit.page import internals
from lessonkit.page.fences import FENCE, Fence, closes
from lessonkit.page.labels import ORIGIN, WRITTEN, label_fence
from lessonkit.page.lines import Line, align, inherit
from lessonkit.page.markers import Marker, read_marker
from lessonkit.page.trace import Trace

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def register(processors: Any, run: Callable[[Any], object], priority: float) -> None:
    """Add a function to Markdown's preprocessors or treeprocessors."""
    processors.register(SimpleNamespace(run=run), run.__qualname__, priority)


class Tracer(Extension):
    """Fills in `trace`, which is set before each page."""

    trace: Trace

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace

    def extendMarkdown(self, md: Markdown) -> None:
        self.md = md
        register(md.preprocessors, self._place_lines, internals.BEFORE_INCLUDES)
        register(md.preprocessors, self._keep_lines, internals.AFTER_INCLUDES)
        register(md.preprocessors, self._pair_fences, internals.AFTER_FENCES)
        register(md.treeprocessors, self._label_headings_and_tabs, internals.BEFORE_INLINE)
        register(md.treeprocessors, _label_links, internals.AFTER_ATTRIBUTES)
        register(md.treeprocessors, internals.pass_over_placeholders, internals.BEFORE_INLINE)
        internals.trace_includes(md, self.workspace, lambda empty: self.trace.empty_includes.append(empty))

    def html(self, html: str) -> list[str]:
        """Lines that stand for finished HTML."""
        return ["", self.md.htmlStash.store(html), ""]

    def fence_on(self, line: str) -> Fence | None:
        """The block that this line stands for, once blocks have been taken out."""
        return self._stashed.get(internals.stash_index(line))

    def _place_lines(self, lines: list[str]) -> list[Line]:
        return align(self.trace.file, lines)

    def _keep_lines(self, lines: list[str]) -> list[str]:
        self.trace.lines = inherit(lines, self.trace.start)
        self._first_stash = len(internals.stash(self.md))
        return lines

    def _pair_fences(self, after: list[str]) -> list[str]:
        trace, lines, stash, done = self.trace, self.trace.lines, internals.stash(self.md), 0
        self._stashed: dict[int, Fence] = {}
        for number, (start, end, index) in enumerate(_spans(lines, after, self._first_stash), 1):
            between = lines[done:start]
            trace.fences.append(Fence.of(number, lines[start : end + 1], self._marker(between)))
            self._stashed[index] = trace.fences[-1]
            stash[index] = label_fence(str(stash[index]), number)
            if _blank(between):
                trace.adjacent.add(number)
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

    def _label_headings_and_tabs(self, root: Element) -> None:
        for element in root.iter():
            if element.tag in HEADINGS or element.tag == "label":
                line = f'==="{element.text}"' if element.tag == "label" else f"#{element.text}"
                element.set(ORIGIN, self.trace.label(self.trace.take_place(line)))


def _label_links(root: Element) -> None:
    for element in root.iter():
        if target := element.get("href") or element.get("src"):
            element.set(WRITTEN, target)


def _blank(lines: list[Line]) -> bool:
    return not any(line.strip(" \t>") for line in lines)


def _spans(before: Sequence[str], after: Sequence[str], first_stash: int) -> Iterator[tuple[int, int, int]]:
    """For each block: the index of its opening and closing lines in `before`, and of its HTML in the stash."""
    candidates = ((index, fence) for index, line in enumerate(before) if (fence := FENCE.match(line)))
    for line in after:
        if FENCE.match(line):
            next(candidates, None)
        elif (stashed := internals.stash_index(line)) >= first_stash:
            for start, opener in candidates:
                ends = (index for index, _ in candidates if closes(before[index], opener))
                yield start, next(ends, len(before) - 1), stashed
                break
