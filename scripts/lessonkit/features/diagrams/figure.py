"""A Mermaid fence as HTML whose text is never smaller than 12 px."""

import math
import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from lessonkit.core.problem import Problem
from lessonkit.features.diagrams.engine import DiagramError, Drawing, draw
from lessonkit.page.page import Diagram, Page
from lessonkit.page.syntax import is_misspelt

MIN_TEXT_PX = 12
_PHONE_COLUMN_PX, _NARROWEST_COLUMN_PX = 340, 240
# The widths at which diagrams/style.css swaps a narrow drawing for a wide one.
_SWAP_WIDTHS = (400, 500, 600, 700, 760)

_LIVE = re.compile(r"^\s*%%\s*live\s*$", re.MULTILINE | re.IGNORECASE)
_SIDEWAYS = re.compile(r"^(\s*(?:flowchart|graph|direction)\s+)(?:LR|RL)\b", re.MULTILINE)
_FONT_SIZE = re.compile(r'(?:font-size="|--mermaid-fontSize,)([\d.]+)(?:px|")')


def is_live(diagram: Diagram) -> bool:
    return _LIVE.search(diagram.fence.text) is not None


def draw_diagrams(page: Page, config: Mapping[str, Any], default_title: str | None) -> None:
    """Note each diagram's structure, or why it has none. Given a title, also put its figure in the page."""
    for diagram in page.diagrams:
        try:
            drawing = draw(diagram.fence.text, f"diagram-{diagram.fence.number}", config)
            diagram.structure = _structure(drawing)
            if default_title is not None:
                page.parts[diagram.part] = _figure(diagram, drawing, config, default_title)
        except DiagramError as error:
            at, line = diagram.fence.line(error.line)
            message = f"the diagram can't be drawn: {error}"
            diagram.structure = Problem(at, message, "Correct the Mermaid syntax.", line.strip())
            page.problems.append(diagram.structure)


def misspelt_diagrams(page: Page) -> Iterator[Problem]:
    for fence in (block.fence for block in page.blocks):
        if fence and is_misspelt(fence.syntax, "mermaid"):
            message = f"unknown language '{fence.syntax}', so the diagram is not drawn"
            yield Problem(fence.at, message, "Did you mean 'mermaid'?")


def _figure(diagram: Diagram, drawing: Drawing, config: Mapping[str, Any], default_title: str) -> str:
    fence, name = diagram.fence, drawing.name
    least = _least_width(drawing)
    # mermaid2 finds a live diagram by this class, and adds the library to its page.
    html = f'<div class="mermaid">{escape(fence.text)}</div>' if is_live(diagram) else _inline(drawing, default_title)
    views = _view(html, least)
    if least > _PHONE_COLUMN_PX and not is_live(diagram):
        text, turned = _SIDEWAYS.subn(r"\1TB", fence.text)
        narrow = draw(text, f"{name}-narrow", config, None if turned else _PHONE_COLUMN_PX)
        if _least_width(narrow) < 0.85 * least:
            swap = next((width for width in _SWAP_WIDTHS if width >= least), None)
            wide, least = _view(html, least, f"wide from-{swap}") if swap else "", _least_width(narrow)
            views = wide + _view(_inline(narrow, default_title), least, "narrow")
    # What may scroll must be reachable by keyboard.
    scrolls = ' tabindex="0"' if least > _NARROWEST_COLUMN_PX else ""
    return f'<div class="diagram" data-pagefind-ignore{scrolls}>{views}</div>'


def _view(html: str, least_width: int, classes: str = "") -> str:
    return f'<div class="{classes}" style="min-width:{least_width}px">{html}</div>'


def _structure(drawing: Drawing) -> list[str]:
    """A diagram's kind, and its boxes and arrows, without their labels."""
    kind = re.findall(r'aria-roledescription="([^"]*)"', drawing.svg)[:1]
    parts = re.findall(r'data-ast="([^"]*)"', drawing.svg)
    # Elsewhere, as in a pie chart, a part is named by its label.
    named = kind[0] in ("flowchart", "sequence", "stateDiagram", "class", "er") if kind else False
    return kind + sorted(part.replace("&gt;", ">") if named else part.partition(":")[0] for part in parts)


def _least_width(drawing: Drawing) -> int:
    smallest = min((float(size) for size in _FONT_SIZE.findall(drawing.svg) if float(size)), default=16)
    return math.ceil(drawing.width * MIN_TEXT_PX / smallest)


def _inline(drawing: Drawing, default_title: str) -> str:
    name = drawing.name
    start, _, rest = drawing.svg.partition(">")
    if "aria-describedby" not in start:
        labels = (re.sub(r"<[^>]+>", " ", text) for text in re.findall(r"<text\b[^>]*>(.*?)</text>", rest))
        start += f' aria-describedby="{name}-desc"'
        rest = f'<desc id="{name}-desc">{"; ".join(" ".join(label.split()) for label in labels)}</desc>{rest}'
    if "aria-labelledby" not in start:
        start += f' aria-labelledby="{name}-title"'
        rest = f'<title id="{name}-title">{escape(default_title)}</title>{rest}'
    start = re.sub(r"max-width:[\d.]+px", f"max-width:{max(drawing.width, _least_width(drawing))}px", start, count=1)
    # mermaid2 reparses any page that spells its name, slowly. A browser reads this spelling the same.
    return f"{start}>{rest}".replace("mermaid", "merm&#97;id")
