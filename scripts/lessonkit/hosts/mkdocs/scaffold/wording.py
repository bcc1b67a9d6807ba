"""The languages of a new course, and the words that we have for each."""

from typing import NamedTuple

from babel import Locale, UnknownLocaleError

from lessonkit.core.languages import LOCALE, Languages
from lessonkit.core.problem import UsageError


class Words(NamedTuple):
    course: str
    module: str
    lesson: str
    folder: str


WORDS = {
    "pt": Words("Meu curso", "Módulo 1", "Primeira lição", "modulo-1/primeira-licao"),
    "en": Words("My course", "Module 1", "First lesson", "module-1/first-lesson"),
    "es": Words("Mi curso", "Módulo 1", "Primera lección", "modulo-1/primera-leccion"),
}


def has_text(code: str) -> bool:
    return code[:2] in WORDS


def nearest(code: str) -> str:
    """The language whose text this one starts from."""
    return code[:2] if has_text(code) else "en"


def languages_of(written: str) -> Languages:
    """From codes with commas between them, in any letter case. The first is the original's."""
    names: dict[str, str] = {}
    for each in written.replace(",", " ").split():
        language, *rest = each.replace("_", "-").split("-")
        code = "-".join([language.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])
        if code in names:
            raise UsageError(f"--languages has '{code}' twice. Give each language once.")
        names[code] = _own_name(code)
    if not names:
        raise UsageError("--languages needs at least one language, as in --languages en,fr.")
    return Languages(names, next(iter(names)))


def _own_name(code: str) -> str:
    try:
        name = Locale.parse(code, sep="-").display_name if LOCALE.fullmatch(code) else None
    except UnknownLocaleError:
        name = None
    if not name:
        raise UsageError(f"'{code}' is not a language code. Write it like fr, pt-PT or zh-Hans.")
    return name[0].upper() + name[1:]
