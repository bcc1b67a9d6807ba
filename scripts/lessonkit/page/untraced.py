"""Python that a plugin or extension puts on a page, by a route that the tracer doesn't see."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser

from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.page.blocks import copied_text, kind_shown
from lessonkit.page.fences import FENCE
from lessonkit.page.markers import Marker, read_marker
from lessonkit.page.options import options_of
from lessonkit.page.page import Page, Skip
from lessonkit.page.syntax import looks_like_session


def note_late_python(page: Page, final_html: str, text: str) -> None:
    """`final_html` is the page once plugins have edited its HTML, and `text` is its source."""
    if final_html == page.html:
        return
    known = Counter(_squeezed(copied_text(node)) for node in LexborHTMLParser(page.html).css("pre"))
    late = []
    for node in LexborHTMLParser(final_html).css("pre"):
        code = copied_text(node)
        known[_squeezed(code)] -= 1
        if known[_squeezed(code)] < 0 and code.strip() and (kind_shown(node, None) or looks_like_session(code)):
            late.append(code)
    note_untraced(page, late, text)


def note_untraced(page: Page, codes: list[str], text: str) -> None:
    """Report each, at its fence if the source has one, or count it as skipped if a marker there says so."""
    lines = text.split("\n") if codes else []
    taken = {block.fence.at.line - 1 for block in page.blocks if block.fence}
    for code in codes:
        first = code.strip().partition("\n")[0]
        index = next((each for each in _fences_starting(first, lines) if each not in taken), None)
        at = Place(page.source.path, (index or 0) + 1)
        if index is not None:
            taken.add(index)
            if reason := _skip_above(lines, index, at):
                page.skips.append(Skip(at, reason))
                continue
        message = "a plugin, hook or extension puts this Python on the page in a way that can't be traced or checked"
        fix = 'Move it to an ordinary fence, or put <!-- lessonkit: skip="why" --> above its fence.'
        fix = fix if index is not None else "Write it in the page as an ordinary fence, or include it in one."
        page.broken_blocks.append(Problem(at, message, fix, first[:200]))


def _squeezed(code: str) -> str:
    return "".join(code.split())


def _fences_starting(first: str, lines: list[str]) -> Iterator[int]:
    opener = None
    for index, line in enumerate(lines):
        if bare := line.strip(" \t>"):
            if opener is not None and bare == first.strip(" \t>"):
                yield opener
            opener = index if FENCE.match(line) else None


def _skip_above(lines: list[str], fence: int, at: Place) -> str:
    above = next((index for index in range(fence - 1, -1, -1) if lines[index].strip(" \t>")), fence)
    with suppress(InputError):
        if found := read_marker(lines, above, "lessonkit"):
            return options_of(Marker(at, *found[:2])).skip
    return ""
