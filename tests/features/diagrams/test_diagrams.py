import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from sites import block


def diagram(text):
    return block(text, language="mermaid")


def built(course, markdown):
    course.write("docs/page.pt.md", f"# Page\n\n{markdown}")
    course.build()
    return LexborHTMLParser(course.read("site/page/index.html"))


def test_a_plain_fence_becomes_labelled_svg_and_no_library_is_shipped(course):
    page = built(course, diagram('flowchart TB\n A["<script>alert(1)</script>"] --> B[mermaid]') * 2)
    first, second = page.css(".diagram svg")
    assert first.css_first(f"#{first.attributes['aria-labelledby']}").text() == "Diagrama"
    assert first.css_first(f"#{first.attributes['aria-describedby']}").text().endswith("; mermaid")
    assert first.id != second.id
    assert not page.css(".diagram script")
    assert "assets/mermaid.min.js" not in course.files("site")


def test_the_configuration_is_mermaid2s(course):
    course.edit("mkdocs.yml", "minNodeWidth: 0", "minNodeWidth: 222")
    page = built(course, diagram("flowchart TB\n A"))
    assert float(page.css_first(".node rect").attributes["width"]) >= 222


@pytest.mark.parametrize(
    ("markdown", "place"),
    [
        (diagram("flowchart LR\n A --> B\n B -- --> C"), "docs/page.pt.md:6"),
        ('=== "Tab"\n\n    ```mermaid\n    %% live\n    flowchart LR\n    A[ --> C\n    ```', "docs/page.pt.md:8"),
        (diagram("flowchat LR"), "docs/page.pt.md:4"),
        (diagram('--8<-- "chart.mmd"'), "chart.mmd:2"),
    ],
)
def test_a_syntax_error_fails_the_build_and_the_check_at_its_line(course, markdown, place):
    course.write("chart.mmd", "flowchart LR\n B -- --> C\n")
    course.write("docs/page.pt.md", f"# Page\n\n{markdown}")
    assert f"{place}: the diagram can't be drawn" in course.run("mkdocs", "build").stderr
    assert course.files("site") == {}
    assert course.only_problem("lessons").startswith(place)


def test_a_diagram_in_a_comment_is_left_alone(course):
    assert not built(course, f"<!--\n{diagram('nonsense')}-->").css(".diagram")
    assert course.problems("lessons") == []


def test_html_that_would_show_as_text_is_reported_at_its_line(course):
    course.write("docs/page.pt.md", "# Page\n\n" + diagram('flowchart TB\n A\n B["b <small>c</small>"]'))
    assert "docs/page.pt.md:6: Mermaid can't draw <small>" in course.run("mkdocs", "build").stderr
    assert "Remove the tag" in course.only_problem("lessons")


def test_a_drawing_needs_no_recent_css_and_has_no_class_that_material_claims(course):
    page = built(course, diagram("flowchart TB\n A --> B\n style A fill:#cfc"))
    assert not page.css(".mermaid")
    assert not re.search(r"color-mix|light-dark|\(from ", page.css_first(".diagram").html)
