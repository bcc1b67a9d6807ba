"""Checks on a page's questions that go beyond their syntax."""

from collections import Counter
from collections.abc import Iterator

from lessonkit.core.problem import Problem, suggest
from lessonkit.page.page import Option, Page, Question

# With fewer questions, a pattern is as likely to be chance.
_MIN_QUESTIONS = 4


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
    yield from _guessable(page.questions)


def _guessable(questions: list[Question]) -> Iterator[Problem]:
    def length(option: Option) -> int:
        return len(" ".join(option.text).strip())

    def longest_are_right(question: Question) -> bool:
        wrong = [length(option) for option in question.options if not option.right]
        return min(length(option) for option in question.options if option.right) > max(wrong, default=0)

    def is_usual(count: int, among: list[Question]) -> bool:
        """More than half, and clearly more than chance, which matters when there are two options."""
        chance = sum(1 / len(question.options) for question in among)
        return len(among) >= _MIN_QUESTIONS and count > max(len(among) / 2, 1.5 * chance)

    at = questions[0].at
    longest = [question.id for question in questions if longest_are_right(question)]
    if is_usual(len(longest), questions):
        message = (
            f"the quiz can be guessed: the right option is the longest in {len(longest)} of {len(questions)} questions"
        )
        yield Problem(at, message, "Shorten the right options, or lengthen the wrong ones.", ", ".join(longest))
    single = [question for question in questions if question.key.count("1") == 1]
    for position, count in Counter(question.key.index("1") for question in single).most_common(1):
        if is_usual(count, single):
            message = f"the quiz can be guessed: option {position + 1} is right in {count} of {len(single)} questions"
            yield Problem(at, message, "Put the right option in different places.")
