"""Attributes that follow a page's parts through Markdown, to tell where each ends up. No reader gets them."""

import re

FENCE_NUMBER, LEXER, WRITTEN, ORIGIN = (f"data-lessonkit-{name}" for name in ("fence", "lexer", "written", "origin"))
WITHHELD = "data-lessonkit-withheld"
"""On a custom fence whose formatter a check did not call."""

_END = "<wbr data-lessonkit-end>"
_LABEL = re.compile(r' data-lessonkit-(?:fence|lexer|written|origin|withheld)="[^"]*"')
_PART = re.compile(rf'(<\w+ {FENCE_NUMBER}="\d+".*?{_END}|<h[1-6] [^>]*{ORIGIN}="\d+".*?</h[1-6]>\n?)', re.DOTALL)
_NAME = re.compile(rf'({FENCE_NUMBER}|{ORIGIN})="(\d+)"')


def label_fence(html: str, number: int) -> str:
    labelled, count = re.subn(r"\A\s*<\w+", rf'\g<0> {FENCE_NUMBER}="{number}"', html)
    return labelled + _END * count


def unlabelled_parts(html: str) -> tuple[list[str], dict[tuple[str, int], int]]:
    """The HTML cut around its fences and headings, and the index of each of those by its label."""
    parts = _PART.split(html)
    names = ((_NAME.search(parts[index]), index) for index in range(1, len(parts), 2))
    indexes = {(name[1], int(name[2])): index for name, index in names if name}
    return [_LABEL.sub("", part).replace(_END, "") for part in parts], indexes
