"""Gives a drawing its colours for light and dark, each checked against what lies under it."""

from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element

from lessonkit.features.diagrams.colour import BLACK, Colour, least_contrast, parse, standing_out, with_luminance
from lessonkit.features.diagrams.geometry import encloses, length
from lessonkit.features.diagrams.palette import PAGE
from lessonkit.features.diagrams.scene import Mark

_TEXT_CONTRAST, _LINE_CONTRAST, _FAINT_CONTRAST = 4.6, 3.0, 1.3
# A colour this strong may carry a meaning, so dark mode keeps it.
_STRONG_CHROMA = 0.3
_GUIDES = frozenset({"grid", "tick", "radarGraticule", "wardley-grid"})
_DARK_OF = dict(PAGE.values())
_VARIABLES = {pair: f"var(--{name})" for name, pair in PAGE.items()}
_LIGHT_PAPER, _DARK_PAPER = (parse(each) or BLACK for each in PAGE["paper"])

Paints = dict[str, Colour]
"""By attribute: `fill`, `stroke`, both or neither."""
Stacks = set[tuple[int, ...]]
"""At several points of a mark, the numbers of the filled shapes that were painted there before it."""


def paint(root: Element, marks: list[Mark]) -> None:
    under = list(_shapes_under(marks))
    light, dark = (_in_scheme(marks, under, is_dark) for is_dark in (False, True))
    own: dict[tuple[str, str], str] = {}
    for mark, by_day, by_night in zip(marks, light, dark, strict=True):
        for name in by_day:
            pair = str(by_day[name]), str(by_night[name])
            if pair in _VARIABLES or pair[0] == pair[1]:
                mark.element.set(name, _VARIABLES.get(pair, pair[0]))
            else:
                mark.element.set(name, f"var({own.setdefault(pair, f'--c{len(own)}')},{pair[0]})")
    for element in root.iter():
        # Multiplied by dark paper, any colour is black.
        if element.get("style") == "mix-blend-mode:multiply":
            del element.attrib["style"]
    # --dark is empty in dark mode. Otherwise it is unset, which voids these and leaves each fallback.
    root.set("style", "".join(f"{name}:var(--dark) {night};" for (_, night), name in own.items()))


def _shapes_under(marks: list[Mark]) -> Iterator[Stacks]:
    filled: list[tuple[int, Mark]] = []
    for number, mark in enumerate(marks):
        yield {
            tuple(index for index, shape in filled if shape.box.holds(point) and encloses(shape.points, point))
            for point in _samples(mark)
        }
        if "fill" in _given(mark) and not mark.text:
            filled.append((number, mark))


def _samples(mark: Mark) -> list[complex]:
    """A line may cross from one backdrop to another, or run along an edge."""
    points = mark.points
    if mark.text or "fill" in _given(mark) or len(points) < 2:
        return [mark.box.centre]
    found = []
    for share, aside in ((0.2, 0), (0.5, 1j), (0.5, -1j), (0.8, 0)):
        index, part = divmod(share * (len(points) - 1), 1)
        start, end = points[int(index) : int(index) + 2]
        found.append(start + (end - start) * part + aside)
    return found


def _given(mark: Mark) -> Paints:
    names = ("stroke",) if mark.element.tag == "line" else ("fill", "stroke")
    return {name: colour for name in names if (colour := parse(mark.style.get(name, "none"))) and colour.alpha}


def _in_scheme(marks: list[Mark], under: list[Stacks], is_dark: bool) -> list[Paints]:
    paper = _DARK_PAPER if is_dark else _LIGHT_PAPER
    painted: list[Paints] = []

    def backdrop(stack: tuple[int, ...]) -> Colour:
        colour = paper
        for index in stack:
            colour = painted[index]["fill"].over(colour, _opacity(marks[index], "fill"))
        return colour

    for mark, stacks in zip(marks, under, strict=True):
        paints = {name: _darkened(colour) if is_dark else colour for name, colour in _given(mark).items()}
        if "rect" in mark.classes and "fill" in paints:
            paints["fill"] = _wash(paints["fill"], paper)
        painted.append(paints | _mended(mark, paints, frozenset(map(backdrop, stacks))))
    return painted


def _wash(colour: Colour, paper: Colour) -> Colour:
    """Labels straddle the edge of a sequence diagram's `box` or `rect`, so one ink must suit both sides."""
    while colour.contrast(paper) > 1.7:
        colour = colour._replace(alpha=colour.alpha * 0.8)
    return colour


@cache
def _darkened(colour: Colour) -> Colour:
    """Swaps light for dark in such a way that any two colours keep their contrast."""
    if known := parse(_DARK_OF.get(str(colour), "none")):
        return known
    if colour.chroma >= _STRONG_CHROMA:
        return colour
    product = (_LIGHT_PAPER.luminance + 0.05) * (_DARK_PAPER.luminance + 0.05)
    return with_luminance(colour, min(0.85, product / (colour.luminance + 0.05) - 0.05))


def _mended(mark: Mark, paints: Paints, backdrops: frozenset[Colour]) -> Paints:
    """The one paint to change, if the mark would be hard to see."""
    contrasts = {name: least_contrast(colour, backdrops, _opacity(mark, name)) for name, colour in paints.items()}
    if mark.text:
        # Text that only just passes looks disabled, so a change goes further.
        name, seen, least, aim = "fill", contrasts.get("fill", 0), _TEXT_CONTRAST, 9.0
    else:
        name, seen = "stroke" if "stroke" in paints else "fill", max(contrasts.values(), default=0)
        least = aim = _needed_contrast(mark, paints)
    if name not in paints or seen >= least:
        return {}
    return {name: standing_out(paints[name], backdrops, _opacity(mark, name), aim)}


def _needed_contrast(mark: Mark, paints: Paints) -> float:
    if mark.classes & _GUIDES:
        return _FAINT_CONTRAST
    is_arrowhead = mark.element.tag != "rect" and abs(mark.box.corners[2] - mark.box.corners[0]) < 20
    if is_arrowhead or "marker" in mark.classes or "fill" not in paints:
        # A broad line is a band of colour, and is seen as a fill is.
        return _LINE_CONTRAST if length(mark.style, "stroke-width") < 4 else _FAINT_CONTRAST
    if "stroke" in paints:
        return 1.6
    # A pale fill with no border is a background, and is meant to be faint.
    fill = _given(mark)["fill"]
    return 1.6 if fill.contrast(_LIGHT_PAPER, _opacity(mark, "fill")) >= _LINE_CONTRAST else 1


def _opacity(mark: Mark, name: str) -> float:
    return mark.opacity * length(mark.style, f"{name}-opacity", 1)
