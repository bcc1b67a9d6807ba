"""Tells which conversation a request belongs to, and keeps subagents that run at once in one order."""

from itertools import takewhile

from lessonkit.standin import harness
from lessonkit.standin.account import Conversation, Launch
from lessonkit.standin.playback import Playback
from lessonkit.standin.prompt import Prompt, Turn
from lessonkit.standin.protocol import Json, text_of


def _gist(blocks: list[Json]) -> tuple[str, ...]:
    """What tells one reply from another, even when a program sends back only part of it."""
    return tuple(block["id"] for block in blocks if block["type"] == "tool_use") or (text_of(blocks),)


class Conversations:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._by_identity: dict[tuple[str, str], Conversation] = {}
        self._replies: dict[tuple[str, ...], tuple[Conversation, int]] = {}
        self._unanswered: dict[str, Conversation] = {}

    def of(self, prompt: Prompt) -> Conversation:
        opening = _opening(prompt)
        topic, (earlier, number) = self._playback.topic(opening), self.last_reply(prompt)
        if not harness.is_harness(prompt.request):
            if earlier:
                # Going on from anything but its last reply leaves the rest of that conversation behind.
                return (
                    earlier
                    if number == earlier.replies[-1] or self._failed_since(earlier, number)
                    else Conversation(topic, earlier)
                )
            if topic not in self._unanswered or self._unanswered[topic] in {each for each, _ in self._replies.values()}:
                self._unanswered[topic] = Conversation(topic)
            return self._unanswered[topic]
        if (identity := harness.identity(prompt.request)) not in self._by_identity:
            unclaimed = (each for each in self._playback.launches.values() if identity[1] and not each.conversation)
            launch = max(
                (each for each in unclaimed if _brief(each) in opening),
                key=lambda each: len(_brief(each)),
                default=None,
            )
            self._by_identity[identity] = Conversation(topic, None if launch else earlier, launch)
            if launch:
                launch.conversation = self._by_identity[identity]
        return self._by_identity[identity]

    def last_reply(self, prompt: Prompt) -> tuple[Conversation | None, int]:
        """The last of our replies that the prompt's history has."""
        opening = _opening(prompt)
        turns = (turn for turn in reversed(prompt.dialogue) if turn.role == "assistant")
        return next(
            (
                self._replies[key]
                for turn in turns
                for each in _gists(turn)
                if (key := (opening, *each)) in self._replies
            ),
            (None, 0),
        )

    def remember(self, conversation: Conversation, number: int, content: list[Json], prompt: Prompt) -> None:
        self._replies[_opening(prompt), *_gist(content)] = conversation, number
        calls = [block for block in content if block["type"] == "tool_use"]
        conversation.is_idle = not calls
        for block in calls:
            if (
                harness.is_harness(prompt.request)
                and block["name"] == harness.SUBAGENT_TOOL
                and (call := self._playback.calls.get(block["id"]))
            ):
                background = harness.runs_in_background(block["input"], prompt.tools.get(block["name"], {}))
                self._playback.launches[block["id"]] = Launch(block["id"], call, conversation, number, background)

    def _failed_since(self, conversation: Conversation, number: int) -> bool:
        """Whether all that it got after this reply was errors, counts and broken streams."""
        later = (self._playback.replies[each] for each in conversation.replies if each > number)
        return all(reply.error or reply.breaks or reply.tokens is not None for reply in later)

    def must_wait(self, conversation: Conversation) -> bool:
        """Subagents start together, then take turns in the order of their calls.

        One in the background waits until its parent is idle, since the parent's next request would otherwise have
        its report in one run and lack it in the next.
        """
        if not (launch := conversation.launch):
            return False
        peers = [
            each
            for each in self._playback.launches.values()
            if each.parent is launch.parent and self._is_scripted(each)
        ]
        if any(each.number == launch.number and not each.conversation for each in peers):
            return True
        before = [
            each
            for each in takewhile(lambda each: each is not launch, peers)
            if each.in_background == launch.in_background
        ]
        if launch.in_background:
            return not (launch.parent.is_idle and all(each.reported for each in before))
        return any(
            each.conversation and self._playback.upcoming(each.conversation) and not each.conversation.is_idle
            for each in before
            if each.number == launch.number
        )

    def _is_scripted(self, launch: Launch) -> bool:
        """One that a hook denies never starts, and has no replies."""
        playback = self._playback
        # The notice of a launch in the background may come back before the subagent's first request.
        is_launched = launch.in_background and any(
            entry.call_id == launch.call_id and not entry.step.get("failed") for entry in playback.entries
        )
        is_due = (is_launched or launch.call_id in playback.waiting) and launch.call.error is None
        return bool(launch.conversation or (is_due and playback.topic(_brief(launch))))


def _opening(prompt: Prompt) -> str:
    return harness.without_reminders(text_of([block for turn in prompt.dialogue[:1] for block in turn.of_type("text")]))


def _brief(launch: Launch) -> str:
    return str(launch.call.input.get("prompt", "")).strip()


def _gists(turn: Turn) -> list[tuple[str, ...]]:
    """A turn that was paused and resumed holds several replies, the last of which ends it."""
    blocks = [block for _, block in turn.blocks]
    return [_gist(blocks), _gist(blocks[-1:])]
