"""What holds for every lesson of the course, in every language."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from sites import ROOT, pages_of

LANGUAGES = ["pt", "en", "es"]
# Words that would give a second name to a term of the glossary.
SYNONYMS = {
    "pt": r"\b(?:laço agêntico|subagents?|ganchos?|guardrails?|bifurca\w+|solicitaç(?:ão|ões) à API)\b",
    "en": r"\b(?:sub-agents?|hand-offs?|guard rails?|briefings?)\b",
    "es": r"\b(?:loop|deploy|handoffs?|gates?|ganchos?|guardrails?|briefings?|bifurca\w+)\b",
}


@pytest.fixture(scope="module")
def pages():
    return pages_of(ROOT, str(ROOT / "docs/dominio-1"))


@pytest.fixture(params=LANGUAGES)
def lessons(pages, request):
    found = [page for page in pages if page.source.language == request.param and page.objectives]
    assert len(found) == 7
    return found


def test_each_has_the_form_of_a_lesson(lessons):
    for page in lessons:
        assert {"try-this", "traps", "summary", "official-docs", "questions"} <= set(page.ids), page.source
        assert len(LexborHTMLParser(page.html).css(".summary > li")) == 5, page.source
        assert (len(page.diagrams) >= 1, len(page.exercises) >= 2, len(page.questions) >= 11) == (True,) * 3
        assert {each.objective for each in page.questions} == set(range(1, len(page.objectives) + 1)), page.source
        assert any(re.match(r"\.\./[\w-]+/index\.md", link.written) for link in page.links), page.source
    assert sum(len(page.questions) for page in lessons) >= 80


@pytest.mark.parametrize("longest", [True, False])
def test_picking_by_length_scores_at_most_40_percent(lessons, longest):
    def wins(question):
        # A tie goes to the guesser.
        order = sorted(question.options, key=lambda each: (len(" ".join(each.text)) * (-1) ** longest, not each.right))
        return all(each.right for each in order[: question.key.count("1")])

    assert [page.source.path for page in lessons if sum(map(wins, page.questions)) > 0.4 * len(page.questions)] == []


def test_a_term_has_one_name(lessons):
    for page in lessons:
        tree = LexborHTMLParser(page.html)
        # Italics give a term in another language.
        tree.strip_tags(["pre", "code", "em"])
        assert re.findall(SYNONYMS[page.source.language], tree.text(), re.IGNORECASE) == [], page.source


def test_the_glossaries_agree_on_each_term(pages):
    def terms(page):
        rows = LexborHTMLParser(page.html).css("tbody tr")
        own = page.source.language
        return [{each.attributes.get("lang", own): each.text() for each in row.css("strong, [lang]")} for row in rows]

    pt, en, es = (terms(page) for page in pages if "glossario" in page.source.path)
    assert pt == en == es
    assert {len(row) for row in pt} == {3}
