"""All the snippets of a site, with the problems that show without running any."""

import posixpath
from collections.abc import Collection, Iterator

from lessonkit.core.course import Course
from lessonkit.core.files import folded
from lessonkit.core.problem import Place, Problem
from lessonkit.features.snippets.find import Found, find_snippets
from lessonkit.features.snippets.replies import (
    RECORDING_SUFFIX,
    is_script,
    recording_name,
    replies_folder,
    script_names,
)
from lessonkit.features.snippets.settings import unmatched_paths
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.page import Page


def take_inventory(course: Course, pages: Collection[Page]) -> Found:
    found = [find_snippets(page, course) for page in pages]
    snippets = [snippet for each in found for snippet in each.snippets]
    problems = [problem for each in found for problem in each.problems]
    # A page that is broken or wasn't asked for may well use its files.
    if not problems and len(pages) == len(course.sources):
        problems += _unused_files(course, snippets)
    return Found(
        snippets,
        list(dict.fromkeys([*problems, *_shared_recordings(snippets), *unmatched_paths(course), *course.gaps])),
        [skip for page in pages for skip in page.skips],
    )


def _recording(snippet: Snippet) -> str:
    return folded(f"{replies_folder(snippet.page)}/{recording_name(snippet.label, snippet.language)}")


def _unused_files(course: Course, snippets: list[Snippet]) -> Iterator[Problem]:
    used = set()
    for snippet in snippets:
        if name := snippet.options.replies:
            used.update([] if snippet.starter else [_recording(snippet)])
            used.update(folded(f"{replies_folder(snippet.page)}/{script}") for script in script_names(name))
    for path in course.files:
        if folded(path) not in used and (is_script(path) or path.endswith(RECORDING_SUFFIX)):
            what = "script" if is_script(path) else "recording"
            name = posixpath.basename(path).partition(".")[0]
            fix = f"Delete it, or put <!-- lessonkit: replies={name} --> above a block."
            yield Problem(Place(path), f"no snippet uses this {what}", fix)


def _shared_recordings(snippets: list[Snippet]) -> Iterator[Problem]:
    owners: dict[str, Snippet] = {}
    for snippet in snippets:
        if snippet.options.replies and (owner := owners.setdefault(_recording(snippet), snippet)) is not snippet:
            message = f"this block and the one at {owner.at} would share a recording"
            yield Problem(snippet.marker_at, message, "Give one of them its own name=.")
