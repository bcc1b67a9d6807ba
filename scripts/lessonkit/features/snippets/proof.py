"""Proves an exercise: graded as in the page, its solution passes and its starter doesn't."""

import json
from dataclasses import replace

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Problem
from lessonkit.features.snippets.running import program_of
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.page import Exercise
from lessonkit.page.syntax import imports_of
from lessonkit.runtimes.browser.support import available_modules
from lessonkit.runtimes.grading import Grade
from lessonkit.runtimes.process import graded
from lessonkit.runtimes.process.limits import SDKS
from lessonkit.runtimes.process.runner import Runner
from lessonkit.standin.facts import FACTS_PATH


def prove(snippet: Snippet, exercise: Exercise, runner: Runner, workspace: Workspace) -> list[Problem]:
    name = f"the {'starter' if snippet.starter else 'solution'} of exercise '{exercise.id}'"
    if missing := sorted(imports_of(snippet.code) - available_modules()):
        fix = "An exercise runs in the page. Have the learner write the part that is plain Python."
        return [Problem(snippet.at, f"{name} imports {missing[0]}, which a browser can't run", fix)]
    if snippet.starter and snippet.output:
        return [Problem(snippet.output.at, f"{name} has an output block", "Remove it: the learner runs the starter.")]
    error, grades = _graded(snippet, exercise, runner, workspace, name)
    unmet = [(check, grade) for check, grade in zip(exercise.checks, grades, strict=True) if not grade["holds"]]
    if snippet.starter:
        fix = "Add a check for what the task asks, or take that out of the starter."
        return [] if unmet else [Problem(snippet.at, f"{name} already passes every check", fix)]
    if error:
        return [Problem(snippet.at, f"{name} ends with an error when it is graded", "Mend the solution.", error)]
    fix = "Mend the solution or the check."
    return [
        Problem(check.at, f"{name} fails this check", fix, f"{check.expression}\n{grade['error']}".strip())
        for check, grade in unmet
    ]


def _graded(
    snippet: Snippet, exercise: Exercise, runner: Runner, workspace: Workspace, name: str
) -> tuple[str, list[Grade]]:
    """How the program failed, if it did, and each check's grade."""
    arguments = (snippet.code, [check.expression for check in exercise.checks], FACTS_PATH)
    # The runner goes by a program's imports to give it a process that has the SDK loaded.
    modules = ", ".join([*SDKS & imports_of(snippet.code), graded.__name__])
    code = f"import {modules}\n{graded.__name__}.main{arguments!r}\n"
    outcome = runner.run(program_of(replace(snippet, code=code), workspace)).outcome
    _, finished, report = outcome["stdout"].rpartition(graded.SEPARATOR)
    if not finished:
        why = f"it passed the {outcome['limit']} limit" if outcome["limit"] else "its process ended early"
        fix = "A program and its checks must come to an end, even if they fail."
        raise InputError(Problem(snippet.at, f"{name} can't be graded: {why}", fix, outcome["stderr"][-2000:]))
    error, grades = json.loads(report.partition("\n")[0])
    return error, grades
