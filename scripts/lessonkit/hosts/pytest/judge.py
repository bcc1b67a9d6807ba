"""Runs one block at a time for pytest, and holds it against the baseline."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import pytest

from lessonkit.core.problem import Severity
from lessonkit.features.snippets.baseline import mended_problem, settle, too_slow
from lessonkit.features.snippets.baseline_blocks import Case
from lessonkit.features.snippets.baseline_file import Entry
from lessonkit.features.snippets.check import Result
from lessonkit.features.snippets.snippet import Snippet


class Judge:
    def __init__(self, entries: Sequence[Entry], cases: Sequence[Case]) -> None:
        self._slow = too_slow(entries, cases)
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        self._copies: dict[str, list[Case]] = defaultdict(list)
        self._results: dict[Case, Result] = {}
        for entry in entries:
            self._entries[entry.key].append(entry)
        for case in cases:
            self._copies[case.key].append(case)

    def to_run(self, cases: Iterable[Case]) -> dict[Case, Snippet]:
        """Where a block has more copies than entries, only running them all tells whose the entries are."""
        needed = []
        for case in cases:
            copies = self._copies[case.key]
            needed += copies if 0 < len(self._entries[case.key]) < len(copies) else [case]
        return {case: case.snippet for case in needed if case.snippet and case not in self._slow}

    def test(self, case: Case, check: Callable[[Snippet], Result]) -> Result | None:
        """Ends the test, unless the block has passed in its own right."""
        for each, snippet in self.to_run([case]).items():
            if each not in self._results:
                result = self._results[each] = check(snippet)
                each.problems, each.passes = result.problems, not result.problems
        settlement = settle(self._entries[case.key], self._copies[case.key]) if self._entries[case.key] else None
        if settlement and (entry := settlement.excused.get(case)):
            pytest.xfail(f"baselined at {entry.at}")
        problems = case.problems
        if settlement and (entry := settlement.mended.get(case)):
            problems = [each for each in [mended_problem(case, entry)] if each.severity is Severity.ERROR]
        if problems:
            pytest.fail("\n".join(map(str, problems)), pytrace=False)
        return self._results.get(case)
