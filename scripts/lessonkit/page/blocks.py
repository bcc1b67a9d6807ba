"""Reads blocks of code from a page's final HTML, where only what a reader gets is left."""

import re
from html import unescape
from itertools import takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lessonkit.core.problem import Place
from lessonkit.page.broken import swallowed_opener
from lessonkit.page.fences import Fence
from lessonkit.page.labels import LEXER, WITHHELD
from lessonkit.page.other_tools import is_executed, settings_of
from lessonkit.page.page import Block, Skip
from lessonkit.page.syntax import (
    LOOKALIKE,
    Kind,
    imports_of,
    is_python,
    is_session,
    kind_of,
    lexer_name,
    looks_like_session,
)
from lessonkit.page.trace import Trace

_SYNTAX_CLASS = re.compile(r"(?:^|\s)lang(?:uage)?-(\S+)")
_DIRECTIVE = re.compile(r"[\s#]*::: ?(\S+)")
# What mkdocstrings makes of the code itself. Its older releases give a source listing the class "quote".
_API_LISTINGS = ".doc-signature pre, .doc-object .mkdocstrings-source pre, .doc-contents > details.quote pre"


class BlockReader:
    def __init__(self, trace: Trace, tree: LexborHTMLParser) -> None:
        self.python: set[int] = set()
        """The numbers of the fences that came out as Python."""
        self.skips: list[Skip] = []
        """Code that a plugin shows, and that has no fence for a marker."""
        self.untraced: list[str] = []
        """Python that is nowhere in the page's Markdown."""
        self._trace, self._searched_to = trace, 0
        self._hidden = {node.mem_id for node in tree.css("[hidden] pre, pre[hidden]")}
        self._listings = {node.mem_id for node in tree.css(_API_LISTINGS)}
        self._in_docstrings = {node.mem_id for node in tree.css(".doc-object pre")}

    def read(self, node: LexborNode, fence: Fence | None, part: int | None) -> Block | None:
        """None for one that is hidden, or that a plugin made."""
        if fence and WITHHELD in node.attributes and (imports_of(fence.text) or "print(" in fence.text):
            self.skips.append(Skip(fence.at, f"the site's own formatter draws '{fence.syntax}' blocks"))
            return None
        node = node.css_first(f"[{LEXER}]") or node.css_first("pre") or node
        code = copied_text(node)
        kind = kind_shown(node, fence) if code.strip() else None
        if kind and fence:
            self.python.add(fence.number)
        if node.mem_id in self._hidden or node.mem_id in self._listings:
            return None
        if fence and is_python(fence.syntax) and _is_result(code, fence):
            self.python.add(fence.number)
            return None
        if not fence and node.mem_id in self._in_docstrings:
            if kind or looks_like_session(code):
                self.skips.append(Skip(self._directive(node), "an example in a docstring, which mkdocstrings shows"))
            return None
        if kind and fence and swallowed_opener(fence):
            kind = None
        places = _places_in(fence, code) if fence else self._search(code) if kind or looks_like_session(code) else []
        if places is None:
            # Raw HTML that colours its code no longer has the text.
            if not any("<pre" in line.lower() for line in self._trace.prose):
                self.untraced.append(code)
                return None
            places = [self._trace.start]
        return Block(code, places, Kind.SESSION if kind and is_session(code) else kind, fence, part)

    def _directive(self, node: LexborNode) -> Place:
        """The `:::` line of the object that this node documents."""
        lines = {found[1]: line.at for line in self._trace.prose if (found := _DIRECTIVE.match(line))}
        around = node
        while around.parent:
            around = around.parent
            if name := next((each.id for each in around.iter() if each.id in lines), None):
                return lines[name]
        return next(iter(lines.values()), self._trace.start)

    def _search(self, code: str) -> list[Place] | None:
        """Place a block that had no fence, such as raw HTML or an indented one, by its text."""
        prose, lines = self._trace.prose, code.rstrip("\n").split("\n")
        wanted = [(offset, line.strip()) for offset, line in enumerate(lines) if line.strip()]
        for index in range(self._searched_to, len(prose) - wanted[-1][0]):
            if all(text in prose[index + n] or text in unescape(prose[index + n]) for n, text in wanted):
                self._searched_to = index + len(lines)
                return [line.at for line in prose[index : self._searched_to]]
        return None


def _is_result(code: str, fence: Fence) -> bool:
    """In a real build, markdown-exec has put a block's result in its place."""
    return is_executed(fence) and "source" not in settings_of(fence) and code.strip() != fence.text.strip()


def kind_shown(node: LexborNode, fence: Fence | None) -> Kind | None:
    if fence and lexer_name(fence.syntax) == LOOKALIKE:
        return None
    if lexer := node.attributes.get(LEXER):
        return kind_of(lexer)
    for element in (node.css_first("code"), node, node.parent):
        if element and (syntax := _SYNTAX_CLASS.search(element.attributes.get("class") or "")):
            return kind_of(lexer_name(syntax[1].lower()))
    return kind_of(lexer_name(fence.syntax)) if fence else None


def copied_text(node: LexborNode) -> str:
    for extra in node.css("br, span.linenos"):
        extra.replace_with("\n" if extra.tag == "br" else "")
    return (node.css_first("code") or node).text().rstrip("\n") + "\n"


def _places_in(fence: Fence, code: str) -> list[Place]:
    """Highlighters may drop blank lines from the top of a block."""

    def blanks(lines: list[str]) -> int:
        return len(list(takewhile(lambda line: not line.strip(), lines)))

    dropped = max(0, blanks(fence.text.split("\n")) - blanks(code.split("\n")))
    return fence.places[dropped:] or [fence.at]
