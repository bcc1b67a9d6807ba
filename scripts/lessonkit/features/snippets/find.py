"""Finds the snippets of a page in its final HTML, where only what a reader gets is left."""

import re
from dataclasses import dataclass, field
from html import unescape
from itertools import takewhile

from selectolax.lexbor import LexborNode

from lessonkit.core.problem import InputError, Place, Problem, suggest
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.broken import broken_blocks, swallowed_opener
from lessonkit.page.document import FENCE_INDEX, Document
from lessonkit.page.fences import Fence
from lessonkit.page.lines import Line
from lessonkit.page.markers import Marker
from lessonkit.page.options import options_of
from lessonkit.page.syntax import LOOKALIKE, Kind, is_session, kind_of, lexer_name

_LANGUAGE_CLASS = re.compile(r"(?:^|\s)lang(?:uage)?-(\S+)")


@dataclass
class Found:
    snippets: list[Snippet] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def find_snippets(document: Document) -> Found:
    trace, found = document.trace, Found()
    named: dict[str, Snippet] = {}
    shown: set[int] = set()
    searched_to = 0
    hidden = {node.mem_id for node in document.tree.css("[hidden] pre, pre[hidden]")}
    for node in document.tree.css(f"pre, [{FENCE_INDEX}]:not(pre)"):
        fence = document.fence_of(node)
        kind, code = kind_of_block(node, fence), _copied_text(node)
        if not kind or not code.strip():
            continue
        if fence:
            shown.add(fence.stash)
        if node.mem_id in hidden or (fence and swallowed_opener(fence)):
            continue
        if fence:
            places = _places_in(fence, code)
        else:
            places, searched_to = _search(trace.prose, searched_to, code, trace.start)
        if is_session(code):
            kind = Kind.SESSION
        try:
            snippet = _snippet(document, len(found.snippets) + 1, kind, code, places, fence)
            _link(snippet, found.snippets, named)
        except InputError as error:
            found.problems += error.problems
        else:
            found.snippets.append(snippet)

    unused = [fence.marker for fence in trace.fences if fence.marker and fence.stash not in shown]
    found.problems += broken_blocks(document, shown)
    found.problems += [_stray(marker) for marker in [*trace.stray_markers, *unused]]
    return found


def kind_of_block(node: LexborNode, fence: Fence | None) -> Kind | None:
    if fence and lexer_name(fence.syntax) == LOOKALIKE:
        return None
    if lexer := node.attributes.get("data-lexer"):
        return kind_of(lexer)
    for element in (node.css_first("code"), node, node.parent):
        if element and (language := _LANGUAGE_CLASS.search(element.attributes.get("class") or "")):
            return kind_of(lexer_name(language[1].lower()))
    return kind_of(lexer_name(fence.syntax)) if fence else None


def _copied_text(node: LexborNode) -> str:
    for line_break in node.css("br"):
        line_break.replace_with("\n")
    return (node.css_first("code") or node).text().rstrip("\n") + "\n"


def _places_in(fence: Fence, code: str) -> list[Place]:
    """Highlighters may drop blank lines from the top of a block."""

    def blanks(lines: list[str]) -> int:
        return len(list(takewhile(lambda line: not line.strip(), lines)))

    dropped = max(0, blanks(fence.text.split("\n")) - blanks(code.split("\n")))
    return [line.at for line in fence.body[dropped:]] or [fence.opener.at]


def _search(prose: list[Line], start: int, code: str, fallback: Place) -> tuple[list[Place], int]:
    """Place a block that had no fence, such as raw HTML or an indented one, by its text."""
    lines = code.rstrip("\n").split("\n")
    wanted = [(offset, line.strip()) for offset, line in enumerate(lines) if line.strip()]
    for index in range(start, len(prose) - wanted[-1][0]):
        if all(text in prose[index + n] or text in unescape(prose[index + n]) for n, text in wanted):
            return [line.at for line in prose[index : index + len(lines)]], index + len(lines)
    return [fallback], start


def _snippet(
    document: Document, number: int, kind: Kind, code: str, places: list[Place], fence: Fence | None
) -> Snippet:
    marker = fence.marker if fence else None
    options = options_of(marker)
    return Snippet(
        page=document.source.path,
        language=document.source.language,
        label=options.name or f"block-{number}",
        kind=kind,
        code=code,
        places=places,
        options=options,
        marker_at=marker.at if marker else places[0],
        output=fence.output if fence and fence.output and not swallowed_opener(fence.output) else None,
    )


def _link(snippet: Snippet, before: list[Snippet], named: dict[str, Snippet]) -> None:
    def error(message: str, fix: str) -> InputError:
        return InputError(Problem(snippet.marker_at, message, fix))

    wanted = snippet.options.continues
    if snippet.label in named:
        raise error(f"the name '{snippet.label}' is already used on this page", "Give this block its own name=.")
    if wanted and wanted not in named:
        raise error(f"no earlier block is named '{wanted}'", suggest(wanted, named))
    if wanted == "" and not before:
        raise error("there is no earlier block to continue", "Remove 'continue'.")
    if wanted is not None:
        snippet.earlier = named[wanted] if wanted else before[-1]
        if snippet.earlier.options.skip and not snippet.options.skip:
            raise error("this block continues one that is skipped", "Skip this one too, or continue another.")
    named[snippet.label] = snippet


def _stray(marker: Marker) -> Problem:
    return Problem(marker.at, "this marker has no Python block under it", "Put it right above the block's fence.")
