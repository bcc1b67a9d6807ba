"""The translations of a site: which exist, and how they stand."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field

from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import Place, Problem
from lessonkit.features.translations.freshness import State, Translation
from lessonkit.hosts.mkdocs.project import Project, Source


@dataclass
class Page:
    """An original, and its translation, or None, in each language asked for."""

    original: Source
    translations: dict[str, Source | None] = field(default_factory=dict)

    def open(self, project: Project, source: Source) -> Translation:
        return Translation(project.workspace, self.original.path, source.path, source.key, source.language)


def pages_of(project: Project, selected: Sequence[Source]) -> list[Page]:
    """Selecting an original selects all its translations."""
    languages, chosen = project.languages, set(selected)
    by_name = {(source.key, source.language): source for source in project.sources}
    pages = []
    for original in project.sources:
        if original.language == languages.default and not languages.only_language(original.key):
            others = {name: by_name.get((original.key, name)) for name in languages.names if name != languages.default}
            wanted = {name: source for name, source in others.items() if original in chosen or source in chosen}
            if wanted:
                pages.append(Page(original, wanted))
    return pages


def status_table(project: Project, selected: Sequence[Source]) -> list[list[str]]:
    """A header row, then a row for each page."""
    names = [name for name in project.languages.names if name != project.languages.default]

    def row(page: Page) -> list[str]:
        cells = dict.fromkeys(names, "")
        for name, source in page.translations.items():
            cells[name] = _summary(page.open(project, source).stale) if source else "missing"
        return [page.original.path, *cells.values()]

    return [["page", *names], *map_in_order(row, pages_of(project, selected))]


def _summary(stale: dict[str, State]) -> str:
    states = list(stale.values())
    return ", ".join(f"{states.count(state)} {state}" for state in dict.fromkeys(states)) or "up to date"


def stale_sections(translation: Translation, most_lines: int | None = None) -> list[Problem]:
    accept = f"lessonkit translations accept {shlex.quote(translation.path)}"
    if not translation.accepted:
        fix = f"When it says what the original says, run: {accept}"
        return [Problem(Place(translation.path), "this translation is not accepted yet", fix, advisory=True)]
    return [
        Problem(
            translation.place(name),
            f"the section '{name}' is {state}",
            "Delete it."
            if name not in translation.original_sections
            else f"Bring it up to date, then run: {accept} --section {name}",
            _shortened(translation.changes(name), most_lines),
            advisory=True,
        )
        for name, state in translation.stale.items()
    ]


def _shortened(lines: list[str], most: int | None) -> str:
    rest = ["… see the rest with: lessonkit translations diff"] if most and lines[most:] else []
    return "\n".join([*lines[:most], *rest])


def changes(project: Project, selected: Sequence[Source]) -> list[Problem]:
    def of_page(page: Page) -> list[Problem]:
        sources = filter(None, page.translations.values())
        return [problem for source in sources for problem in stale_sections(page.open(project, source))]

    return [problem for found in map_in_order(of_page, pages_of(project, selected)) for problem in found]
