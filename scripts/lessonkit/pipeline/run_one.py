"""`lessonkit run`: one snippet, or a reader's own file, against the stand-in."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from lessonkit.core.course import Course, Source
from lessonkit.core.files import folded
from lessonkit.core.problem import Place, Problem, UsageError, suggest
from lessonkit.features.snippets.check import run_and_judge
from lessonkit.features.snippets.inventory import take_inventory
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.options import Options
from lessonkit.page.syntax import Kind
from lessonkit.pipeline.library import Host
from lessonkit.pipeline.reading import Detail
from lessonkit.runtimes.process.runner import Runner
from lessonkit.standin.steps import steps_text
from lessonkit.standin.story import steps_of


@dataclass
class Transcript:
    stdout: str
    stderr: str
    steps: str
    problem: Problem | None


def run_one(host: Host, target: str, file: Path | None, language: str | None, timeout: float | None) -> Transcript:
    course = host.course
    if language and language not in course.languages.names:
        raise UsageError(f"'{language}' is not a language of this site. {suggest(language, course.languages.names)}")
    language = language or course.languages.default
    if target.lower().endswith(".py") and not file:
        at = Place(target)
        snippet = _with_code(
            course, Snippet(target, language, "file", Kind.PROGRAM, "", [at], Options(), at), Path(target)
        )
    else:
        snippet = _find(host, target, language)
        snippet = _with_code(course, snippet, file) if file else snippet
    if snippet.settings.compile or snippet.settings.leave_out:
        setting = "leave_out" if snippet.settings.leave_out else "compile"
        fix = f"To run it, put <!-- lessonkit: {setting}=false --> above it."
        raise UsageError(f"{snippet.marker_at}: '{setting}' is set for this block, so it is never run. {fix}")
    with Runner(timeout) as runner:
        run, problem = run_and_judge(snippet, runner, course.workspace)
    strings = course.strings.of(snippet.language or "en")
    steps = (
        f"{steps_text(steps, strings)}\n({strings['code.scripted']})"
        if (steps := steps_of(run.playback, run.authored, run.acted))
        else ""
    )
    return Transcript(run.outcome["stdout"], run.outcome["stderr"], steps, problem)


def _with_code(course: Course, snippet: Snippet, file: Path) -> Snippet:
    path = course.workspace.name(file)
    code = course.workspace.read(path)
    places = [Place(path, number) for number in range(1, code.count("\n") + 2)]
    return replace(snippet, kind=Kind.PROGRAM, code=code, places=places, output=None)


def _find(host: Host, target: str, language: str) -> Snippet:
    """By name, by id (`page::name`) or by place (`page:line`)."""
    course = host.course
    located = re.fullmatch(r"(.+?\.md)(?:::(.+)|:(\d+))", target)
    if located:
        sources, name = course.select([located[1]]), located[2] or ""
    else:
        sources, name = _pages_that_may_have(course, target, language), target
    snippets = take_inventory(course, host.read(sources, Detail.CODE)).snippets
    if located and located[3]:
        line = int(located[3])
        found = [each for each in snippets if each.marker_at.line - 1 <= line <= each.places[-1].line + 1]
    else:
        found = [each for each in snippets if folded(each.label) == folded(name)]
    if not found:
        fix = suggest(name, {each.label for each in snippets}) if name and snippets else "See: lessonkit snippets"
        raise UsageError(f"No snippet is '{target}'. {fix}")
    if len(found) > 1:
        raise UsageError(f"Several snippets are '{target}'. Name one of:\n" + "\n".join(each.id for each in found[:20]))
    return found[0]


def _pages_that_may_have(course: Course, name: str, language: str) -> list[Source]:
    sources = [source for source in course.sources if source.language == language]
    mentioning = [source for source in sources if name.encode() in (course.workspace.root / source.path).read_bytes()]
    return mentioning or sources
