"""Checking snippets: run, judge, then compare with the page. The command and the pytest plugin share it."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from lessonkit.core.files import Workspace
from lessonkit.core.parallel import cores
from lessonkit.core.problem import InputError, Problem
from lessonkit.features.snippets.comparison import Difference, differences
from lessonkit.features.snippets.running import program_of
from lessonkit.features.snippets.sessions import examples_of
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.features.snippets.update import NewRecording, Plan, Update
from lessonkit.features.snippets.verdict import Verdict
from lessonkit.page.page import Skip
from lessonkit.page.syntax import Kind
from lessonkit.runtimes.process.runner import Run, Runner


@dataclass
class Result:
    snippet: Snippet
    problems: list[Problem] = field(default_factory=list)
    plan: Plan | None = None

    @property
    def skip(self) -> Skip | None:
        """A session with a line that was left out has not passed."""
        if self.problems or self.snippet.kind is not Kind.SESSION:
            return None
        lines = (each.line for each in examples_of(self.snippet) if "+SKIP" in each.flags)
        return next(
            (Skip(self.snippet.place(line), "doctest: +SKIP, though its other lines pass") for line in lines), None
        )


def run_and_judge(snippet: Snippet, runner: Runner, workspace: Workspace) -> tuple[Run, Problem | None]:
    program = program_of(snippet, workspace)
    # The SDK catches a tool's exception, and only a slower, traced run sees it. One that goes online isn't run twice.
    run = runner.run(program, trace_tools=program.network and bool(program.replies))
    problem = Verdict(snippet, run, workspace).problem()
    failed = run.playback.tool_errors
    unseen = run.playback.waiting or (program.replies and "Traceback" in run.outcome["stderr"])
    if not program.network and (failed if problem else unseen):
        problem = Verdict(snippet, runner.run(program, trace_tools=True), workspace).problem() or problem
    return run, problem


def check_snippet(snippet: Snippet, runner: Runner, workspace: Workspace, update: bool = False) -> Result:
    if update:
        workspace = Workspace(workspace.root, dict(snippet.inputs))

    def attempt() -> list[Difference]:
        run, problem = run_and_judge(snippet, runner, workspace)
        if problem:
            raise InputError(problem)
        return differences(snippet, run, workspace)

    try:
        found = [] if snippet.starter else attempt()
        problems = [each.problem for each in found if each.problem]
        if snippet.exercise:
            from lessonkit.features.snippets.proof import prove

            if unproved := prove(snippet, snippet.exercise, runner, workspace):
                return Result(snippet, unproved)
        if not update or not found:
            return Result(snippet, problems)
        first, second = ([each.update for each in run] for run in (found, attempt()))
        if len(first) != len(second) or (updates := list(map(_steady, first, second))) != list(
            map(_steady, second, first)
        ):
            if unsteady := _unsteady_step(snippet, first, second):
                return Result(snippet, [unsteady])
            message = "the output changes from run to run, so it can't be recorded"
            fix = "Make it repeatable, or write [...] for what changes, in the output block or the script's result."
            return Result(
                snippet,
                [replace(problems[0], message=message, fix=fix) if problems else Problem(snippet.at, message, fix)],
            )
        return Result(snippet, plan=Plan(snippet.at, updates, workspace))
    except InputError as error:
        return Result(snippet, list(error.problems))


def _unsteady_step(snippet: Snippet, first: list[Update], second: list[Update]) -> Problem | None:
    steps = (
        [step for each in run if isinstance(each, NewRecording) for step in each.recording.steps]
        for run in (first, second)
    )
    for number, (one, other) in enumerate(zip(*steps, strict=False), 1):
        if one["text"] != other["text"]:
            message = f"the text of step {number} changes from run to run, so it can't be recorded"
            fix = "Make it repeatable. If it is a tool's result, write [...] for what changes in the script's 'result'."
            return Problem(snippet.at, message, fix, f"{one['text']!r:.200}\n{other['text']!r:.200}")
    return None


def _steady(update: Update, other: Update) -> Update:
    if not (isinstance(update, NewRecording) and isinstance(other, NewRecording)):
        return update
    from lessonkit.features.snippets.recording import with_steady_requests

    return NewRecording(update.path, with_steady_requests(update.recording, other.recording))


def check_all(
    snippets: Sequence[Snippet],
    workspace: Workspace,
    timeout: float | None,
    update: bool,
    progress: Callable[[int, int], None],
) -> list[Result]:
    """Check snippets on every core."""
    waiting, results, lock = deque(enumerate(snippets)), {}, threading.Lock()

    def work(runner: Runner) -> None:
        while True:
            try:
                index, snippet = waiting.popleft()
            except IndexError:
                return
            result = check_snippet(snippet, runner, workspace, update)
            with lock:
                results[index] = result
                progress(len(results), len(snippets))

    # A runner's process waits while its next job is made ready, so one more fills that gap. An SDK loads too
    # slowly for that to pay.
    spare = cores() > 1 and not any(snippet.options.replies for snippet in snippets)
    with ExitStack() as stack:
        runners = [stack.enter_context(Runner(timeout)) for _ in range(min(cores() + spare, len(snippets)))]
        pool = stack.enter_context(ThreadPoolExecutor(cores() + 1))
        try:
            list(pool.map(work, runners))
        except BaseException:
            waiting.clear()
            for runner in runners:
                runner.interrupt()
            raise
    return [results[index] for index in sorted(results)]
