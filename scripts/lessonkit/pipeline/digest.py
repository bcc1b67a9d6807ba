"""What the rest of the site takes from a page: reading time, objectives, text for search and its Markdown."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from lessonkit.features.search.text import searchable_html
from lessonkit.page.page import Page

_WORDS_PER_MINUTE = 180


class Listed(NamedTuple):
    """A question, as scores need it."""

    id: str
    key: str
    options: list[str]
    objective: int
    section: str
    stale: bool
    wording: list[str]


@dataclass
class Digest:
    minutes: int
    objectives: list[str]
    questions: list[Listed]
    exercises: list[str]
    sections: dict[str, str]
    """The titles of those that teach a question, by id."""
    searchable: str
    markdown: str


def digest_of(page: Page, markdown: str) -> Digest:
    tree = LexborHTMLParser(page.html)
    for node in tree.css("[data-pagefind-ignore], .headerlink, .question, .output .label, .snippet-note")[::-1]:
        node.decompose()
    for node in tree.css("pre"):
        node.insert_after(" ")
    assert tree.body
    return Digest(
        minutes=math.ceil(len(tree.body.text().split()) / _WORDS_PER_MINUTE),
        objectives=page.objectives,
        questions=[
            Listed(q.id, q.key, q.option_ids, q.objective, q.section, q.stale, q.wording) for q in page.questions
        ],
        exercises=[exercise.id for exercise in page.exercises],
        sections=_titles(page),
        searchable=searchable_html(page.html),
        markdown=markdown.strip("\n") + "\n",
    )


def _titles(page: Page) -> dict[str, str]:
    taught = {question.section for question in page.questions}
    headings = (
        (each.id, LexborHTMLParser(page.parts[each.part]).css_first(f"h{each.level}"))
        for each in page.sections
        if each.level and each.id in taught
    )
    return {name: heading.text().rstrip("¶").strip() for name, heading in headings if heading}
