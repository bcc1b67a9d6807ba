"""The defaults that hold on a page: the site's, those of its paths, then its front matter's."""

import re
from collections.abc import Iterator
from functools import partial

from lessonkit.core.course import Course, Source
from lessonkit.core.defaults import Defaults, SettingsReader, locate_in
from lessonkit.core.problem import InputError, Place, Problem, suggest
from lessonkit.page.reading import front_matter_of

# Loose enough for a misspelt key. Any other front matter is left to the site.
_OUR_KEY = re.compile(r"""(?:^|[{,])[ \t]*["']?le\w*[-_ ]?k\w*["']?[ \t]*:""", re.IGNORECASE | re.MULTILINE)


def defaults_of(source: Source, course: Course) -> Defaults:
    return course.defaults.of(*_names(source)).under(_in_front_matter(source, course))


def _names(source: Source) -> tuple[str, ...]:
    return source.uri, source.key, source.path


def _in_front_matter(source: Source, course: Course) -> Defaults:
    # A page that a plugin generates has no file.
    if not (course.workspace.root / source.path).is_file():
        return Defaults()
    text = course.workspace.read(source.path)
    line, written = front_matter_of(text) or (0, None)
    if not written or not _OUR_KEY.search(written):
        return Defaults()
    from lessonkit.core.yaml_text import YamlText

    start = Place(source.path, line + 1)
    if not isinstance(values := YamlText(written, start).data, dict):
        raise InputError(Problem(start, "the front matter is not 'key: value' lines", "Start with 'lessonkit:'."))
    return SettingsReader(partial(locate_in, written, start)).page(values)


def unmatched_paths(course: Course) -> Iterator[Problem]:
    for scope in course.defaults.scopes:
        if not any(scope.covers(*_names(source)) for source in course.sources):
            pages = {source.uri for source in course.sources}
            folders = {page[: slash.end()] for page in pages for slash in re.finditer("/", page)}
            fix = f"Paths start in {course.docs}/. {suggest(scope.written, folders | pages)}"
            yield Problem(scope.at, f"'{scope.written}' matches no page", fix)
