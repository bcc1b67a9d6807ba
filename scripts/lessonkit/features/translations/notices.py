"""Notices for readers of an outdated or untranslated page."""

from html import escape

from lessonkit.core.course import Course, Source
from lessonkit.features.translations.fingerprints import TOP
from lessonkit.features.translations.freshness import State, Translation
from lessonkit.page.page import Page


def add_notices(page: Page, course: Course, language: str, original: Source, address: str) -> str:
    """Put a notice under each stale heading, for a reader of `language`. Gives those for the whole page."""
    strings = course.strings.of(language)

    def notice(kind: str, anchor: str = "") -> str:
        link = f'<a href="{escape(address + anchor)}">{escape(strings["notice.original"])}</a>'
        return (
            f'<p class="notice" lang="{language}" data-pagefind-ignore>{escape(strings[f"notice.{kind}"])} {link}</p>'
        )

    if page.source.language != language:
        return notice("untranslated")
    translation = Translation(course, original, page.source)
    if not translation.accepted:
        return notice("unreviewed")
    stale = translation.stale
    for name, section in zip(translation.names_in(page), page.sections, strict=True):
        if name in stale and name != TOP:
            page.parts[section.part] += notice("outdated", f"#{section.id}" * (stale[name] is not State.REMOVED))
    missing = (notice("incomplete", f"#{name}") for name, state in stale.items() if state is State.MISSING)
    return notice("outdated") * (TOP in stale) + "".join(missing)
