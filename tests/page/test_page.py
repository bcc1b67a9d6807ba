import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from lessonkit.page.page import Page
from lessonkit.pipeline.reading import Detail
from sites import ROOT, block, pages_of

PAGE = """---
title: a
---
# Title

<!--
=== "A"
## Gone
-->

Underlined
----------

=== "A"

    [one](index.md) and `[one](index.md)`

=== "B"

--8<-- "part.md"

<!-- question: id=a -->
Why [this][ref]?

- [x] a
    > a
- [ ] b
    > b

[ref]: https://example.org/a(b)?c=1&d=2
"""


@pytest.fixture
def page(course):
    course.write("part.md", "## Included\n\n" + block("a = 1") + block("graph TB\nA --> B", language="mermaid"))
    course.write("docs/a.pt.md", PAGE)
    return pages_of(course.root, "docs/a.pt.md", detail=Detail.LESSON)[0]


def test_each_part_is_at_its_source_line(page):
    assert [(each.id, str(each.at)) for each in page.sections[1:]] == [
        ("title", "docs/a.pt.md:4"),
        ("underlined", "docs/a.pt.md:11"),
        ("included", "part.md:1"),
    ]
    assert [(tab.at.line, tab.empty) for tab in page.sections[2].tab_sets[0]] == [(14, False), (18, True)]
    assert [[at.line for at in link.places] for link in page.links] == [[16], [30]]
    assert [str(each.places[0]) for each in page.blocks] == ["part.md:4"]
    assert [(str(each.fence.at), each.structure[0]) for each in page.diagrams] == [("part.md:7", "flowchart")]
    assert [each.at.line for each in page.questions] == [22]
    assert {Path(file).name for file in page.inputs} == {"a.pt.md", "part.md"}
    assert "lessonkit" not in page.html


def test_a_page_is_plain_data(page):
    assert TypeAdapter(Page).validate_json(json.dumps(asdict(page))) == page


@pytest.mark.parametrize("root", [ROOT, Path(__file__).with_name("fence-cases")])
def test_colours_change_nothing_but_the_html(root):
    def without_html(detail):
        return [replace(page, parts=[]) for page in pages_of(root, detail=detail)]

    assert without_html(Detail.LESSON) == without_html(Detail.PUBLISHED)


@pytest.mark.parametrize("style", ["table", "inline", "pymdownx-inline"])
def test_line_numbers_are_not_code(site, style):
    site.append("mkdocs.yml", f"  - pymdownx.highlight: {{linenums: true, linenums_style: {style}}}\n")
    site.write("docs/index.md", block("a = 1\nb = 2"))
    [page] = pages_of(site.root, detail=Detail.PUBLISHED)
    assert [(each.kind, each.code) for each in page.blocks] == [("program", "a = 1\nb = 2\n")]


def test_what_is_run_is_what_gets_a_run_button(course):
    course.edit("mkdocs.yml", "- pymdownx.highlight", "- pymdownx.highlight: {default_lang: python}")
    course.write("docs/a.pt.md", block("a = 1", language="") + f"<div hidden markdown>\n\n{block('b = 1')}</div>\n")
    course.build()
    assert course.read("site/a/index.html").count("data-run=") == 1
    assert course.check("snippets", "--page", "docs/a.pt.md")["snippets"]["passed"] == 1
