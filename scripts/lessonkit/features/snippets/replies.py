"""The replies folder beside a page: its scripts and their recordings."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lessonkit.core.course import Course, Source
from lessonkit.core.files import Workspace
from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import InputError, Place, Problem, Severity, suggest

# pydantic is slow to load, and most sites have no scripts.
if TYPE_CHECKING:
    from lessonkit.core.yaml_text import YamlText
    from lessonkit.standin.script import Reply

RECORDING_SUFFIX = ".run.json"
RECORD_AGAIN = "If the run is right, record it with: lessonkit check snippets --update"
REPLIES_FOLDER = "replies"


def replies_folder(page: str) -> str:
    return posixpath.join(posixpath.dirname(page), REPLIES_FOLDER)


def script_names(replies: str) -> tuple[str, ...]:
    return f"{replies}.yml", f"{replies}.yaml"


def recording_name(name: str, language: str) -> str:
    return f"{name}.{language}{RECORDING_SUFFIX}" if language else f"{name}{RECORDING_SUFFIX}"


def is_script(path: str) -> bool:
    return posixpath.basename(posixpath.dirname(path)) == REPLIES_FOLDER and path.lower().endswith(script_names(""))


def scripted_replies(workspace: Workspace, page: str, language: str, name: str, at: Place) -> list[Reply]:
    """The replies that a block at `at` asks for by name."""
    if not name:
        return []
    from lessonkit.standin.script import Script

    return script_file(workspace, page, name, at).load(Script, language).replies


def script_file(workspace: Workspace, page: str, name: str, at: Place) -> YamlText:
    from lessonkit.core.yaml_text import YamlText

    folder = replies_folder(page)
    path = workspace.find(folder, *script_names(name))
    if not path:
        raise InputError(Problem(at, f"there is no script '{name}'", f"Write {folder}/{name}.yml."))
    return YamlText(workspace.read(path), Place(path))


def check_scripts(course: Course, selected: Sequence[Source]) -> list[Problem]:
    used_in: dict[str, set[str]] = defaultdict(set)
    for source in selected:
        used_in[replies_folder(source.path)].add(source.language)
    paths = [path for path in course.files if is_script(path) and posixpath.dirname(path) in used_in]
    found = map_in_order(lambda path: list(_script_problems(course, path, used_in[posixpath.dirname(path)])), paths)
    return [problem for problems in found for problem in problems]


def _script_problems(course: Course, path: str, used_in: set[str]) -> Iterator[Problem]:
    from lessonkit.core.yaml_text import YamlText
    from lessonkit.standin.script import Script, texts_by_language

    try:
        file = YamlText(course.workspace.read(path), Place(path))
        file.load(Script)
    except InputError as error:
        yield from error.problems
        return
    for keys, text in texts_by_language(file.data):
        for name in (unknown := text.keys() - course.languages.names.keys()):
            fix = f"{suggest(name, course.languages.names)} Text that has braces needs quotes."
            yield Problem(file.place([*keys, name]), f"'{name}' is not a language of this site", fix)
        for name in () if unknown else used_in - text.keys():
            yield Problem(file.place(keys), f"this text has no '{name}' version", "Add it.", severity=Severity.NOTICE)
