"""What the rest of the site takes from a page: reading time, objectives, text for search and its Markdown."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from lessonkit.core.problem import InputError
from lessonkit.features.links.official import LINK, OfficialLinks
from lessonkit.features.quiz.objectives import objectives_of
from lessonkit.features.quiz.question import Question
from lessonkit.page.trace import Trace

_WORDS_PER_MINUTE = 180


@dataclass
class Digest:
    minutes: int
    objectives: list[str]
    questions: list[tuple[str, str, int]]
    """The id, answer key and objective of each."""
    searchable: str
    markdown: str


def digest_of(html: str, trace: Trace, questions: list[Question], official: OfficialLinks) -> Digest:
    tree = LexborHTMLParser(html)
    objectives = objectives_of(tree)
    for node in tree.css("[data-pagefind-ignore], .headerlink, .question, .output .label, .snippet-note")[::-1]:
        node.decompose()
    # Colours split a line of code into many elements, which would only slow the indexer.
    for node in tree.css("pre"):
        node.replace_with(f" {node.text()} ")
    assert tree.body
    return Digest(
        minutes=math.ceil(len(tree.body.text().split()) / _WORDS_PER_MINUTE),
        objectives=objectives,
        questions=[(question.id, question.key, question.objective) for question in questions],
        searchable=tree.body.html or "",
        markdown=_plain_markdown(trace, official),
    )


def _plain_markdown(trace: Trace, official: OfficialLinks) -> str:
    """The page with its includes in place, real addresses and no markers."""

    def resolve(link: re.Match[str]) -> str:
        with suppress(InputError):
            return official.resolve(link[0], trace)
        return link[0]

    markers = {fence.marker.at for fence in trace.fences if fence.marker}
    lines = (line for line in trace.lines if not (line.at in markers and "-->" in line))
    return LINK.sub(resolve, "\n".join(lines)).strip("\n") + "\n"
