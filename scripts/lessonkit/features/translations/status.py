"""The translations of a site: which exist, and how they stand."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from lessonkit.core.course import Course, Source
from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import Place, Problem, Severity
from lessonkit.features.translations.freshness import State, Translation


class Family(NamedTuple):
    original: Source
    translations: dict[str, Source | None]
    """In each language asked for."""


def families_of(course: Course, selected: Sequence[Source]) -> list[Family]:
    """Selecting an original selects all its translations."""
    languages, chosen = course.languages, set(selected)
    by_name = {(source.key, source.language): source for source in course.sources}
    families = []
    for original in course.sources:
        if original.language == languages.default and not languages.only_language(original.key):
            others = {name: by_name.get((original.key, name)) for name in languages.names if name != languages.default}
            wanted = {name: source for name, source in others.items() if original in chosen or source in chosen}
            if wanted:
                families.append(Family(original, wanted))
    return families


def status_table(course: Course, selected: Sequence[Source]) -> list[list[str]]:
    """A header row, then a row for each page."""
    names = [name for name in course.languages.names if name != course.languages.default]

    def row(family: Family) -> list[str]:
        cells = dict.fromkeys(names, "")
        for name, source in family.translations.items():
            cells[name] = _summary(Translation(course, family.original, source).stale) if source else "missing"
        return [family.original.path, *cells.values()]

    return [["page", *names], *map_in_order(row, families_of(course, selected))]


def _summary(stale: dict[str, State]) -> str:
    states = list(stale.values())
    return ", ".join(f"{states.count(state)} {state}" for state in dict.fromkeys(states)) or "up to date"


def stale_sections(translation: Translation, most_lines: int | None = None) -> list[Problem]:
    accept = f"lessonkit translations accept {shlex.quote(translation.source.path)}"
    if not translation.accepted:
        fix = f"When it says what the original says, run: {accept}"
        return [
            Problem(
                Place(translation.source.path), "this translation is not accepted yet", fix, severity=Severity.NOTICE
            )
        ]
    return [
        Problem(
            translation.place(name),
            f"the section '{name}' is {state}",
            "Delete it."
            if name not in translation.original_sections
            else f"Bring it up to date, then run: {accept} --section {name}",
            _shortened(translation.changes(name), most_lines),
            severity=Severity.NOTICE,
        )
        for name, state in translation.stale.items()
    ]


def _shortened(lines: list[str], most: int | None) -> str:
    rest = ["… see the rest with: lessonkit translations diff"] if most and lines[most:] else []
    return "\n".join([*lines[:most], *rest])


def changes(course: Course, selected: Sequence[Source]) -> list[Problem]:
    def of_family(family: Family) -> list[Problem]:
        sources = filter(None, family.translations.values())
        return [
            problem for source in sources for problem in stale_sections(Translation(course, family.original, source))
        ]

    return [problem for found in map_in_order(of_family, families_of(course, selected)) for problem in found]
