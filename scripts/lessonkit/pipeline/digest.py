"""What the rest of the site takes from a page: reading time, objectives, text for search and its Markdown."""

import math
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from lessonkit.features.search.text import searchable_html
from lessonkit.page.page import Page

_WORDS_PER_MINUTE = 180


@dataclass
class Digest:
    minutes: int
    objectives: list[str]
    questions: list[tuple[str, str, int]]
    """The id, answer key and objective of each."""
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
        questions=[(question.id, question.key, question.objective) for question in page.questions],
        searchable=searchable_html(page.html),
        markdown=markdown.strip("\n") + "\n",
    )
