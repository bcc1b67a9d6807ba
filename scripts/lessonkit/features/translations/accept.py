"""`lessonkit translations accept`."""

from collections.abc import Collection, Sequence

from lessonkit.core.problem import InputError, Problem, UsageError, suggest
from lessonkit.features.translations.check import Comparer
from lessonkit.features.translations.status import pages_of
from lessonkit.hosts.mkdocs.project import Project, Source


def accept(project: Project, selected: Sequence[Source], only: Collection[str]) -> dict[str, list[str]]:
    """Accept the stale sections of the selected translations: all of them, or none if any doesn't match."""
    comparer, chosen, plans, problems = Comparer(project), set(selected), [], []
    for page in pages_of(project, selected):
        for source in page.translations.values():
            if source and source in chosen:
                translation = page.open(project, source)
                for name in set(only) - translation.original_sections.keys():
                    raise UsageError(f"No section '{name}'. {suggest(name, translation.original_sections)}")
                names = [name for name in translation.stale if not only or name in only]
                problems += comparer.mismatches(page, source, translation, names)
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
        if names:
            translation.accept(names)
    return {translation.path: names for translation, names in plans}
