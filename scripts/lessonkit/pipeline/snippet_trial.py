"""Runs the snippets of some pages, and holds their failures against the baseline."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lessonkit.core.course import Course, Source
from lessonkit.core.problem import Cause, Problem, Why
from lessonkit.features.snippets.baseline import Settlement, gone_problem, mended_problem, settle, too_slow
from lessonkit.features.snippets.baseline_blocks import Case, cases_of, page_name
from lessonkit.features.snippets.baseline_file import Entry
from lessonkit.features.snippets.check import Result, check_all
from lessonkit.features.snippets.inventory import take_inventory
from lessonkit.features.snippets.snippet import Treatment
from lessonkit.features.snippets.tally import Tally
from lessonkit.features.snippets.update import apply
from lessonkit.page.page import ReadPages, Skip
from lessonkit.runtimes.process.runner import Runner


@dataclass
class Verdicts:
    failures: list[Problem]
    """Of the blocks that the baseline doesn't excuse."""
    others: list[Problem]
    """Those that are no block's, which no baseline excuses."""
    stale: list[Problem]
    settlement: Settlement
    gone: list[Entry]


class SnippetTrial:
    def __init__(self, course: Course, selected: Sequence[Source], read: ReadPages, entries: Sequence[Entry]) -> None:
        self._course, self._read, self._selected = course, read, set(selected)
        pages = read(selected).values()
        self.found = take_inventory(course, pages)
        self.cases = cases_of(self.found, pages, course.workspace)
        self.results: dict[Case, Result] = {}
        self.updated: list[str] = []
        of_blocks = {problem for case in self.cases for problem in case.problems}
        self._others = [problem for problem in self.found.problems if problem not in of_blocks]
        # A block that isn't here may have moved to a page that wasn't, or couldn't be, read.
        self._saw_everything = len(selected) == len(course.sources) and not self._others
        self.elsewhere = self._held_elsewhere(entries)
        self._entries = list((Counter(entries) - Counter(self.elsewhere)).elements()) if self.elsewhere else entries

    def _held_elsewhere(self, entries: Sequence[Entry]) -> list[Entry]:
        """Entries whose block is still on a page that wasn't asked for. Its twin here is then a copy, not a move."""
        keys = {case.key for case in self.cases}
        names = {entry.page for entry in entries if entry.key in keys}
        others = (each for each in self._course.sources if each not in self._selected and page_name(each.path) in names)
        if not (pages := self._read(others).values()):
            return []
        cases = cases_of(take_inventory(self._course, pages), pages, self._course.workspace)
        names = {case.page for case in cases} - {case.page for case in self.cases}
        return list(settle((entry for entry in entries if entry.page in names), cases).excused.values())

    def run(
        self,
        timeout: float | None,
        progress: Callable[[int, int], None],
        update: bool = False,
        slow: bool = False,
        started: Sequence[Runner] = (),
    ) -> None:
        """`slow` also runs those that timed out when they were baselined, as a time limit of one's own does."""
        waived = set() if slow or timeout else too_slow(self._entries, self.cases)
        wanted = {case: case.snippet for case in self.cases if case.snippet and case not in waived}
        results = check_all(list(wanted.values()), self._course.workspace, timeout, update, progress, started)
        self.results = dict(zip(wanted, results, strict=True))
        self._record()
        for case, result in self.results.items():
            # A preamble that fails is a wrong setting, and says nothing of the blocks after it.
            for problem in result.problems:
                (self._others if problem.cause == Cause(Why.PREAMBLE) else case.problems).append(problem)
            case.passes = not result.problems

    def _record(self) -> None:
        # In a page with a broken block, what looks like output may be the author's text.
        broken, plans = {problem.at.path for problem in self.found.problems}, []
        for result in (result for result in self.results.values() if result.plan):
            if broken.isdisjoint([result.snippet.page, result.snippet.at.path]):
                plans.append(result.plan)
            elif self._entries:
                # If the broken block is baselined, nothing else would tell.
                message = "nothing was recorded for this block, since its page has a broken one"
                result.problems.append(Problem(result.snippet.at, message, "Mend that one, then run --update again."))
        self.updated = apply(filter(None, plans), self._course.workspace, self._others)

    def verdicts(self) -> Verdicts:
        settlement = settle(self._entries, self.cases)
        gone = settlement.unclaimed if self._saw_everything else []
        problems = [problem for case in self.cases if case not in settlement.excused for problem in case.problems]
        stale = [*(mended_problem(*pair) for pair in settlement.mended.items()), *map(gone_problem, gone)]
        return Verdicts(problems, list(dict.fromkeys(self._others)), stale, settlement, gone)

    def tally(self, settlement: Settlement) -> Tally:
        found, excused = self.found, settlement.excused
        results = [result for case, result in self.results.items() if case not in excused]
        marked = [Skip(each.at, each.options.skip) for each in found.snippets if each.treatment is Treatment.SKIP]
        partly = [skip for result in results if (skip := result.skip)]
        skips = sorted([*marked, *partly, *found.skips], key=lambda skip: skip.at)
        failed = sum(bool(result.problems) for result in results)
        compiled = sum(each.snippet.treatment is Treatment.COMPILE and not each.problems for each in results)
        left_out = sum(each.treatment is Treatment.LEAVE_OUT for each in found.snippets)
        counts = {"passed": len(results) - failed - len(partly) - compiled, "failed": failed, "skipped": len(skips)}
        counts |= +Counter({"compiled": compiled, "left out": left_out})
        aids = Counter(aid for result in self.results.values() for aid in result.snippet.aids)
        baselined = sorted((case.at, str(entry.state)) for case, entry in excused.items())
        return Tally(counts | {"baselined": len(baselined)}, dict(sorted(aids.items())), skips, baselined)
