import re

import pytest

from lessonkit.core.problem import Place
from lessonkit.core.vendored import THEME
from lessonkit.features.diagrams.colour import parse
from lessonkit.features.diagrams.geometry import Transform, encloses, outline
from lessonkit.features.diagrams.layout import draw_for_desktop, narrow_layout, wide_layout
from lessonkit.features.diagrams.markup import undrawn_html
from lessonkit.features.diagrams.paint import paint
from lessonkit.features.diagrams.palette import PAGE
from lessonkit.features.diagrams.scene import marks_of
from lessonkit.page.fences import Fence


def laid_out(text, **config):
    return wide_layout(draw_for_desktop(text, "d", config), text, config)


@pytest.mark.parametrize("text", ["#639", "#663399", "RebeccaPurple", "rgb(102, 51, 153)", "hsl(270deg 50% 40%)"])
def test_each_spelling_of_a_colour_is_read(text):
    assert str(parse(text)) == "#663399"


@pytest.mark.parametrize("text", ["none", "url(#a)", "currentColor", "#12", "rgb(1)", ""])
def test_what_is_not_a_plain_colour_is_left_alone(text):
    assert parse(text) is None


def test_the_palette_is_the_themes():
    css = (THEME / "assets/theme.css").read_text("utf-8")
    for name, pair in PAGE.items():
        assert set(pair) <= {str(parse(each)) for each in re.findall(rf"--{name}: (#\w+)", css)}, name


def test_a_slice_of_a_pie_holds_only_its_own_points():
    points = outline("path", {"d": "M0,-10A10,10,0,1,1,-10,0L0,0Z"})
    assert [encloses(points, each) for each in (6 - 6j, 6 + 6j, -6 + 6j, -6 - 6j, 9 + 9j)] == [True] * 3 + [False] * 2


def test_transforms_apply_from_the_right():
    assert Transform().then("translate(10,0) rotate(90) scale(2)")(1) == pytest.approx(10 + 2j)


def test_an_authors_fill_is_kept_by_day_and_a_strong_one_by_night_too():
    root = laid_out("flowchart TB\n a --> b\n style a fill:#cfc\n style b fill:#f00").drawing.root
    paint(root, marks_of(root))
    assert [each.get("fill") for each in root.iter("rect")] == ["var(--c0,#ccffcc)", "#ff0000"]


def test_a_sites_own_size_wins():
    assert laid_out("xychart-beta\n bar [1, 2]", xyChart={"width": 500}).width == pytest.approx(500, abs=5)


@pytest.mark.parametrize(
    "text",
    [
        "xychart-beta\n x-axis [Preparation, Installation, Configuration, Verification, Publication]\n bar [1, 2]",
        'packet-beta\n 0: "URG"\n 1: "ACK"\n 2-31: "Window"',
    ],
)
def test_a_chart_too_crowded_for_a_phone_is_not_squeezed(text):
    assert narrow_layout(laid_out(text), text, {}) is None


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ('flowchart TB\n a["<span class=x>a</span>"]\n b["<code>b</code> <hr>"]', [2, 3]),
        ("sequenceDiagram\n A->>B: <small>hi</small>", [2]),
        ('flowchart TB\n a["<b>a</b><br>List<T> <table> #lt;small#gt; #lt;b#gt;"]', []),
        ("classDiagram\n class A {\n <<table>>\n }", []),
        ("flowchart TB\n %% <small>\n a", []),
    ],
)
def test_only_html_that_shows_as_text_is_reported(body, lines):
    places = [Place("page.md", number) for number in range(1, 9)]
    fence = Fence(1, places[0], places[-1], "```mermaid", "mermaid", body, places, None)
    assert [each.at.line for each in undrawn_html(fence, draw_for_desktop(body, "d", {}))] == lines
