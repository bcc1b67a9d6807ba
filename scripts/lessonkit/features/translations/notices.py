"""Notices for readers of an outdated or untranslated page."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from lessonkit.core.course import Course, Source
from lessonkit.features.translations.fingerprints import TOP
from lessonkit.features.translations.freshness import State, Translation
from lessonkit.features.translations.questions import tie_questions
from lessonkit.page.page import Page, Question

_EDITABLE = re.compile(
    r'data-id="[^"]*" data-key="\d*" data-options="[^"]*"|<p class="question-hint" id="[^"]*"|<div id="q-[^"]*"'
)


class Original(NamedTuple):
    source: Source
    address: str
    """From the translation."""
    page: Page | None


def add_notices(page: Page, course: Course, language: str, original: Original) -> str:
    """Put a notice on each stale heading and question, for a reader of `language`. Gives those for the whole page."""
    strings = course.strings.of(language)

    def notice(kind: str, anchor: str = "") -> str:
        link = f'<a href="{escape(original.address + anchor)}">{escape(strings["notice.original"])}</a>'
        return (
            f'<p class="notice" lang="{language}" data-pagefind-ignore>{escape(strings[f"notice.{kind}"])} {link}</p>'
        )

    if page.source.language != language:
        return notice("untranslated")
    translation = Translation(course, original.source, page.source)
    if page.questions:
        # The original may have renamed or deleted it.
        anchors = {each.id: f"#q-{each.id}" for each in original.page.questions} if original.page else {}
        _mark_questions(page, translation, original.page, lambda each: notice("question", anchors.get(each.id, "")))
    if not translation.accepted:
        return notice("unreviewed")
    stale = translation.stale
    for name, section in zip(translation.names_in(page), page.sections, strict=True):
        if name in stale and name != TOP:
            page.parts[section.part] += notice("outdated", f"#{section.id}" * (stale[name] is not State.REMOVED))
    missing = (notice("incomplete", f"#{name}") for name, state in stale.items() if state is State.MISSING)
    return notice("outdated") * (TOP in stale) + "".join(missing)


def _mark_questions(
    page: Page, translation: Translation, original: Page | None, notice: Callable[[Question], str]
) -> None:
    written = [question.attributes for question in page.questions]
    tie_questions(translation, original, page)
    edits = {}
    for attributes, question in zip(written, page.questions, strict=True):
        edits[attributes] = question.attributes + " data-stale" * question.stale
        if question.stale:
            hint, answers = f'<p class="question-hint" id="q-{question.id}-hint"', f'<div id="q-{question.id}-answers"'
            edits |= {hint: notice(question) + hint, answers: f"{answers} hidden"}
    page.parts[:] = [_EDITABLE.sub(lambda found: edits.get(found[0], found[0]), part) for part in page.parts]
    if original:
        page.inputs |= original.inputs
