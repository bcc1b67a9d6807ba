"""Markdown that reaches a reader as text: a link that didn't become one, or a fence that opens nothing."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from lessonkit.core.problem import Problem
from lessonkit.page.fences import FENCE
from lessonkit.page.trace import Trace, without_code

_TEXT = r"(?<![\w\])])\[((?:[^\[\]\n]|\n(?!\n))*)\]"
_REFERENCE = re.compile(rf"{_TEXT}\[([^\[\]\n]*)\]")
_ADDRESS = r"(?:https?://|official:|[^\s()]*\.md\b)[^\s)]*"
# An address after a link's text: with its brackets as they should be, with a slip between them, or with one missing.
_INLINE = re.compile(
    rf"\]\([^\s)]+\)?|\](?:\w|[^\w\n]{{1,5}})\({_ADDRESS}|\]{_ADDRESS}\)|\[[^\[\]\n(]{{1,200}}\({_ADDRESS}\)"
)
_SPACES = re.compile(r"[ \t]+")
_SEAM = re.compile(r"\]\[|[\[\]].*[()]")


def unrendered_links(tree: LexborHTMLParser, trace: Trace) -> Iterator[Problem]:
    # An author who escapes a bracket means it as text.
    candidates = (
        (line.at, _SPACES.sub(" ", without_code(line).replace("\\]", "")))
        for line in trace.prose
        if "[" in line or "]" in line
    )
    lines = [(at, text) for at, text in candidates if _SEAM.search(text)]
    if not lines:
        return
    shown = _shown_text(tree)
    for found in _REFERENCE.finditer(shown):
        # Its text may hold formatting, but its name is as written. With no letter, as in [0][1], it is an index.
        places = [at for at, text in lines if found[0] in text] or [
            at for at, text in lines if f"][{found[2]}]" in text
        ]
        if re.search(r"[^\W\d]|`", found[0]):
            fix = "Define it with a line '[name]: address', or put the brackets in `code`."
            message = f"the link {' '.join(found[0].split())} is an undefined reference"
            yield from (Problem(at, message, fix) for at in places or [trace.start])
    unrendered = set(_INLINE.findall(shown))
    fix = "Write it as [text](address), with nothing between the two and every bracket in place."
    for at, text in lines:
        for link in unrendered.intersection(_INLINE.findall(text)):
            yield Problem(at, f"the link {'…' * (link[0] == ']')}{link} shows as text", fix)


def stray_fence(tree: LexborHTMLParser, trace: Trace) -> Problem | None:
    fences = [
        (line.at, found["ticks"]) for line in trace.prose if (found := FENCE.match(line)) and "`" not in found["header"]
    ]
    shown = _shown_text(tree) if fences else ""
    for at, ticks in fences:
        if re.search(rf"(?m)^\s*{ticks}", shown):
            return Problem(
                at, f"this fence opens or closes no block, so it shows as {ticks}", "Remove it, or add its partner."
            )
    return None


def _shown_text(tree: LexborHTMLParser) -> str:
    """The page's prose. Code and images, which may be a link's text, leave a trace with no brackets."""
    tree = tree.clone()
    for node in tree.css("pre, script, style, svg, nav, .mermaid, .arithmatex")[::-1]:
        node.replace_with("\n\n")
    for node in tree.css("code, samp, img")[::-1]:
        node.replace_with("`{}`".format(re.sub(r"[\[\]`\n]", " ", node.text() or "…")))
    return _SPACES.sub(" ", tree.body.text()) if tree.body else ""
