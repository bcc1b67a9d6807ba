"""Reads blocks of code from a page's final HTML, where only what a reader gets is left."""

import re
from html import unescape
from itertools import takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lessonkit.core.problem import Place
from lessonkit.page.broken import swallowed_opener
from lessonkit.page.fences import Fence
from lessonkit.page.labels import LEXER
from lessonkit.page.page import Block
from lessonkit.page.syntax import LOOKALIKE, Kind, is_session, kind_of, lexer_name, looks_like_session
from lessonkit.page.trace import Trace

_SYNTAX_CLASS = re.compile(r"(?:^|\s)lang(?:uage)?-(\S+)")


class BlockReader:
    def __init__(self, trace: Trace, tree: LexborHTMLParser) -> None:
        self.python: set[int] = set()
        """The numbers of the fences that came out as Python."""
        self._trace, self._searched_to = trace, 0
        self._hidden = {node.mem_id for node in tree.css("[hidden] pre, pre[hidden]")}

    def read(self, node: LexborNode, fence: Fence | None, part: int | None) -> Block | None:
        """None for one that is hidden."""
        node = node.css_first(f"[{LEXER}]") or node.css_first("pre") or node
        code = _copied_text(node)
        kind = _kind(node, fence) if code.strip() else None
        if kind and fence:
            self.python.add(fence.number)
        if node.mem_id in self._hidden:
            return None
        if kind and fence and swallowed_opener(fence):
            kind = None
        places = _places_in(fence, code) if fence else self._search(code) if kind or looks_like_session(code) else []
        return Block(code, places, Kind.SESSION if kind and is_session(code) else kind, fence, part)

    def _search(self, code: str) -> list[Place]:
        """Place a block that had no fence, such as raw HTML or an indented one, by its text."""
        prose, lines = self._trace.prose, code.rstrip("\n").split("\n")
        wanted = [(offset, line.strip()) for offset, line in enumerate(lines) if line.strip()]
        for index in range(self._searched_to, len(prose) - wanted[-1][0]):
            if all(text in prose[index + n] or text in unescape(prose[index + n]) for n, text in wanted):
                self._searched_to = index + len(lines)
                return [line.at for line in prose[index : self._searched_to]]
        return [self._trace.start]


def _kind(node: LexborNode, fence: Fence | None) -> Kind | None:
    if fence and lexer_name(fence.syntax) == LOOKALIKE:
        return None
    if lexer := node.attributes.get(LEXER):
        return kind_of(lexer)
    for element in (node.css_first("code"), node, node.parent):
        if element and (syntax := _SYNTAX_CLASS.search(element.attributes.get("class") or "")):
            return kind_of(lexer_name(syntax[1].lower()))
    return kind_of(lexer_name(fence.syntax)) if fence else None


def _copied_text(node: LexborNode) -> str:
    for extra in node.css("br, span.linenos"):
        extra.replace_with("\n" if extra.tag == "br" else "")
    return (node.css_first("code") or node).text().rstrip("\n") + "\n"


def _places_in(fence: Fence, code: str) -> list[Place]:
    """Highlighters may drop blank lines from the top of a block."""

    def blanks(lines: list[str]) -> int:
        return len(list(takewhile(lambda line: not line.strip(), lines)))

    dropped = max(0, blanks(fence.text.split("\n")) - blanks(code.split("\n")))
    return fence.places[dropped:] or [fence.at]
