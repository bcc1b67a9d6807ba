"""Notices for readers of an outdated or untranslated page."""

from collections.abc import Mapping
from html import escape

from lessonkit.features.translations.fingerprints import TOP
from lessonkit.features.translations.freshness import Translation


def notice(kind: str, original: str, language: str, strings: Mapping[str, str]) -> str:
    link = f'<a href="{escape(original)}">{escape(strings["notice.original"])}</a>'
    return f'<p class="notice" lang="{language}" data-pagefind-ignore>{escape(strings[f"notice.{kind}"])} {link}</p>'


def outdated_notices(translation: Translation, original: str, strings: Mapping[str, str]) -> dict[str, str]:
    """By section id. Those for the whole page are under TOP."""
    language, notices = translation.language, dict[str, str]()
    if not translation.accepted:
        return {TOP: notice("unreviewed", original, language, strings)}
    for name, state in translation.stale.items():
        address = f"{original}#{name}" if name != TOP and name in translation.original_sections else original
        if state == "missing":
            notices[TOP] = notices.get(TOP, "") + notice("incomplete", address, language, strings)
        else:
            notices[name] = notice("outdated", address, language, strings)
    return notices
