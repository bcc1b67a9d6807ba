"""SVG's transforms and shapes as plain points. A point is a complex number, x + yj."""

import cmath
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

_NUMBER = re.compile(r"[-+]?(?:\d*\.\d+|\d+)(?:e[-+]?\d+)?")
_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
_STEPS = [step / 12 for step in range(1, 13)]


def numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def length(attributes: Mapping[str, str], name: str, default: float = 0) -> float:
    return float(found[0]) if name in attributes and (found := _NUMBER.search(attributes[name])) else default


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Sequence[complex]) -> "Box":
        across, down = [point.real for point in points], [point.imag for point in points]
        return cls(min(across), min(down), max(across), max(down))

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def corners(self) -> list[complex]:
        left, top, right, bottom = self
        return [complex(left, top), complex(right, top), complex(right, bottom), complex(left, bottom)]

    def holds(self, point: complex) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def overlaps(self, other: "Box", gap: float = 0) -> bool:
        beside = self.left >= other.right + gap or other.left >= self.right + gap
        return not beside and self.top < other.bottom and other.top < self.bottom


class Transform(NamedTuple):
    """Where the two unit vectors and the origin go."""

    across: complex = 1
    down: complex = 1j
    origin: complex = 0

    def __call__(self, point: complex) -> complex:
        return self.origin + self.across * point.real + self.down * point.imag

    def then(self, attribute: str) -> "Transform":
        """With a child's `transform` attribute."""
        if not attribute:
            return self
        result = self
        for name, arguments in re.findall(r"(\w+)\(([^)]*)\)", attribute):
            step = _step(name, numbers(arguments))
            across, down = (result(unit) - result.origin for unit in step[:2])
            result = Transform(across, down, result(step.origin))
        return result


def _step(name: str, values: list[float]) -> Transform:
    match name, values:
        case "translate", [_, *_]:
            return Transform(origin=complex(*values[:2]))
        case "scale", [across, *_]:
            return Transform(across, values[-1] * 1j)
        case "rotate", [angle, *centre]:
            turn = cmath.rect(1, math.radians(angle))
            return Transform(turn, turn * 1j, complex(*centre[:2]) * (1 - turn))
        case "matrix", [_, _, _, _, _, _]:
            return Transform(*_points(values))
    return Transform()


def encloses(points: Sequence[complex], point: complex) -> bool:
    crossings = sum(
        point.real < start.real + (point.imag - start.imag) * (end - start).real / (end - start).imag
        for start, end in pairwise([*points, points[0]])
        if (start.imag > point.imag) != (end.imag > point.imag)
    )
    return crossings % 2 == 1


def outline(tag: str, attributes: Mapping[str, str]) -> list[complex]:
    """Empty for an element that is not a shape."""

    def point(x: str, y: str) -> complex:
        return complex(length(attributes, x), length(attributes, y))

    match tag:
        case "rect":
            return Box.around([point("x", "y"), point("x", "y") + point("width", "height")]).corners
        case "line":
            return [point("x1", "y1"), point("x2", "y2")]
        case "circle" | "ellipse":
            radii = point("r", "r") if tag == "circle" else point("rx", "ry")
            stretch = Transform(radii.real, radii.imag * 1j, point("cx", "cy"))
            return [stretch(cmath.rect(1, math.tau * step / 24)) for step in range(24)]
        case "polygon" | "polyline":
            return _points(numbers(attributes.get("points", "")))
        case "path":
            return _kept_path(attributes.get("d", "")).copy()
    return []


def _points(values: Sequence[float]) -> list[complex]:
    return [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]


# A drawing is measured several times, and drawings share their arrowheads.
@lru_cache(maxsize=1024)
def _kept_path(data: str) -> list[complex]:
    return list(_path(data))


def _path(data: str) -> Iterator[complex]:
    here = start = 0j
    for letter, arguments in re.findall(r"([MLHVCSQTAZmlhvcsqtaz])([-+\d.,e\s]*)", data):
        command, values = letter.upper(), numbers(arguments)
        if command == "Z":
            yield (here := start)
            continue
        count = _ARGUMENTS[command]
        for index in range(0, len(values) - count + 1, count):
            *_, here = points = _segment(command, values[index : index + count], here, here if letter.islower() else 0)
            if command == "M" and index == 0:
                start = here
            yield from points


def _segment(command: str, values: list[float], here: complex, origin: complex) -> list[complex]:
    if command == "H":
        return [complex(origin.real + values[0], here.imag)]
    if command == "V":
        return [complex(here.real, origin.imag + values[0])]
    if command == "A":
        return _arc(here, origin + complex(*values[5:]), *values[:5])
    points = [origin + point for point in _points(values)]
    return points if len(points) == 1 else [_bezier([here, *points], step) for step in _STEPS]


def _bezier(points: list[complex], step: float) -> complex:
    while len(points) > 1:
        points = [start + (end - start) * step for start, end in pairwise(points)]
    return points[0]


def _arc(start: complex, end: complex, *shape: float) -> list[complex]:
    across, down, tilt, large, clockwise = shape
    if start == end or not across or not down:
        return [end]
    # Worked out on the unit circle, then stretched back.
    turn = cmath.rect(1, math.radians(tilt))
    half = (end - start) / 2 / turn
    half = complex(half.real / across, half.imag / down)
    centre = half / abs(half) * 1j * math.sqrt(max(0, 1 - abs(half) ** 2)) * (1 if large != clockwise else -1)
    sweep = cmath.phase((half - centre) / (-half - centre)) % math.tau - (0 if clockwise else math.tau)
    stretch = Transform(across * turn, down * turn * 1j, (start + end) / 2)
    return [stretch(centre - (half + centre) * cmath.rect(1, sweep * step)) for step in _STEPS]
