"""Blocks that the author meant as Python, and that no reader sees as Python."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser

from lessonkit.core.problem import Place, Problem
from lessonkit.page.fences import FENCE, Fence, closes, syntax_of
from lessonkit.page.labels import FENCE_NUMBER
from lessonkit.page.lines import Line
from lessonkit.page.syntax import is_misspelt, is_python, is_session, means_python
from lessonkit.page.trace import Trace

_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
# A fence, also after text such as a bullet. Inline code, which has its closing ticks on the line, is not one.
_OPENER = re.compile(r"(?P<before>[^`~]*)(?P<ticks>`{3,}|~{3,})(?P<header>[^`]*)$")
_FALSE_TICKS = re.compile(r"[ \t>]*(``|'''|\u00b4{3})(python3?|py|pycon)\s*$", re.IGNORECASE)
_CODEHILITE = re.compile(r"(?: {4,}|\t+)(?::::|#!)([\w+-]+)")
_INCLUDE = re.compile(r"\s*-+8<-+(\s+[\"'].*)?$")
_OUTPUT_WORDS = {"out", "stdout", "saida", "saída", "salida"}
_HEADER_FIX = 'Keep only the language, and with pymdownx.superfences options such as title="…".'


def _matters(syntax: str) -> bool:
    return syntax == "output" or means_python(syntax)


def swallowed_opener(fence: Fence) -> Place | None:
    """The start of another block inside this one, which shows that this one was never closed."""
    if "```" not in fence.text and "~~~" not in fence.text:
        return None
    outer = FENCE.match(fence.opener)
    assert outer
    inner = [
        (at, found)
        for at, line in zip(fence.places, fence.text.split("\n"), strict=True)
        if (found := FENCE.match(line))
    ]
    unclosed = any(found.group("indent", "ticks") == ("", outer["ticks"]) for _, found in inner)
    if unclosed and (_matters(fence.syntax) or any(_matters(syntax_of(found.string)) for _, found in inner)):
        return inner[0][0]
    return None


class BrokenBlocks:
    def __init__(self, trace: Trace, html: str, tree: LexborHTMLParser, python: set[int], skipped: set[int]) -> None:
        """Both sets hold fences' numbers: those that did come out as Python, and the others marked as skipped."""
        self._trace, self._tree, self._python, self._skipped = trace, tree, python, skipped
        self._comments = "\n".join(_COMMENT.findall(html))
        self._shown = {int(node.attributes[FENCE_NUMBER] or 0) for node in tree.css(f"[{FENCE_NUMBER}]")}
        self._commented_out = set(map(int, re.findall(rf'{FENCE_NUMBER}="(\d+)"', self._comments))) - self._shown

    def problems(self) -> list[Problem]:
        trace = self._trace
        used = self._python | self._skipped
        unused = [fence.marker for fence in trace.fences if fence.marker and fence.number not in used]
        fix = "Put it right above the block's fence."
        return [
            *self._empty_includes(),
            *_unrendered_openers(trace.prose, self._comments),
            *self._codehilite_headers(),
            *self._unchecked_outputs(),
            *filter(None, (self._fault_of(each) for each in trace.fences if each.number not in self._commented_out)),
            *(
                Problem(each.at, "this marker has no Python block under it", fix)
                for each in trace.stray_markers + unused
            ),
        ]

    def _fault_of(self, fence: Fence) -> Problem | None:
        at, syntax = fence.at, fence.syntax
        if inner := swallowed_opener(fence):
            # What looks like an opening fence may be the end of a block whose start the site refused.
            refused = [line for line in self._trace.prose if line.at < at and FENCE.match(line) and syntax_of(line)]
            if refused and not syntax:
                return Problem(
                    refused[-1].at, f"this is no block, which breaks the one at line {inner.line}", _HEADER_FIX
                )
            message = f"this fence is never closed, so the block at line {inner.line} is part of it"
            return Problem(at, message, "Close it. To show a fence, put it inside a longer one.")
        if fence.number in self._python:
            lines = zip(fence.places, fence.text.split("\n"), strict=False)
            unexpanded = next((at for at, line in lines if _INCLUDE.match(line)), None)
            return unexpanded and Problem(unexpanded, "this include is shown as text", "Enable pymdownx.snippets.")
        if not means_python(syntax) or not fence.text.strip() or fence.number in self._skipped:
            return None
        if fence.number not in self._shown:
            fix = "Remove the indent, or fix its container: check the line that opens it, its quotes and its extension."
            return Problem(at, "this fence is indented with no container, so it shows as text", fix)
        written = fence.opener.lstrip(" \t>`~").strip() if is_python(syntax) else syntax
        fix = f"Did you mean '{'pycon' if is_session(fence.text) else 'python'}'?"
        return Problem(at, f"unknown language '{written}', so the block shows as plain text", fix)

    def _unchecked_outputs(self) -> Iterator[Problem]:
        trace = self._trace
        for fence in trace.fences:
            if fence.number in self._shown and (is_misspelt(fence.syntax, "output") or fence.syntax in _OUTPUT_WORDS):
                message = f"unknown language '{fence.syntax}', so this output is not checked"
                yield Problem(fence.at, message, "Did you mean 'output'?")
        # An unclosed output block runs on to the start of a plain one, whose end is then left over.
        outputs = [fence for fence in trace.fences if fence.syntax == "output" and "" in fence.text.split("\n")]
        leftovers = (line for line in trace.prose if (found := FENCE.match(line)) and not found["header"].strip())
        if outputs and (leftover := next((line for line in leftovers if line.at > outputs[0].end), None)):
            yield Problem(
                leftover.at, "this fence has no partner, so an output block above may be unclosed", "Close it."
            )

    def _codehilite_headers(self) -> Iterator[Problem]:
        for line in self._trace.prose:
            header = _CODEHILITE.match(line)
            if header and is_python(header[1].lower()):
                blocks = (node.text().lstrip() for node in self._tree.css("pre"))
                if any(text.startswith(line.strip()) for text in blocks):
                    message = f"'{line.strip()}' needs the codehilite extension, so this block shows as plain text"
                    yield Problem(line.at, message, "Use a ```python fence.")

    def _empty_includes(self) -> Iterator[Problem]:
        for include in self._trace.empty_includes:
            around = (each for at in include.chain[::-1] for each in self._trace.fences if each.at < at < each.end)
            fence = next(around, None)
            # Outside a fence, a missing file may be Markdown that holds Python.
            if (means_python(fence.syntax) and fence.number not in self._commented_out) if fence else include.missing:
                yield include.problem


def _unrendered_openers(prose: list[Line], comments: str) -> Iterator[Problem]:
    squeezed = "".join(comments.split())
    for index, line in enumerate(prose):
        opener = ("```" in line or "~~~" in line) and _OPENER.match(line)
        if not (_matters(syntax_of(line)) if opener else _FALSE_TICKS.match(line)):
            continue
        if squeezed and "".join("".join(prose[index : index + 2]).split()) in squeezed:
            continue
        if not opener:
            yield Problem(line.at, "this is no fence", "Start and end the block with three backticks: ```")
        elif fence := FENCE.match(line):
            yield Problem(line.at, *_why_unrendered(fence, prose[index + 1 :]))
        elif "".join(prose[index + 1 : index + 2]).strip() and re.fullmatch(r"\s*\S+(\s+\w+=.*)?\s*", opener["header"]):
            fix = "Put the fence on a line of its own, indented four spaces if it is in a list."
            yield Problem(line.at, "this fence shares its line with a list marker or text, so it is no block", fix)


def _why_unrendered(opener: re.Match[str], rest: list[Line]) -> tuple[str, str]:
    following = next((line for line in rest if FENCE.match(line)), None)
    header = opener["header"].strip()
    if following is None or not closes(following, opener):
        return "this fence is never closed", f"End the block with {opener['ticks']}, indented like its start."
    if not re.fullmatch(r"[\w#.+-]+", header):
        return f"the site's Markdown doesn't accept the fence header '{header}', so this is no block", _HEADER_FIX
    return (
        "this is no block: it is not indented as its fence is, or an earlier fence is never closed",
        "Indent each line like the fence, and close earlier ones. In a list or quote, enable pymdownx.superfences.",
    )
