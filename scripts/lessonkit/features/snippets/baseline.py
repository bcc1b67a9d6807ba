"""Which failures the baseline excuses, and which of its entries have had their day."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from lessonkit.core.problem import Cause, Problem, Severity, Why
from lessonkit.features.snippets.baseline_blocks import Case
from lessonkit.features.snippets.baseline_file import Entry, State, note_of

_REMOVE = "Run `lessonkit baseline` to remove the entry."


@dataclass
class Settlement:
    excused: dict[Case, Entry] = field(default_factory=dict)
    mended: dict[Case, Entry] = field(default_factory=dict)
    unclaimed: list[Entry] = field(default_factory=list)
    """Gone, if every page was read."""

    def kept(self) -> list[Entry]:
        return [replace(entry, page=case.page) for case, entry in self.excused.items()]


def settle(entries: Iterable[Entry], cases: Sequence[Case]) -> Settlement:
    """An entry stands for one block, so a new copy has none. Among copies, it stays with the one on its page."""
    settlement, left = Settlement(), list(entries)
    # Failing blocks choose first, since the same code may pass in one place and fail in another.
    for passes in (False, True):
        waiting = [case for case in cases if case.passes is passes]
        for identity in (_on_its_page, _anywhere):
            free: dict[object, deque[Entry]] = defaultdict(deque)
            for entry in left:
                free[identity(entry)].append(entry)
            for case in (case for case in waiting if case not in settlement.excused and case not in settlement.mended):
                if queue := free.get(identity(case)):
                    entry = queue.popleft()
                    is_mended = passes and entry.state is not State.FLAKY
                    (settlement.mended if is_mended else settlement.excused)[case] = entry
            left = [entry for queue in free.values() for entry in queue]
    settlement.unclaimed = left
    return settlement


def _on_its_page(each: Entry | Case) -> object:
    return each.key, each.page


def _anywhere(each: Entry | Case) -> object:
    return each.key


def too_slow(entries: Iterable[Entry], cases: Sequence[Case]) -> set[Case]:
    """Those that would only use up the default time limit again. One that another continues has to run anyway."""
    continued = {id(case.snippet.earlier) for case in cases if case.snippet}
    slow = settle((entry for entry in entries if entry.state is State.SLOW), cases).excused
    return {case for case in slow if (each := case.snippet) and not (each.options.timeout or id(each) in continued)}


def entry_for(case: Case) -> Entry:
    problem = case.problems[0]
    timed_out = problem.cause and problem.cause.kind is Why.TIMEOUT
    state = State.SLOW if timed_out else State.FAILS if case.snippet else State.BROKEN
    return Entry(case.page, case.key, state, note_of(case.first_line, problem.message))


def mended_problem(case: Case, entry: Entry) -> Problem:
    fix = f"{_REMOVE} If it passes only at times, change '{entry.state}' to '{State.FLAKY}' at {entry.at}."
    # One that timed out may just have met a quicker machine.
    severity = Severity.NOTICE if entry.state is State.SLOW else Severity.ERROR
    message = "this block passes now, and is still in the baseline"
    return Problem(case.at, message, fix, severity=severity, cause=Cause(Why.STALE_BASELINE))


def gone_problem(entry: Entry) -> Problem:
    message = f"this entry's block, last seen in {entry.page}, was edited, removed or left out"
    return Problem(entry.at, message, _REMOVE, entry.note, cause=Cause(Why.STALE_BASELINE))
