"""Plays a script's replies in order, and keeps the account of a run: its steps and its faults."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection
from typing import TYPE_CHECKING, Literal, NotRequired

from typing_extensions import TypedDict

if TYPE_CHECKING:
    from lessonkit.standin.script import Call, Reply

WILDCARD = "[...]"

Actor = Literal["code", "sdk", "anthropic"]


class Step(TypedDict):
    kind: Literal["create", "request", "results", "resume", "reply", "tool", "refusal"]
    actor: Actor
    text: str
    code: NotRequired[list[str]]
    stop_reason: NotRequired[str]
    failed: NotRequired[bool]


class Fault(Exception):
    """Something that fails a run. `clues` are words to look for in the code, best first, to find its line."""

    def __init__(self, message: str, fix: str = "", *clues: str) -> None:
        super().__init__(message)
        self.message, self.fix, self.clues = message, fix, clues


class Refused(Fault):
    """The API would refuse a request, and the script doesn't expect that."""


class WrongResult(Fault):
    """A tool's result isn't the script's."""


class Unscripted(Fault):
    """The program went where the script has no answer. Nothing is invented."""


class NoReplyLeft(Unscripted):
    pass


def matches(expected: str, actual: str) -> bool:
    """Equality, in which `[...]` stands for any text."""
    first, *rest = expected.split(WILDCARD)
    if not rest:
        return expected == actual
    position = len(first)
    for piece in rest[:-1]:
        if (position := actual.find(piece, position)) < 0:
            return False
        position += len(piece)
    return actual.startswith(first) and actual[position:].endswith(rest[-1])


class Playback:
    def __init__(self, replies: list[Reply]) -> None:
        self.unused = dict(enumerate(replies))
        self.faults: list[Fault] = []
        self._topics = [reply.when for reply in replies if reply.when]
        self._steps: dict[str, list[Step]] = defaultdict(list)
        self.waiting: dict[str, Call] = {}

    @property
    def steps(self) -> list[Step]:
        # Grouped by conversation, since concurrent ones arrive in any order.
        return [step for topic in sorted(self._steps) for step in self._steps[topic]]

    @property
    def unanswered(self) -> list[Call]:
        """Calls whose result the script expects, and which got none."""
        return [call for call in self.waiting.values() if (call.result, call.error) != (None, None)]

    def topic(self, prompt: str) -> str:
        """Which of the script's conversations starts with this prompt."""
        return next((when for when in self._topics if when in prompt), "")

    def note(self, topic: str, step: Step) -> None:
        self._steps[topic].append(step)

    def next_reply(self, topic: str, tools: Collection[str], prefix: str) -> tuple[int, Reply, dict[str, Call]]:
        """The reply, its number, and its calls by id."""
        index = next((index for index, reply in self.unused.items() if reply.when == topic), None)
        if index is None:
            raise NoReplyLeft("the script has no reply left for this request", "Add a reply to the script.")
        reply = self.unused[index]
        if reply.refused:
            message = f"reply {index + 1} expects a refusal, but the request is valid"
            raise Unscripted(message, "Change the code or the script.")
        for call in reply.calls:
            if call.tool not in tools:
                raise Unscripted(
                    f"reply {index + 1} calls the tool '{call.tool}', which the request doesn't declare",
                    f"Declare it, or script one of: {', '.join(sorted(tools)) or '(no tools)'}.",
                    "tools",
                )
        del self.unused[index]
        calls = {f"{prefix}_{index + 1:02}_{n}": call for n, call in enumerate(reply.calls, 1)}
        self.waiting.update(calls)
        return index + 1, reply, calls

    def note_reply(self, topic: str, reply: Reply, stop_reason: str) -> None:
        code = [_signature(call) for call in reply.calls]
        self.note(topic, Step(kind="reply", actor="anthropic", text=reply.say, code=code, stop_reason=stop_reason))

    def receive_result(self, topic: str, call_id: str, text: str, failed: bool, actor: Actor) -> None:
        call = self.waiting.pop(call_id, None)
        if call is None:
            return
        text = without_reminders(text)
        self.note(topic, Step(kind="tool", actor=actor, text=text, code=[_signature(call)], failed=failed))
        expected = call.error if failed else call.result
        if failed != (call.error is not None) or not (expected is None or matches(expected, text)):
            wanted = call.result if call.error is None else call.error
            message = f"the tool {call.tool} {'failed with' if failed else 'returned'} {text!r:.300}"
            if wanted is not None:
                message += f", but the script expects {'the error ' * (call.error is not None)}{wanted!r}"
            name = call.tool.rpartition("__")[2]
            fix = "Fix the tool, or the call's 'result' or 'error' in the script."
            self.faults.append(WrongResult(message, fix, f"def {name}", name))

    def expects_refusal(self, message: str) -> bool:
        index, reply = next(iter(self.unused.items()), (0, None))
        if reply and reply.refused and reply.refused in message:
            del self.unused[index]
            return True
        return False


def without_reminders(text: str) -> str:
    """Take out the notes, such as today's date, that the Agent SDK's harness adds for the model."""
    return re.sub(r"\s*<system-reminder>.*?</system-reminder>\s*", "", text, flags=re.DOTALL)


def _signature(call: Call) -> str:
    arguments = ", ".join(f"{name}={value!r}" for name, value in call.input.items())
    return f"{call.tool}({arguments})"
