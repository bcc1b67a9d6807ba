"""`lessonkit check translations`."""

from collections.abc import Iterator, Sequence

from lessonkit.core.course import Course, Source
from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import InputError, Place, Problem, Severity, collecting
from lessonkit.features.translations.freshness import Translation
from lessonkit.features.translations.parity import mismatches
from lessonkit.features.translations.stamps import SUFFIX, stamps_path
from lessonkit.features.translations.status import Family, families_of, stale_sections
from lessonkit.page.page import ReadPages


def check_translations(course: Course, selected: Sequence[Source], read: ReadPages) -> list[Problem]:
    families = families_of(course, selected)
    pairs = ((family.original, each) for family in families for each in family.translations.values() if each)
    pages = read(source for pair in pairs for source in pair)

    def check_family(family: Family) -> list[Problem]:
        problems: list[Problem] = []
        for language, source in family.translations.items():
            if not source:
                path = f"{course.docs}/{course.languages.uri(family.original.key, language)}"
                message = f"this page is missing its '{language}' translation"
                problems.append(
                    Problem(Place(family.original.path), message, f"Write {path}.", severity=Severity.NOTICE)
                )
                continue
            with collecting(problems):
                translation = Translation(course, family.original, source)
                problems += stale_sections(translation, most_lines=6)
                if translation.accepted:
                    current = translation.original_sections.keys() - translation.stale.keys()
                    problems += mismatches(translation, pages, current, course)
        return problems

    problems = [problem for found in map_in_order(check_family, families) for problem in found]
    return [*problems, *_without_original(course, selected), *_stray_stamps(course), *_string_problems(course)]


def _without_original(course: Course, selected: Sequence[Source]) -> Iterator[Problem]:
    languages = course.languages
    originals = {source.key for source in course.sources if source.language == languages.default}
    for source in selected:
        if source.key not in originals and not languages.only_language(source.key):
            original = f"{course.docs}/{languages.uri(source.key, languages.default)}"
            fix = f"Write {original}, delete this page, or list its folder under single_language in mkdocs.yml."
            yield Problem(Place(source.path), "this page has no original", fix, severity=Severity.NOTICE)


def _stray_stamps(course: Course) -> Iterator[Problem]:
    owned = set(map(stamps_path, course.sources))
    for path in course.files:
        if path.endswith(SUFFIX) and path not in owned:
            fix = f"If the page was renamed, give this file its new name, as NAME{SUFFIX}. Otherwise delete it."
            yield Problem(Place(path), "these stamps have no page", fix, severity=Severity.NOTICE)


def _string_problems(course: Course) -> Iterator[Problem]:
    for language in course.languages.names if course.uses_lessonkit else ():
        try:
            yield from course.strings.problems(language)
        except InputError as error:
            yield from error.problems
