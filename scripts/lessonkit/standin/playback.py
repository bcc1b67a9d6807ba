"""Plays a script's replies in order, and keeps the account of the run."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from lessonkit.standin.account import Actor, Conversation, Entry, Launch, Sent, Step
from lessonkit.standin.faults import Departure, Fault, NoReplyLeft, UnexpectedRequest, Unscripted, WrongResult
from lessonkit.standin.protocol import nested
from lessonkit.standin.wildcard import WILDCARD, matches

if TYPE_CHECKING:
    from lessonkit.standin.script import Call, Reply


class Playback:
    def __init__(self, replies: list[Reply]) -> None:
        self.replies = dict(enumerate(replies, 1))
        self.unused = dict(self.replies)
        self.faults: list[Fault] = []
        self.entries: list[Entry] = []
        self.requests: list[Sent] = []
        self.calls: dict[str, Call] = {}
        self.waiting: dict[str, Call] = {}
        self.launches: dict[str, Launch] = {}
        self.request_id = ""
        """That of the request which is being answered."""
        self._last = 0

    @property
    def unanswered(self) -> list[Call]:
        """Calls whose result the script expects, and which got none."""
        return [call for call in self.waiting.values() if (call.result, call.error) != (None, None)]

    @property
    def tool_errors(self) -> list[str]:
        return [entry.step["text"] for entry in self.entries if entry.step["kind"] == "tool" and entry.step["failed"]]

    def topic(self, prompt: str) -> str:
        """Which of the script's conversations starts with this prompt."""
        return next((reply.when for reply in self.replies.values() if reply.when and reply.when in prompt), "")

    def upcoming(self, conversation: Conversation) -> int | None:
        """The number of its next reply. A fork takes those that are kept for it first."""
        kinds = [True, False] if conversation.fork_of else [False]
        own = ((n, each) for fork in kinds for n, each in self.unused.items() if each.fork == fork)
        return next((number for number, reply in own if reply.when == conversation.topic), None)

    def note(self, conversation: Conversation | None, step: Step, call_id: str = "", number: int | None = None) -> None:
        """With no `number`, the step leads up to the conversation's next reply."""
        self.entries.append(Entry(conversation, number or self._position(conversation), step, call_id, self.request_id))

    def note_request(self, conversation: Conversation | None, body: dict[str, Any], by_harness: bool = False) -> None:
        self.requests.append(Sent(conversation, self._position(conversation), body, by_harness))

    def _position(self, conversation: Conversation | None) -> float:
        if conversation:
            return self.upcoming(conversation) or max(conversation.replies, default=self._last) + 0.5
        return self._last + 0.5

    def peek(self, conversation: Conversation) -> tuple[int, Reply]:
        if (number := self.upcoming(conversation)) is None:
            raise NoReplyLeft(
                "the script has no reply left for this request",
                "Add a reply to the script.",
                departure=self._shortage(conversation),
            )
        if refusal := self.unused[number].refused:
            raise Unscripted(
                f"reply {number} expects a refusal, but the request is valid",
                "Change the code or the script.",
                departure=Departure("mended", number, refusal),
            )
        return number, self.unused[number]

    def _shortage(self, conversation: Conversation) -> Departure:
        others = ((number, reply.when) for number, reply in self.unused.items() if reply.when)
        if not conversation.replies and (other := next(others, None)):
            return Departure("topic", *other)
        return (
            Departure("beyond", max(conversation.replies, default=len(self.replies)))
            if self.replies
            else Departure("empty")
        )

    def take(self, number: int, conversation: Conversation | None, seen: Any) -> None:
        """`seen` is all that the model is given."""
        reply, self._last = self.unused.pop(number), number
        if conversation:
            conversation.replies.append(number)
        if reply.request_has or reply.request_lacks:
            texts = [each for each in nested(seen) if isinstance(each, str)]
            for wanted, phrases in ((True, reply.request_has), (False, reply.request_lacks)):
                for phrase in phrases:
                    if any(matches(f"{WILDCARD}{phrase}{WILDCARD}", text) for text in texts) != wanted:
                        message = f"the request for reply {number} {'lacks' if wanted else 'has'} {phrase!r}"
                        fix = f"Fix the code, or the reply's 'request_{'has' if wanted else 'lacks'}' in the script."
                        departure = Departure("lacks" if wanted else "has", number, phrase)
                        self.faults.append(
                            UnexpectedRequest(message, fix, *[phrase] * (not wanted), departure=departure)
                        )

    def start_calls(self, number: int, prefix: str) -> dict[str, Call]:
        calls = {f"{prefix}_{number:02}_{n}": call for n, call in enumerate(self.replies[number].calls, 1)}
        self.calls.update(calls)
        self.waiting.update(calls)
        return calls

    def note_reply(self, conversation: Conversation, number: int, stop_reason: str) -> None:
        reply = self.replies[number]
        code = [call.signature for call in reply.calls]
        step = Step(kind="reply", actor="anthropic", text=reply.say, code=code, stop_reason=stop_reason)
        self.note(conversation, step, number=number)

    def receive_result(self, conversation: Conversation, call_id: str, text: str, failed: bool, actor: Actor) -> None:
        call = self.waiting.pop(call_id, None)
        if call is None:
            return
        self.note(
            conversation, Step(kind="tool", actor=actor, text=text, code=[call.signature], failed=failed), call_id
        )
        expected = call.error if failed else call.result
        if failed != (call.error is not None) or not (expected is None or matches(expected, text)):
            wanted = call.result if call.error is None else call.error
            message = f"the tool {call.tool} {'failed with' if failed else 'returned'} {text!r:.300}"
            if wanted is not None:
                message += f", but the script expects {'the error ' * (call.error is not None)}{wanted!r}"
            name = call.tool.rpartition("__")[2]
            fix = "Fix the tool, or the call's 'result' or 'error' in the script."
            number = next(n for n, reply in self.replies.items() if any(each is call for each in reply.calls))
            shown = WILDCARD if wanted is None else wanted
            departure = Departure("result", number, call.tool, shown, text, call.error is not None, failed)
            self.faults.append(WrongResult(message, fix, f"def {name}", name, departure=departure))

    def expects_refusal(self, message: str) -> bool:
        number, reply = next(iter(self.unused.items()), (0, None))
        if reply and reply.refused and reply.refused in message:
            self.take(number, None, None)
            return True
        return False


def require_declared(number: int, reply: Reply, tools: Collection[str]) -> None:
    for call in reply.calls:
        if call.tool not in tools and not call.undeclared:
            raise Unscripted(
                f"reply {number} calls the tool '{call.tool}', which the request doesn't declare",
                f"Declare it, or script one of: {', '.join(sorted(tools)) or '(no tools)'}. If that is the point, "
                "give the call 'undeclared: true'.",
                "tools",
                departure=Departure("tool", number, call.tool, call.tool, ", ".join(sorted(tools))),
            )
