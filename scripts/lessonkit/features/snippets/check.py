"""Checking snippets: run, judge, then compare with the page. The command and the pytest plugin share it."""

import gc
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from lessonkit.core.files import Workspace
from lessonkit.core.parallel import cores
from lessonkit.core.problem import InputError, Problem, collecting
from lessonkit.features.snippets.backlog import Backlog
from lessonkit.features.snippets.comments import uncompared
from lessonkit.features.snippets.comparison import Difference, differences
from lessonkit.features.snippets.compiling import syntax_problem
from lessonkit.features.snippets.passes import Judged, passes_of, run_pass
from lessonkit.features.snippets.sessions import examples_of
from lessonkit.features.snippets.snippet import Snippet, Treatment
from lessonkit.features.snippets.update import NewRecording, Plan, Update
from lessonkit.page.page import Skip
from lessonkit.page.syntax import Kind
from lessonkit.runtimes.process.runner import Run, Runner, sdks_in


@dataclass
class Result:
    snippet: Snippet
    problems: list[Problem] = field(default_factory=list)
    plan: Plan | None = None
    uncompared: Skip | None = None

    @property
    def skip(self) -> Skip | None:
        """A block with a line that was left out, or a comment that wasn't compared, has not passed."""
        if self.problems or self.snippet.treatment is not Treatment.RUN:
            return None
        if self.snippet.kind is not Kind.SESSION:
            return self.uncompared
        lines = (each.line for each in examples_of(self.snippet) if "+SKIP" in each.flags)
        return next(
            (Skip(self.snippet.place(line), "doctest: +SKIP, though its other lines pass") for line in lines), None
        )


def run_and_judge(snippet: Snippet, runner: Runner, workspace: Workspace) -> tuple[Run, Problem | None]:
    [judged] = run_pass([snippet], runner, workspace)
    if not judged.run:
        raise InputError(*judged.problems)
    return judged.run, next(iter(judged.problems), None)


class Checker:
    """For a caller that asks about one snippet at a time. Those of one pass still run once."""

    def __init__(self, snippets: Sequence[Snippet], runner: Runner, workspace: Workspace) -> None:
        self._runner, self._workspace = runner, workspace
        self._passes = {id(snippet): blocks for blocks in passes_of(snippets) for snippet in blocks}
        self._results: dict[int, Result] = {}

    def result(self, snippet: Snippet) -> Result:
        if snippet.treatment is not Treatment.RUN:
            return _without_running(snippet)
        if id(snippet) not in self._results:
            results = _check_pass(self._passes.get(id(snippet), [snippet]), self._runner, self._workspace, False)
            self._results |= {id(result.snippet): result for result in results}
        return self._results.pop(id(snippet))


def _without_running(snippet: Snippet) -> Result:
    result = Result(snippet)
    with collecting(result.problems):
        if snippet.treatment is Treatment.COMPILE and (problem := syntax_problem(snippet)):
            result.problems.append(problem)
    return result


def _check_pass(blocks: list[Snippet], runner: Runner, workspace: Workspace, update: bool) -> list[Result]:
    if update:
        workspace = Workspace(workspace.root, dict(blocks[0].inputs))
    passes: list[list[Judged]] = []

    def attempt(index: int, number: int) -> list[Difference]:
        if number == len(passes):
            passes.append(run_pass(blocks, runner, workspace))
        run, problems = passes[number][index]
        if problems or not run:
            raise InputError(*problems)
        return differences(blocks[index], run, workspace)

    results = [_check(each, partial(attempt, index), runner, workspace, update) for index, each in enumerate(blocks)]
    for result, (run, _) in zip(results, passes[0] if passes else (), strict=False):
        if run and not result.problems:
            result.uncompared = uncompared(result.snippet, run)
    return results


def _check(
    snippet: Snippet, attempt: Callable[[int], list[Difference]], runner: Runner, workspace: Workspace, update: bool
) -> Result:
    """`attempt` gives what the first or the second run found."""
    try:
        found = [] if snippet.starter else attempt(0)
        problems = [each.problem for each in found if each.problem]
        if snippet.exercise:
            from lessonkit.features.snippets.proof import prove

            if unproved := prove(snippet, snippet.exercise, runner, workspace):
                return Result(snippet, unproved)
        if not update or not found:
            return Result(snippet, problems)
        first, second = ([each.update for each in run] for run in (found, attempt(1)))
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


@contextmanager
def runners_started_for(texts: Iterable[str], timeout: float | None) -> Iterator[list[Runner]]:
    """One for each SDK that these pages seem to import, which it loads while other work goes on."""
    with ExitStack() as stack:
        runners = []
        for sdk in sdks_in(texts)[: cores()]:
            runners.append(runner := stack.enter_context(Runner(timeout)))
            runner.load((sdk,))
        yield runners


@contextmanager
def _no_automatic_collection() -> Iterator[None]:
    """One inside `ast.parse` lets another thread parse, at which some releases of Python 3.11 raise SystemError."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def check_all(
    snippets: Sequence[Snippet],
    workspace: Workspace,
    timeout: float | None,
    update: bool,
    progress: Callable[[int, int], None],
    started: Sequence[Runner] = (),
) -> list[Result]:
    """Check snippets on every core."""
    results = {id(each): _without_running(each) for each in snippets if each.treatment is not Treatment.RUN}
    backlog, lock = Backlog(passes := passes_of(snippets)), threading.Lock()

    def work(runner: Runner, share: Iterable[list[Snippet]]) -> None:
        with runner:
            for blocks in share:
                checked = _check_pass(blocks, runner, workspace, update)
                with lock:
                    results.update((id(result.snippet), result) for result in checked)
                    progress(len(results), len(snippets))
                if gc.get_count()[0] > gc.get_threshold()[0]:
                    gc.collect(1)

    runners = [*started, *(Runner(timeout) for _ in range(min(cores(), len(passes)) - len(started)))]
    with _no_automatic_collection(), ThreadPoolExecutor(cores()) as pool:
        try:
            list(pool.map(work, runners, [backlog.share(runner.loaded) for runner in runners]))
        except BaseException:
            backlog.clear()
            for runner in runners:
                runner.interrupt()
            raise
    return [results[id(snippet)] for snippet in snippets]
