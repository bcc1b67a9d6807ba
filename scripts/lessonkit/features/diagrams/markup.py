"""Finds HTML that a label would show as text."""

import re
from collections.abc import Iterator

from lessonkit.core.problem import Problem
from lessonkit.features.diagrams.engine import Drawing
from lessonkit.page.fences import Fence

_PAIRED = (
    "a|abbr|b|big|blockquote|center|cite|code|del|div|em|font|h[1-6]|i|ins|kbd|li|mark|ol|p|pre|q|s|samp|small|span|"
    "strike|strong|sub|sup|table|tt|u|ul|var"
)
# `List<T>`, `List<Table>` and `<<table>>` are not HTML, so most tags count only when closed or given attributes.
_TAG = re.compile(rf"(?<!<)<(?:(br|hr|img|small)(?=[\s/>])|({_PAIRED})(?=\s+[\w-]+=|>[\s\S]*</\2>))", re.IGNORECASE)
_NOT_A_LABEL = re.compile(r"\s*(?:%%|accTitle|accDescr)")
_FIX = "Remove the tag. To show it as text, write #lt; for its <."


def undrawn_html(fence: Fence, drawing: Drawing) -> Iterator[Problem]:
    shown = " ".join(part for text in drawing.root.iter("text") for part in text.itertext()).lower()
    reported = set()
    for tag in _TAG.finditer(fence.text):
        name = (tag[1] or tag[2]).lower()
        at, line = fence.line(fence.text.count("\n", 0, tag.start()) + 1)
        escaped = len(re.findall(rf"[#&](?:lt|#?60);{name}\b", fence.text, re.IGNORECASE))
        if len(re.findall(rf"<{name}\b", shown)) > escaped and at not in reported and not _NOT_A_LABEL.match(line):
            reported.add(at)
            yield Problem(at, f"Mermaid can't draw <{name}> here, and would show it as text", _FIX, line.strip())
