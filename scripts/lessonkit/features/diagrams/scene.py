"""What an SVG paints: each shape and run of text, in order, with its place and inherited style."""

from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from lessonkit.features.diagrams.geometry import Box, Transform, length, numbers, outline

_INHERITED = {"fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width"}
_INHERITED |= {"font-size", "font-weight", "text-anchor", "dominant-baseline"}
_UNPAINTED = {"defs", "title", "desc", "marker", "clipPath", "mask", "symbol"}
# Widths in ems, near enough to those of Arial, in which Mermaid lays labels out.
_WIDTHS = dict.fromkeys("ijl'|", 0.22) | dict.fromkeys("ftI .,:;!/[]í", 0.28) | dict.fromkeys("r-()", 0.33)
_WIDTHS |= dict.fromkeys("cksvxyzç", 0.5) | dict.fromkeys("mMW%", 0.85) | {"w": 0.72}
# How far the middle of a line is below its `y`, in ems.
_MIDDLES = {"hanging": 0.45, "text-before-edge": 0.55, "middle": -0.05, "central": 0}


@dataclass
class Mark:
    element: Element
    style: dict[str, str]
    classes: frozenset[str]
    """Its own and its ancestors'."""
    opacity: float
    points: list[complex]
    text: str = ""
    size: float = 0

    def __post_init__(self) -> None:
        self.box = Box.around(self.points)


def text_width(text: str, size: float) -> float:
    return size * sum(
        _WIDTHS.get(each) or (1 if east_asian_width(each) in "WF" else 0.68 if each.isupper() else 0.556)
        for each in text
    )


def marks_of(root: Element) -> list[Mark]:
    return list(_marks(root, {"fill": "black", "font-size": "16"}, frozenset(), 1, Transform()))


def _marks(
    element: Element, style: dict[str, str], classes: frozenset[str], opacity: float, transform: Transform
) -> Iterator[Mark]:
    if element.tag in _UNPAINTED:
        return
    style = _inherit(style, element)
    classes = classes.union(element.get("class", "").split())
    opacity *= length(element.attrib, "opacity", 1)
    transform = transform.then(element.get("transform", ""))
    if element.tag == "text":
        for run, box in _laid_out(element, style):
            corners, size = [transform(corner) for corner in box.corners], run.size * abs(transform.across)
            yield Mark(run.element, run.style, classes, opacity, corners, run.text, size)
    elif points := outline(element.tag, element.attrib):
        yield Mark(element, style, classes, opacity, [transform(point) for point in points])
    else:
        for child in element:
            yield from _marks(child, style, classes, opacity, transform)


def _inherit(style: dict[str, str], element: Element) -> dict[str, str]:
    own = {name: value for name, value in element.items() if name in _INHERITED and value != "inherit"}
    if size := own.pop("font-size", ""):
        units = {"rem": 16, "em": float(style["font-size"]), "%": float(style["font-size"]) / 100, "pt": 4 / 3}
        scale = next((scale for unit, scale in units.items() if size.endswith(unit)), 1)
        if found := numbers(size):
            own["font-size"] = str(found[0] * scale)
    return style | own


@dataclass
class _Run:
    element: Element
    style: dict[str, str]
    text: str

    def __post_init__(self) -> None:
        self.size = float(self.style["font-size"])
        self.width = text_width(self.text, self.size) * (1.07 if self.style.get("font-weight") == "bold" else 1)


def _runs(element: Element, style: dict[str, str]) -> Iterator[_Run]:
    yield _Run(element, style, (element.text or "") + "".join(child.tail or "" for child in element))
    for child in element:
        if child.tag not in _UNPAINTED:
            yield from _runs(child, _inherit(style, child))


def _laid_out(text: Element, style: dict[str, str]) -> Iterator[tuple[_Run, Box]]:
    lines: list[list[_Run]] = []
    for run in _runs(text, style):
        if not lines or "x" in run.element.attrib:
            lines.append([])
        lines[-1].append(run)
    y = 0.0
    for line in lines:
        anchor = {"middle": 0.5, "end": 1}.get(line[0].style.get("text-anchor", ""), 0)
        x = length(line[0].element.attrib, "x") - anchor * sum(run.width for run in line)
        for run in line:
            unit = run.size if run.element.get("dy", "").endswith("em") else 1
            y = length(run.element.attrib, "y", y) + length(run.element.attrib, "dy") * unit
            middle = y + run.size * _MIDDLES.get(run.style.get("dominant-baseline", ""), -0.35)
            if run.text.strip() and run.size:
                yield run, Box(x, middle - 0.4 * run.size, x + run.width, middle + 0.4 * run.size)
            x += run.width
