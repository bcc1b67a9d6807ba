"""Chooses a diagram's drawings: one for a desktop and, where it helps, another for a phone."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lessonkit.features.diagrams.engine import Drawing, draw
from lessonkit.features.diagrams.geometry import numbers
from lessonkit.features.diagrams.labels import MIN_TEXT_PX, collisions, tidied
from lessonkit.features.diagrams.scene import Mark, marks_of
from lessonkit.features.diagrams.settings import DESKTOP_PX, PHONE_PX, settings

_SIDEWAYS = re.compile(r"^(\s*(?:flowchart|graph|direction)\s+)(?:LR|RL)\b", re.MULTILINE)
_CHARTS = {"gantt", "xychart", "sankey", "venn", "radar", "wardley", "cynefin", "packet", "treemap"}
# These shorten or leave out a label that doesn't fit.
_ABRIDGING = {"packet", "treemap"}


@dataclass
class Layout:
    drawing: Drawing
    width: float
    least_width: int
    """At which its smallest text has the least size allowed."""
    crowding: int
    """Only for comparing drawings of one diagram: less is better."""
    marks: list[Mark]
    is_turned: bool = False


def measured(drawing: Drawing, is_turned: bool = False) -> Layout:
    marks, width = marks_of(drawing.root), numbers(drawing.root.attrib["viewBox"])[2]
    smallest = min((mark.size for mark in marks if mark.text and mark.size), default=16)
    crowding = collisions(marks)
    if drawing.kind in _ABRIDGING:
        crowding -= sum(letter.isalpha() for mark in marks for letter in mark.text)
    return Layout(drawing, width, math.ceil(width * MIN_TEXT_PX / smallest), crowding, marks, is_turned)


def draw_for_desktop(text: str, name: str, config: Mapping[str, Any]) -> Drawing:
    return draw(text, name, settings(config, text, DESKTOP_PX))


def wide_layout(drawing: Drawing, text: str, config: Mapping[str, Any]) -> Layout:
    """A chart too crowded for the column gets its full size, and scrolls."""
    fitted = measured(tidied(drawing))
    if fitted.crowding == 0 or drawing.kind not in _CHARTS:
        return fitted
    full = measured(tidied(draw(text, drawing.name, settings(config, text, None))))
    return full if full.crowding < fitted.crowding else fitted


def narrow_layout(wide: Layout, text: str, config: Mapping[str, Any]) -> Layout | None:
    """None if it would be no narrower, or more crowded."""
    if wide.least_width <= PHONE_PX:
        return None
    text, turns = _SIDEWAYS.subn(r"\1TB", text)
    drawing = draw(text, f"{wide.drawing.name}-narrow", settings(config, text, PHONE_PX), None if turns else PHONE_PX)
    narrow = measured(tidied(drawing), is_turned=turns > 0)
    is_narrower = narrow.least_width <= max(PHONE_PX, 0.85 * wide.least_width)
    return narrow if is_narrower and narrow.crowding <= wide.crowding else None
