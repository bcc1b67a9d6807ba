"""Ties a translated question to its original: which option stands for which, and whether its key still holds."""

import re
from collections.abc import Collection, Iterable, Iterator

from lessonkit.features.translations.freshness import Translation
from lessonkit.page.page import Page, Question

_MARKER = re.compile(r"<!--+\s*question\b.*?\bid=[\"“']?([\w-]+)", re.IGNORECASE)
_OPTION = re.compile(r"[-*+] \[[ xX]?\]")


def paired_options(
    translation: Translation, accepting: Collection[str], original: Page, page: Page
) -> dict[str, dict[str, str]]:
    """For the stamps: by question, the original's option for each translated one."""
    originals, paired = {question.id: question for question in original.questions}, {}
    for section, question in _questions(translation, page):
        known = translation.options.get(question.id, {})
        if question.id in originals and (section in accepting or section not in translation.stale):
            paired[question.id] = _pair(question, originals[question.id], known)
        elif known:
            paired[question.id] = known
    return paired


def _pair(question: Question, original: Question, known: dict[str, str]) -> dict[str, str]:
    """Two options that are as they were stay paired, wherever they now stand. The rest pair in order."""
    rights = {option.id: option.right for option in original.options}
    pairs = {each.id: known[each.id] for each in question.options if known.get(each.id) in rights}
    own = [each.id for each in question.options if each.id not in pairs]
    free = [name for name in rights if name not in pairs.values()]
    return pairs | dict(zip(own, free, strict=True)) if len(own) == len(free) else pairs


def tie_questions(translation: Translation, original: Page | None, page: Page) -> None:
    """Sets each question's `shared_ids` and `stale`. A build of some pages alone may lack the original."""
    changed = _changed_questions(translation)
    originals = {question.id: question for question in original.questions} if original else {}
    for section, question in _questions(translation, page):
        question.stale = question.id in changed
        if question.stale or not (theirs := originals.get(question.id)):
            continue
        pairs = translation.options.get(question.id)
        if pairs is None:
            # Never accepted, or before stamps held options: only their order ties them.
            question.stale = question.key != theirs.key
            pairs = _pair(question, theirs, {}) if section in translation.accepted else {}
        rights = {option.id: option.right for option in theirs.options}
        question.shared_ids = [pairs.get(option.id, option.id) for option in question.options]
        question.stale |= question.key.count("1") != theirs.key.count("1") or any(
            rights.get(name, option.right) != option.right
            for name, option in zip(question.shared_ids, question.options, strict=True)
        )


def _questions(translation: Translation, page: Page) -> Iterator[tuple[str, Question]]:
    """Each with the name of the section that it is accepted with."""
    current = ""
    for name, section in zip(translation.names_in(page), page.sections, strict=True):
        current = name or current
        yield from ((current, question) for question in section.questions)


def _changed_questions(translation: Translation) -> set[str]:
    """One that moved to another section as it was has not changed."""
    names = dict.fromkeys([*translation.stale, *(translation.accepted.keys() - translation.original_sections.keys())])
    versions = [translation.passages(name) for name in names]
    before, now = (_words_by_question(each[side] for each in versions) for side in (0, 1))
    return {name for name, words in before.items() if now.get(name) != words}


def _words_by_question(sections: Iterable[list[str]]) -> dict[str, list[str]]:
    """From after each marker to the end of its last option."""
    found: dict[str, list[str]] = {}
    for passages in sections:
        words: list[str] = []
        pending: list[str] = []
        for passage in passages:
            if marker := _MARKER.match(passage):
                words = found[marker[1]] = []
                pending = passage.partition("-->")[2].split()
            elif passage.startswith("<!--") and "exercise" in passage.partition("-->")[0]:
                words = []
            else:
                pending += passage.split()
                if _OPTION.match(passage):
                    words += pending
                    pending = []
    return found
