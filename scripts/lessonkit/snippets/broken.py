"""Blocks that the author meant as Python, and that no reader sees as Python."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache

from lessonkit.problem import Place, Problem
from lessonkit.source.document import FENCE_INDEX, Document
from lessonkit.source.fences import FENCE, Fence, closes, kind_of, language_of, lexer_name
from lessonkit.source.lines import Line

_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
# A fence, also after text such as a bullet. Inline code, which has its closing ticks on the line, is not one.
_OPENER = re.compile(r"(?P<before>[^`~]*)(?P<ticks>`{3,}|~{3,})(?P<header>[^`]*)$")
_CODEHILITE = re.compile(r"(?: {4,}|\t+)(?::::|#!)([\w+-]+)")
# Real languages that Pygments doesn't know, a letter or two away from "python".
_NOT_TYPOS = {"jython", "rpython", "mpython", "ipython", "pyston", "typhon", "pyon", "pylon", "pyconf"}


@cache
def _is_python(language: str) -> bool:
    return kind_of(lexer_name(language)) is not None


@cache
def _means_python(language: str) -> bool:
    if lexer_name(language) or language in _NOT_TYPOS:
        return _is_python(language)
    return (
        re.match(r"(python|py)[\d.]*([-_]?(repl|console|shell|session))?$", language) is not None
        or any(sorted(language) == sorted(name) for name in ("python", "pycon"))
        or any(SequenceMatcher(None, language, name).ratio() > 0.8 for name in ("python", "python3", "pycon"))
    )


def swallowed_opener(fence: Fence) -> Line | None:
    """The start of a Python block that ended up inside this one, because this one was never closed."""
    outer = FENCE.match(fence.opener)
    assert outer
    for line in fence.body:
        inner = FENCE.match(line)
        same_fence = inner and inner.group("indent", "ticks") == outer.group("indent", "ticks")
        if same_fence and (_means_python(language_of(line)) or _is_python(fence.language)):
            return line
    return None


def broken_blocks(document: Document, shown: set[int]) -> list[Problem]:
    """`shown` holds the stash index of each fence that did come out as Python."""
    trace = document.trace
    comments = "\n".join(_COMMENT.findall(document.html)) if "<!--" in document.html else ""
    includes = list(_empty_includes(document, comments))
    problems = [*includes, *_unrendered_openers(trace.prose, comments), *_codehilite_headers(document)]
    for fence in trace.fences:
        at, language = fence.opener.at, fence.language
        if _is_commented_out(fence, document, comments):
            continue
        if inner := swallowed_opener(fence):
            message = f"this fence is never closed, so the block at line {inner.at.line} is part of it"
            problems.append(Problem(at, message, "Close it. To show a fence, put it inside a longer one."))
        elif fence.stash in shown or not _means_python(language) or not fence.text.strip():
            continue
        elif not document.shows(fence):
            fix = "Remove the indent, or enable the extension for its container. To show a fence, use a longer one."
            problems.append(Problem(at, "this fence is indented with no container, so it shows as text", fix))
        elif not _is_python(language):
            fix = f"Did you mean '{'pycon' if fence.text.lstrip().startswith('>>>') else 'python'}'?"
            problems.append(Problem(at, f"unknown language '{language}', so the block shows as plain text", fix))
    return problems


def _is_commented_out(fence: Fence, document: Document, comments: str) -> bool:
    return not document.shows(fence) and f'{FENCE_INDEX}="{fence.stash}"' in comments


def _unrendered_openers(prose: list[Line], comments: str) -> Iterator[Problem]:
    squeezed = "".join(comments.split())
    for index, line in enumerate(prose):
        opener = ("```" in line or "~~~" in line) and _OPENER.match(line)
        if not opener or not _means_python(language_of(line)):
            continue
        if squeezed and "".join("".join(prose[index : index + 2]).split()) in squeezed:
            continue
        if fence := FENCE.match(line):
            yield Problem(line.at, *_why_unrendered(fence, prose[index + 1 :]))
        elif len(opener["header"].split()) == 1 or "=" in opener["header"]:
            fix = "Put the fence on a line of its own, indented four spaces if it is in a list."
            yield Problem(line.at, "this fence shares its line with a list marker or text, so it is no block", fix)


def _why_unrendered(opener: re.Match[str], rest: list[Line]) -> tuple[str, str]:
    following = next((line for line in rest if FENCE.match(line)), None)
    header = opener["header"].strip()
    if following is None or not closes(following, opener):
        return "this fence is never closed", f"End the block with {opener['ticks']}, indented like its start."
    if not re.fullmatch(r"[\w#.+-]+", header):
        fix = 'Keep the language and options such as title="…". Options for the check go in a marker.'
        return f"the site's Markdown doesn't accept the fence header '{header}', so this is no block", fix
    return (
        "this is no block: it is not indented as its fence is, or an earlier fence is never closed",
        "Indent each line like the fence, and close earlier ones. In a list or quote, enable pymdownx.superfences.",
    )


def _codehilite_headers(document: Document) -> Iterator[Problem]:
    for line in document.trace.prose:
        header = _CODEHILITE.match(line)
        if header and _is_python(header[1].lower()):
            blocks = (node.text().lstrip() for node in document.tree.css("pre"))
            if any(text.startswith(line.strip()) for text in blocks):
                message = f"'{line.strip()}' needs the codehilite extension, so this block shows as plain text"
                yield Problem(line.at, message, "Use a ```python fence.")


def _empty_includes(document: Document, comments: str) -> Iterator[Problem]:
    def fence_around(at: Place) -> Fence | None:
        fences = document.trace.fences
        return next((fence for fence in fences if fence.opener.at < at < fence.closer.at), None)

    for include in document.trace.empty_includes:
        fence = next(filter(None, map(fence_around, reversed(include.chain))), None)
        if fence and _is_commented_out(fence, document, comments):
            continue
        # Outside a fence, a missing file may be Markdown that holds Python.
        if _means_python(fence.language) if fence else include.missing:
            yield include.problem
