"""`lessonkit translations accept`."""

from collections.abc import Collection, Sequence

from lessonkit.core.course import Course, Source
from lessonkit.core.problem import InputError, Problem, UsageError, suggest
from lessonkit.features.translations.freshness import Translation
from lessonkit.features.translations.parity import mismatches
from lessonkit.features.translations.questions import paired_options
from lessonkit.features.translations.status import families_of
from lessonkit.page.page import ReadPages


def accept(course: Course, selected: Sequence[Source], only: Collection[str], read: ReadPages) -> dict[str, list[str]]:
    """Accept the stale sections of the selected translations: all of them, or none if any doesn't match."""
    chosen, plans, problems = set(selected), [], list[Problem]()
    families = families_of(course, selected)
    pairs = [(each.original, one) for each in families for one in each.translations.values() if one and one in chosen]
    pages = read(source for pair in pairs for source in pair)
    for translation in (Translation(course, *pair) for pair in pairs):
        for name in set(only) - translation.original_sections.keys():
            raise UsageError(f"No section '{name}'. {suggest(name, translation.original_sections)}")
        names = [name for name in translation.stale if not only or name in only]
        problems += mismatches(translation, pages, names, course)
        problems += [
            Problem(translation.place(name), f"the original no longer has the section '{name}'", "Delete it.")
            for name in names
            if name not in translation.original_sections
        ]
        plans.append((translation, names))
    if not plans:
        raise UsageError("That is not a translation. Name the translated page, such as docs/index.en.md.")
    if problems:
        raise InputError(*problems)
    for translation, names in plans:
        original, page = pages[translation.original], pages[translation.source]
        translation.accept(names, paired_options(translation, names, original, page))
    return {translation.source.path: names for translation, names in plans}
