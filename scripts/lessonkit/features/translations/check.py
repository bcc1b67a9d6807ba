"""`lessonkit check translations`."""

from collections.abc import Collection, Iterator, Sequence

from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import InputError, Place, Problem, collecting
from lessonkit.core.strings import Strings
from lessonkit.features.translations.freshness import Translation
from lessonkit.features.translations.parity import Outline, mismatches, outlines_of
from lessonkit.features.translations.stamps import SUFFIX, stamps_path
from lessonkit.features.translations.status import Page, pages_of, stale_sections
from lessonkit.hosts.mkdocs.project import Project, Source
from lessonkit.page.document import Reader


class Comparer:
    def __init__(self, project: Project) -> None:
        self._reader, self._languages = Reader(project), project.languages
        self._original: tuple[Source, dict[str, Outline]] | None = None

    def mismatches(self, page: Page, source: Source, translation: Translation, names: Collection[str]) -> list[Problem]:
        if not self._original or self._original[0] != page.original:
            self._original = page.original, self._outlines(page.original, translation.original_sections)
        return list(mismatches(translation, self._original[1], self._outlines(source, translation.sections), names))

    def _outlines(self, source: Source, ids: Collection[str]) -> dict[str, Outline]:
        return outlines_of(self._reader.read(source), ids, self._languages)


def check_translations(project: Project, selected: Sequence[Source]) -> list[Problem]:
    comparer = Comparer(project)

    def check_page(page: Page) -> list[Problem]:
        problems: list[Problem] = []
        for language, source in page.translations.items():
            if not source:
                path = f"{project.docs}/{project.languages.uri(page.original.key, language)}"
                message = f"this page is missing its '{language}' translation"
                problems.append(Problem(Place(page.original.path), message, f"Write {path}.", advisory=True))
                continue
            with collecting(problems):
                translation = page.open(project, source)
                problems += stale_sections(translation, most_lines=6)
                if translation.accepted:
                    current = translation.original_sections.keys() - translation.stale.keys()
                    problems += comparer.mismatches(page, source, translation, current)
        return problems

    problems = [problem for page in map_in_order(check_page, pages_of(project, selected)) for problem in page]
    return [*problems, *_without_original(project, selected), *_stray_stamps(project), *_string_problems(project)]


def _without_original(project: Project, selected: Sequence[Source]) -> Iterator[Problem]:
    languages = project.languages
    originals = {source.key for source in project.sources if source.language == languages.default}
    for source in selected:
        if source.key not in originals and not languages.only_language(source.key):
            original = f"{project.docs}/{languages.uri(source.key, languages.default)}"
            fix = f"Write {original}, delete this page, or list its folder under single_language in mkdocs.yml."
            yield Problem(Place(source.path), "this page has no original", fix, advisory=True)


def _stray_stamps(project: Project) -> Iterator[Problem]:
    owned = {stamps_path(source.uri, source.key) for source in project.sources}
    for file in project.files:
        if file.src_uri.endswith(SUFFIX) and file.src_uri not in owned:
            fix = f"If the page was renamed, give this file its new name, as NAME{SUFFIX}. Otherwise delete it."
            yield Problem(Place(f"{project.docs}/{file.src_uri}"), "these stamps have no page", fix, advisory=True)


def _string_problems(project: Project) -> Iterator[Problem]:
    strings = Strings(project.config, project.workspace)
    for language in project.languages.names if project.uses_lessonkit else ():
        try:
            yield from strings.problems(language)
        except InputError as error:
            yield from error.problems
