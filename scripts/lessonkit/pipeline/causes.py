"""Says once what many problems have in common, with the setting that would mend them all."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from lessonkit.core.problem import Cause, Problem, Why

_FEWEST = 3
_PLACES_SHOWN = 5
_WHERE = {
    "where": "under `extra: lessonkit:` in mkdocs.yml, or under `lessonkit:` in a page's front matter",
    # A setting that checks less is not offered for the whole site.
    "locally": "under `lessonkit:` in their page's front matter, or for a folder under `extra: lessonkit: paths:`",
}
_WORDING = {
    Why.MISSING_MODULE: (
        "{count} blocks import '{subject}', which is not installed",
        "Install it beside lessonkit. If it is only an example, set `compile: true` {locally}.",
    ),
    Why.EARLIER_NAME: (
        "{count} blocks use a name that an earlier block of their page defines",
        "Set `continue: true` {where}.",
    ),
    Why.UNDEFINED_NAME: (
        "{count} blocks use the name '{subject}', which is not defined",
        "Define or import it in a `preamble` {where}.",
    ),
    Why.TOP_LEVEL_AWAIT: (
        "{count} blocks use await outside a function",
        "If readers run them in a notebook or `python -m asyncio`, set `await: true` {where}.",
    ),
    Why.FRAGMENT: (
        "{count} blocks are fragments, which can't run alone",
        "Set `compile: true` {locally}.",
    ),
    Why.SYNTAX: (
        "{count} blocks are not valid Python",
        "Mend them, or label them as text. If they are sketches, set `leave_out: true` {locally}.",
    ),
    Why.NETWORK: (
        "{count} blocks use the network, which is blocked",
        "Set `compile: true` {locally}. To let a block connect, put <!-- lessonkit: network --> above it.",
    ),
    Why.TIMEOUT: (
        "{count} blocks timed out",
        "Give them longer with --timeout. If they never end, set `compile: true` {locally}.",
    ),
    Why.EARLIER_FAILURE: ("{count} blocks continue one that fails", "Mend the earlier block first."),
    Why.PREAMBLE: ("{count} preambles fail", "Mend them first: no block passes after one that fails."),
    Why.STALE_BASELINE: (
        "{count} entries of the baseline are mended or gone",
        "Run `lessonkit baseline` to remove them.",
    ),
}


@dataclass
class Group:
    cause: Cause
    problems: list[Problem]

    @property
    def summary(self) -> Problem:
        """At the first one's place, with that one as the example."""
        first, count = self.problems[0], len(self.problems)
        message, fix = (
            text.format(count=count, subject=self.cause.subject, **_WHERE) for text in _WORDING[self.cause.kind]
        )
        lines = [f"{each.at}: {each.message}" for each in self.problems[:_PLACES_SHOWN]]
        lines += [f"and {count - _PLACES_SHOWN} more"] * (count > _PLACES_SHOWN)
        return Problem(first.at, message, fix, "\n".join(lines), first.severity, self.cause)


def groups_of(problems: Iterable[Problem]) -> list[Group]:
    """The largest first."""
    by_cause: dict[Cause, list[Problem]] = defaultdict(list)
    for problem in problems:
        if cause := problem.cause:
            names_subject = "{subject}" in _WORDING[cause.kind][0]
            by_cause[cause if names_subject else Cause(cause.kind)].append(problem)
    groups = (Group(cause, members) for cause, members in by_cause.items() if len(members) >= _FEWEST)
    return sorted(groups, key=lambda group: -len(group.problems))


def said_once(problems: list[Problem]) -> list[Problem]:
    """Groups come last, where a terminal leaves them in view."""
    groups = groups_of(problems)
    grouped = {problem for group in groups for problem in group.problems}
    return [*(problem for problem in problems if problem not in grouped), *(group.summary for group in groups)]
