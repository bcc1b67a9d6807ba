"""Keeps a drawing's labels clear of each other, of arrows and of its edges."""

import math
from itertools import combinations, pairwise
from xml.etree.ElementTree import Element, SubElement

from lessonkit.features.diagrams.engine import Drawing
from lessonkit.features.diagrams.geometry import Box, length, numbers
from lessonkit.features.diagrams.scene import Mark, marks_of

MIN_TEXT_PX = 12
_GAP = 6
_UNMEASURED = {"image", "use", "svg", "foreignObject"}
# In these, small text has no box to outgrow. Any other drawing is enlarged whole.
_LOOSE_LABELS = {"gantt", "packet", "venn", "wardley"}


def tidied(drawing: Drawing) -> Drawing:
    root = drawing.root
    if drawing.kind in _LOOSE_LABELS:
        for mark in marks_of(root):
            if mark.text and mark.size < MIN_TEXT_PX:
                mark.element.set("font-size", str(MIN_TEXT_PX))
    # A Sankey chart paints its bands over its labels.
    for group in root.findall("g[@class='node-labels']"):
        root.remove(group)
        root.append(group)
    marks = marks_of(root)
    parents = {child: parent for parent in root.iter() for child in parent}
    dropped = _thin_dates(marks, parents)
    _clear_titles(root, marks, parents)
    _stagger_shares(marks)
    _fit_view(root, [mark for mark in marks if mark.element not in dropped])
    return drawing


def collisions(marks: list[Mark]) -> int:
    """How many pairs of level labels lie on each other."""
    level = [mark for mark in marks if mark.text and abs((mark.points[1] - mark.points[0]).imag) < 1]
    # The runs of one line touch, but two labels need a space between them.
    return sum(
        first.box.overlaps(second.box, 2 if first.element.tag == second.element.tag == "text" else -2)
        for first, second in combinations(level, 2)
    )


def _thin_dates(marks: list[Mark], parents: dict[Element, Element]) -> set[Element]:
    """A Gantt chart labels every tick, whatever its width. Keep every second, or third, or as many as fit."""
    dropped: set[Element] = set()
    dates = [mark for mark in marks if mark.text and {"grid", "tick"} <= mark.classes]
    for top in {date.box.top for date in dates}:
        axis = [date for date in dates if date.box.top == top]
        step = 1
        while any(first.box.overlaps(second.box, _GAP) for first, second in pairwise(axis[::step])):
            step += 1
        dropped |= {date.element for index, date in enumerate(axis) if index % step}
    for element in dropped:
        parents[element].remove(element)
    return dropped


def _stagger_shares(marks: list[Mark]) -> None:
    """The labels of thin slices take turns along the pie's radius."""
    placed: list[Box] = []
    for mark in (each for each in marks if each.text and "slice" in each.classes):
        spoke = complex(length(mark.element.attrib, "x"), length(mark.element.attrib, "y"))
        for shift in (spoke * share for share in (0, 0.2, -0.25, -0.5)):
            box = Box.around([point + shift for point in mark.points])
            if not any(box.overlaps(other, 2) for other in placed):
                break
        placed.append(box)
        mark.element.attrib |= {"x": f"{(spoke + shift).real:.1f}", "y": f"{(spoke + shift).imag:.1f}"}


def _clear_titles(root: Element, marks: list[Mark], parents: dict[Element, Element]) -> None:
    """Slide a group's title from under an arrow. Where there is no room, the arrow passes behind it."""
    arrows = [mark for mark in marks if "edgePaths" in mark.classes]
    for title in [each for each in root.iter("text") if "cluster-label" in each.get("class", "").split()]:
        runs = [mark for mark in marks if mark.element in title.iter()]
        frame = next((mark for mark in marks if mark.element is parents[title].find("rect")), None)
        if not runs or not frame or "transform" in title.attrib:
            continue
        box = Box.around([point for run in runs for point in run.points])
        box = Box(box.left - _GAP, box.top - 2, box.right + _GAP, box.bottom + 2)
        crossings = [x for arrow in arrows for x in _crossings(arrow, box)]
        room = int(min(box.left - frame.box.left, frame.box.right - box.right))
        shifts = sorted(range(-room, room + 1), key=abs) or [0]
        shift = next((by for by in shifts if not any(box.left < x - by < box.right for x in crossings)), None)
        if shift:
            title.set("transform", f"translate({shift})")
        elif shift is None:
            # The frame tells how far its group has been moved.
            moved = frame.points[0] - complex(length(frame.element.attrib, "x"), length(frame.element.attrib, "y"))
            place = {"x": box.left, "y": box.top, "width": box.right - box.left, "height": box.bottom - box.top}
            SubElement(root, "rect", {name: f"{value:.1f}" for name, value in place.items()}, fill=frame.style["fill"])
            parents[title].remove(title)
            SubElement(root, "g", runs[0].style, transform=f"translate({moved.real:g},{moved.imag:g})").append(title)


def _crossings(arrow: Mark, row: Box) -> list[float]:
    """Where an arrow is, from left to right, while it is at the height of this box."""
    found: list[float] = []
    for start, end in pairwise(arrow.points):
        if min(start.imag, end.imag) < row.bottom and max(start.imag, end.imag) > row.top:
            steps = math.ceil(abs(end - start) / 4) or 1
            points = (start + (end - start) * step / steps for step in range(steps + 1))
            found += [point.real for point in points if row.top < point.imag < row.bottom]
    return found


def _fit_view(root: Element, marks: list[Mark]) -> None:
    """Drop the empty sides, which would make a drawing scroll, and take in any label that is outside."""
    left, top, width, height = numbers(root.attrib["viewBox"])
    view = Box(left, top, left + width, top + height)
    if marks and not any(each.tag in _UNMEASURED for each in root.iterfind(".//*")):
        used = Box.around([corner for mark in marks for corner in mark.box.corners])
        view = view._replace(left=max(view.left, used.left - 12), right=min(view.right, used.right + 12))
    outside = [point for mark in marks if mark.text for point in mark.points if not view.holds(point)]
    box = Box.around([*view.corners, *(point + margin for point in outside for margin in (4 + 4j, -4 - 4j))])
    root.set("viewBox", f"{box.left:.1f} {box.top:.1f} {box.right - box.left:.1f} {box.bottom - box.top:.1f}")
