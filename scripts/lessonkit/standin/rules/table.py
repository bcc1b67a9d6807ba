"""The table of rules. Each names the page of the API's documentation that it comes from."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, TypeVar

from lessonkit.standin.protocol import Refusal

Subject = Literal["request", "any prompt", "prompt", "message", "batch", "agent", "session", "session update", "event"]
"""What a rule looks at. A "message" is a prompt that is to be answered, and not only counted. "any prompt" includes
the Agent SDK's, whose program is newer than the documentation and is otherwise trusted to know the API."""

Refusals = Iterator[Refusal]
Check = TypeVar("Check", bound=Callable[[Any], Refusals])


class Rule(NamedTuple):
    name: str
    subject: Subject
    page: str
    refuses: str
    status: int
    check: Callable[[Any], Refusals]


RULES: list[Rule] = []


def rule(subject: Subject, page: str, refuses: str, status: int = 400) -> Callable[[Check], Check]:
    def add(check: Check) -> Check:
        RULES.append(Rule(check.__name__.replace("_", "-"), subject, page, refuses, status, check))
        return check

    return add


def enforce(value: object, *subjects: Subject) -> None:
    for each in RULES:
        for refusal in each.check(value) if each.subject in subjects else ():
            refusal.status = each.status
            refusal.fix = f"{refusal.fix or 'Correct that field.'} (Rule {each.name}, from {each.page}.)"
            raise refusal
