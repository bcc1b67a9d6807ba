"""`lessonkit run`: one snippet, or a reader's own file, against the stand-in."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from lessonkit.core.files import folded
from lessonkit.core.problem import Place, Problem, UsageError, suggest
from lessonkit.core.strings import Strings
from lessonkit.features.snippets.check import run_and_judge
from lessonkit.features.snippets.comparison import steps_of
from lessonkit.features.snippets.inventory import take_inventory
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.hosts.mkdocs.project import Project, Source
from lessonkit.page.options import Options
from lessonkit.page.syntax import Kind
from lessonkit.runtimes.process.runner import Runner
from lessonkit.standin.steps import steps_text


@dataclass
class Transcript:
    stdout: str
    stderr: str
    steps: str
    problem: Problem | None


def run_one(
    project: Project, target: str, file: Path | None, language: str | None, timeout: float | None
) -> Transcript:
    if language and language not in project.languages.names:
        raise UsageError(f"'{language}' is not a language of this site. {suggest(language, project.languages.names)}")
    language = language or project.languages.default
    if target.lower().endswith(".py") and not file:
        at = Place(target)
        snippet = _with_code(
            project, Snippet(target, language, "file", Kind.PROGRAM, "", [at], Options(), at), Path(target)
        )
    else:
        snippet = _find(project, target, language)
        snippet = _with_code(project, snippet, file) if file else snippet
    with Runner(timeout) as runner:
        run, problem = run_and_judge(snippet, runner, project.workspace)
    strings = Strings(project.config, project.workspace).of(snippet.language or "en")
    steps = f"{steps_text(steps, strings)}\n({strings['code.scripted']})" if (steps := steps_of(run)) else ""
    return Transcript(run.outcome["stdout"], run.outcome["stderr"], steps, problem)


def _with_code(project: Project, snippet: Snippet, file: Path) -> Snippet:
    path = project.workspace.name(file)
    code = project.workspace.read(path)
    places = [Place(path, number) for number in range(1, code.count("\n") + 2)]
    return replace(snippet, kind=Kind.PROGRAM, code=code, places=places, output=None)


def _find(project: Project, target: str, language: str) -> Snippet:
    """By name, by id (`page::name`) or by place (`page:line`)."""
    located = re.fullmatch(r"(.+?\.md)(?:::(.+)|:(\d+))", target)
    if located:
        sources, name = project.select([located[1]]), located[2] or ""
    else:
        sources, name = _pages_that_may_have(project, target, language), target
    snippets = take_inventory(project, sources).snippets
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


def _pages_that_may_have(project: Project, name: str, language: str) -> list[Source]:
    sources = [source for source in project.sources if source.language == language]
    mentioning = [source for source in sources if name.encode() in (project.workspace.root / source.path).read_bytes()]
    return mentioning or sources
