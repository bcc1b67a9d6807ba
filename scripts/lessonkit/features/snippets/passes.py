"""Blocks that continue one another run in one pass, in one process, and each gets its own verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from lessonkit.core.files import Workspace
from lessonkit.core.problem import Cause, InputError, Problem, Why
from lessonkit.features.snippets.names import names_bound
from lessonkit.features.snippets.running import program_from
from lessonkit.features.snippets.snippet import Snippet, Treatment
from lessonkit.features.snippets.verdict import Verdict
from lessonkit.runtimes.process.runner import Run, Runner


class Judged(NamedTuple):
    run: Run | None
    """None if it couldn't start."""
    problems: Sequence[Problem]


def passes_of(snippets: Sequence[Snippet]) -> list[list[Snippet]]:
    """Those that are run, in lines in which each continues the one before.

    A block with a script has a pass to itself, since its recording tells all that happened up to its end.
    """
    passes: list[list[Snippet]] = []
    open_ends: dict[int, list[Snippet]] = {}
    for snippet in (each for each in snippets if each.treatment is Treatment.RUN):
        alone = snippet.options.replies or snippet.exercise
        if alone or (blocks := open_ends.pop(id(snippet.earlier), None)) is None:
            passes.append(blocks := [])
        blocks.append(snippet)
        if not alone:
            open_ends[id(snippet)] = blocks
    return passes


def run_pass(blocks: list[Snippet], runner: Runner, workspace: Workspace) -> list[Judged]:
    """If a block ends the process, or can't start, the pass is made again without it."""
    chain, wanted = blocks[-1].chain, {id(block) for block in blocks}
    judged: dict[int, Judged] = {}
    if any(block.options.replies for block in chain):
        runner.expect_requests([block.code for block in chain])
    if len(chain) > 1:
        for block in chain:
            try:
                runner.require_sdks(program_from([block], workspace))
            except InputError as error:
                judged[id(block)] = Judged(None, error.problems)
        chain = [block for block in chain if id(block) not in judged]
    while waiting := wanted - judged.keys():
        while id(chain[-1]) not in waiting:
            chain.pop()
        try:
            found = _run_once(chain, waiting, runner, workspace)
        except InputError as error:
            # There is no telling which block ended its supervisor, so each is tried as the last.
            if len(waiting) > 1:
                return [judged.get(id(each)) or run_pass([each], runner, workspace)[0] for each in blocks]
            judged[waiting.pop()] = Judged(None, error.problems)
            break
        judged = {id(block): each for block, each in zip(chain, found, strict=False)} | judged
        del chain[len(found) - 1]
    return _with_causes(blocks, judged)


def _run_once(chain: list[Snippet], waiting: set[int], runner: Runner, workspace: Workspace) -> list[Judged]:
    """As far as the process got."""
    program = program_from(chain, workspace)
    indexes = {index for index, block in enumerate(chain) if id(block) in waiting}

    def attempt(trace_tools: bool) -> list[Judged]:
        runs = runner.run_each(program, indexes, trace_tools)
        problems = (Verdict(block, chain, run, workspace).problem() for block, run in zip(chain, runs, strict=False))
        return [Judged(run, [problem] if problem else []) for run, problem in zip(runs, problems, strict=True)]

    # The SDK catches a tool's exception, and only a slower, traced run sees it. One that goes online isn't run twice.
    found = attempt(program.network and bool(program.replies))
    run, problems = found[-1]
    assert run
    unseen = run.playback.waiting or (program.replies and "Traceback" in run.outcome["stderr"])
    if not program.network and (run.playback.tool_errors if problems else unseen):
        traced = attempt(True)
        found[-1] = Judged(run, (len(traced) == len(found) and traced[-1].problems) or problems)
    return found


def _with_causes(blocks: list[Snippet], judged: dict[int, Judged]) -> list[Judged]:
    """No block passes on a preamble that failed. One that misses a name is told which failure cost it that."""
    in_preamble: list[Problem] = []
    lost_with: dict[str, Snippet] = {}
    for block in blocks[-1].chain:
        run, problems = judged.get(id(block), Judged(None, []))
        if block.is_preamble:
            in_preamble += [
                replace(each, message=f"in the preamble: {each.message}", cause=Cause(Why.PREAMBLE))
                for each in problems
            ]
        elif in_preamble:
            judged[id(block)] = Judged(run, in_preamble[:1])
        elif problems:
            judged[id(block)] = Judged(run, [_explained(each, lost_with) for each in problems])
            lost_with |= dict.fromkeys(names_bound(block.code), block)
    return [judged[id(block)] for block in blocks]


def _explained(problem: Problem, lost_with: dict[str, Snippet]) -> Problem:
    cause = problem.cause
    if not (cause and cause.kind in (Why.UNDEFINED_NAME, Why.EARLIER_NAME) and cause.subject in lost_with):
        return problem
    fix = f"The block at {lost_with[cause.subject].at} would have defined it, and failed. Mend that one first."
    return replace(problem, fix=fix, cause=Cause(Why.EARLIER_FAILURE))
