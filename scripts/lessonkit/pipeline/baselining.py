"""`lessonkit baseline`: records today's failures once, and from then on removes entries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lessonkit.core.course import Source
from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.features.snippets import baseline_file
from lessonkit.features.snippets.baseline import entry_for
from lessonkit.pipeline.library import Host, Library
from lessonkit.pipeline.reading import Detail
from lessonkit.pipeline.snippet_trial import SnippetTrial


@dataclass
class Revision:
    entries: int
    added: list[Problem]
    """The first problem of each block that was added."""
    mended: int
    gone: int
    refused: list[Problem]
    """Of the blocks that fail and were not added."""
    others: list[Problem]
    """Those that no baseline excuses."""


def revise_baseline(
    host: Host, selected: Sequence[Source], add: bool, timeout: float | None, progress: Callable[[int, int], None]
) -> Revision:
    workspace = host.course.workspace
    before = baseline_file.load(workspace, merging=True)
    trial = SnippetTrial(host.course, selected, Library(host, Detail.CODE).read, before or [])
    trial.run(timeout, progress, slow=True)
    verdicts = trial.verdicts()
    if before is None and verdicts.others:
        # They may hide blocks, which a second run could no longer add.
        fix = "Mend it, then run `lessonkit baseline` again."
        unwritten = Problem(Place(baseline_file.PATH), "not written, since a problem above can't be baselined", fix)
        raise InputError(*sorted(verdicts.others), unwritten)
    settlement = verdicts.settlement
    failing = [case for case in trial.cases if case.problems and case not in settlement.excused]
    added, refused = (failing, []) if add or before is None else ([], failing)
    unseen = [] if verdicts.gone else settlement.unclaimed
    entries = [*trial.elsewhere, *unseen, *settlement.kept(), *map(entry_for, added)]
    # An empty one is kept too, or the next run would record afresh.
    baseline_file.save(workspace, entries)
    return Revision(
        entries=len(entries),
        added=sorted(case.problems[0] for case in added),
        mended=len(settlement.mended),
        gone=len(verdicts.gone),
        refused=sorted({problem for case in refused for problem in case.problems}),
        others=sorted(verdicts.others),
    )
