"""What lets a reader pick the right option without knowing the subject."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from lessonkit.core.problem import Problem, Severity
from lessonkit.page.page import Option, Page, Question


class _Scope(NamedTuple):
    name: str
    fewest: int
    """With fewer questions, a pattern is as likely to be chance."""
    share: float
    """That of the questions in which a pattern may hold."""


_PAGE, _COURSE = _Scope("the quiz", 4, 0.5), _Scope("the course's questions", 20, 0.4)
_UNSEEN = re.compile(r"\]\([^)]*\)|[`*\[]")
# Shorter words are mostly grammar.
_TELLING_WORD = re.compile(r"\w{6,}")


def patterns(pages: Collection[Page], whole_course: bool) -> Iterator[Problem]:
    by_language: dict[str, list[Question]] = defaultdict(list)
    reported = set()
    for page in pages:
        by_language[page.source.language] += page.questions
        for pattern, problem in _patterns(page.questions, _PAGE):
            reported.add((page.source.language, pattern))
            yield problem
    for language, questions in by_language.items() if whole_course else ():
        # Mending a page may well mend the course.
        yield from (each for pattern, each in _patterns(questions, _COURSE) if (language, pattern) not in reported)


def _patterns(questions: list[Question], scope: _Scope) -> Iterator[tuple[str, Problem]]:
    def is_usual(count: int, among: list[Question]) -> bool:
        """Also clearly more than chance, which matters when there are two options."""
        chance = sum(1 / len(question.options) for question in among)
        return len(among) >= scope.fewest and count > max(scope.share * len(among), 1.5 * chance)

    def problem(pattern: str, matching: list[Question], among: list[Question], fix: str) -> Problem:
        message = f"{scope.name} can be guessed: {pattern} in {len(matching)} of {len(among)} questions"
        return Problem(among[0].at, message, fix, ", ".join(question.id for question in matching))

    single = [question for question in questions if question.key.count("1") == 1]
    for name, sign, fix in (
        ("longest", 1, "Shorten the right options, or lengthen the wrong ones."),
        ("shortest", -1, "Lengthen the right options, or shorten the wrong ones."),
    ):
        for among in (single, questions):
            matching = [question for question in among if _rights_stand_out(question, sign)]
            if is_usual(len(matching), among):
                yield name, problem(f"the right option is the {name}", matching, among, fix)
                break
    for position, count in Counter(question.key.index("1") for question in single).most_common(1):
        if is_usual(count, single):
            matching, fix = (
                [q for q in single if q.options[position].right],
                "Put the right option in different places.",
            )
            yield "position", problem(f"option {position + 1} is right", matching, single, fix)


def _rights_stand_out(question: Question, sign: int) -> bool:
    rights, wrongs = ([sign * len(_text(each)) for each in side] for side in _sides(question))
    return bool(wrongs) and min(rights) > max(wrongs)


def giveaways(page: Page, strings: Mapping[str, str]) -> Iterator[Problem]:
    """These are matters of judgement, so they are only advice."""
    if not page.questions:
        return
    words = (re.escape(word.strip()) for word in strings["advice.absolute_words"].split(",") if word.strip())
    absolute = re.compile(rf"(?<!\w)(?:{'|'.join(words) or '(?!)'})(?!\w)", re.IGNORECASE)
    for question in page.questions:
        rights, wrongs = (" ".join(map(_text, side)).casefold() for side in _sides(question))
        if (found := absolute.findall(wrongs)) and not absolute.search(rights):
            message = f"in question '{question.id}', only wrong options have an absolute word: {_listed(found)}"
            fix = "Readers learn to rule such options out. Make the claim without it."
            yield Problem(question.at, message, fix, severity=Severity.ADVICE)
        asked = set(_TELLING_WORD.findall(_UNSEEN.sub("", " ".join(question.stem)).casefold()))
        echoed = asked.intersection(_TELLING_WORD.findall(rights))
        if len(echoed) > 1 and wrongs and asked.isdisjoint(_TELLING_WORD.findall(wrongs)):
            message = f"in question '{question.id}', only the right option echoes the question: {_listed(echoed)}"
            fix = "Reword it, or use those words in a wrong option too."
            yield Problem(question.at, message, fix, severity=Severity.ADVICE)


def _sides(question: Question) -> tuple[list[Option], list[Option]]:
    return [each for each in question.options if each.right], [each for each in question.options if not each.right]


def _text(option: Option) -> str:
    return " ".join(_UNSEEN.sub("", " ".join(option.text)).split())


def _listed(words: Collection[str]) -> str:
    return ", ".join(f"'{word}'" for word in sorted(set(words)))
