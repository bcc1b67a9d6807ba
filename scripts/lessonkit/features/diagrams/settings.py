"""Mermaid's configuration for a column of a given width. Whatever the site or the diagram sets wins."""

import re
from collections.abc import Mapping
from typing import Any

from lessonkit.features.diagrams.palette import THEME_VARIABLES
from lessonkit.features.diagrams.scene import text_width

PHONE_PX, DESKTOP_PX = 340, 680

_SECTION = re.compile(r"^\s*section\s+(.*\S)", re.MULTILINE)
_ON_A_PHONE = {
    "pie": {"legendPosition": "bottom"},
    "sequence": {"width": 90, "actorMargin": 24, "diagramMarginX": 8},
    "quadrantChart": {"chartWidth": PHONE_PX, "chartHeight": 380, "titleFontSize": 16},
    "xyChart": {"xAxis": {"labelFontSize": 12}, "yAxis": {"labelFontSize": 12}},
    "treemap": {"nodeHeight": 70},
    "kanban": {"sectionWidth": 140},
    "journey": {"leftMargin": 80, "diagramMarginX": 20, "taskMargin": 20},
}


def settings(site: Mapping[str, Any], text: str, width: int | None) -> dict[str, Any]:
    """With no width, charts have Mermaid's own sizes."""
    ours = {"theme": "base", "themeVariables": THEME_VARIABLES, "gantt": _gantt(text, width)}
    sizes = _merged(_charts(width), _ON_A_PHONE if width == PHONE_PX else {}) if width else {}
    # Mermaid's own variables need relative colours, which older browsers paint black.
    return _merged(_merged(ours | sizes, site), {"output": {"cssVariables": False}})


def _gantt(text: str, width: int | None) -> dict[str, Any]:
    titles = [line for title in _SECTION.findall(text) for line in re.split(r"<br\s*/?>", title)]
    left = round(max((text_width(title, 12) for title in titles), default=10)) + 20
    size = {"useWidth": max(width, left + 220)} if width else {}
    return {"leftPadding": left, "rightPadding": 40, "fontSize": 12, "sectionFontSize": 12, **size}


def _charts(width: int) -> dict[str, Any]:
    height = max(340, width * 2 // 3)
    return {
        "xyChart": {"width": width - 2, "height": height},
        "sankey": {"width": width, "height": height},
        "venn": {"width": width, "height": width * 2 // 3},
        "radar": {"width": min(width - 140, 440), "height": min(width - 140, 440)},
        "wardley-beta": {"width": width, "height": height + 60, "labelFontSize": 12},
        "cynefin": {"width": max(width * 11 // 12, 480) - 40, "height": 460, "padding": 20},
        "packet": {"bitWidth": width // 32, "paddingX": 3},
        # It has 10 px text, so it is drawn smaller than the column and then enlarged.
        "treemap": {"nodeWidth": width // 12, "nodeHeight": 50, "diagramPadding": 4},
    }


def _merged(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    both = {name for name in over if isinstance(base.get(name), Mapping) and isinstance(over[name], Mapping)}
    return {**base, **over, **{name: _merged(base[name], over[name]) for name in both}}
