"""Checks on a page's questions that go beyond their syntax."""

from collections.abc import Iterator

from lessonkit.core.problem import Problem, suggest
from lessonkit.page.page import Page


def check_questions(page: Page) -> Iterator[Problem]:
    if not page.questions:
        return
    objectives = len(page.objectives)
    ids = set(page.ids)
    for question in page.questions:
        if question.objective > objectives:
            message = (
                f"question '{question.id}' is about objective {question.objective}, but the page lists {objectives}"
            )
            fix = f"Use a number up to {objectives}." if objectives else "List them under a heading with {#objectives}."
            yield Problem(question.at, message, fix)
        if question.section and question.section not in ids:
            message = f"question '{question.id}' points to '{question.section}', which is no section of this page"
            yield Problem(question.at, message, suggest(question.section, ids))
