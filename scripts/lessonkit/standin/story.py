"""Tells a run as steps, in an order that is the same each time: by the script, with each subagent inside its call."""

from collections.abc import Iterator
from typing import Any

from lessonkit.standin import harness
from lessonkit.standin.account import Authored, Conversation, Entry, Launch, Step
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import text_of
from lessonkit.standin.wildcard import WILDCARD, matches

MAX_TEXT = 4000


def steps_of(playback: Playback, authored: Authored | None = None) -> list[Step]:
    steps = list(_Story(playback, authored or Authored()).tell(None))
    return [
        {**step, "text": f"{step['text'][:MAX_TEXT]} {WILDCARD}"} if step["text"][MAX_TEXT:] else step for step in steps
    ]


def result_text(playback: Playback, call_id: str, text: str, failed: bool) -> str:
    """A tool's result, less what the script masks and the Agent SDK's own words around a subagent's."""
    if (launch := playback.launches.get(call_id)) and not failed:
        return "" if launch.in_background else _report(playback, launch)
    call = playback.calls.get(call_id)
    expected = call and (call.error if failed else call.result)
    return expected if expected and matches(expected, text) else text


def _report(playback: Playback, launch: Launch) -> str:
    replies = launch.conversation.replies if launch.conversation else []
    return playback.replies[replies[-1]].say if replies else ""


class _Story:
    def __init__(self, playback: Playback, authored: Authored) -> None:
        self._playback, self._hooks = playback, authored.hooks
        self._entries = sorted(playback.entries, key=lambda entry: entry.number)
        answered = (entry.conversation for entry in self._entries if entry.step["kind"] in ("reply", "broken"))
        self._sessions = [each for each in dict.fromkeys(answered) if each and not each.launch]
        self._sent_back = (
            hook.get("reason", "")
            for hook in authored.hooks
            if hook["event"] == "Stop" and hook.get("decision") == "block"
        )

    def tell(self, launch: Launch | None) -> Iterator[Step]:
        """The steps of one subagent, or of everyone else."""
        under_way: dict[str, Iterator[Step]] = {}
        for entry in self._entries:
            if (entry.conversation.launch if entry.conversation else None) is not launch:
                continue
            if entry.step["kind"] == "request":
                yield from under_way.pop(entry.call_id, ())
            for step in self._as_it_happened(entry):
                yield {**step, **self._whose(entry.conversation)}  # type: ignore[typeddict-item]
            if entry.step["kind"] == "reply":
                started = [each for each in self._playback.launches.values() if each.number == entry.number]
                under_way |= {each.call_id: self.tell(each) for each in started}
                # All start before any goes on.
                yield from filter(None, (next(under_way[each.call_id], None) for each in started))
                yield from (step for each in started if not each.in_background for step in under_way.pop(each.call_id))
        for steps in under_way.values():
            yield from steps

    def _whose(self, conversation: Conversation | None) -> dict[str, Any]:
        whose: dict[str, Any] = {}
        while conversation and (launch := conversation.launch):
            whose["agents"] = [str(launch.call.input.get("subagent_type", "general-purpose")), *whose.get("agents", [])]
            together = sum(
                each.number == launch.number and bool(each.conversation) for each in self._playback.launches.values()
            )
            if launch.in_background or together > 1:
                whose["overlaps"] = True
            conversation = launch.parent
        if len(self._sessions) > 1 and conversation in self._sessions:
            whose["session"] = self._sessions.index(conversation) + 1
            if conversation.fork_of in self._sessions:
                whose["fork_of"] = self._sessions.index(conversation.fork_of) + 1
        return whose

    def _as_it_happened(self, entry: Entry) -> Iterator[Step]:
        step, launch = entry.step, self._playback.launches.get(entry.call_id)
        if step["kind"] == "request" and launch:
            yield Step(kind="report", actor="sdk", text=_report(self._playback, launch))
        elif step["kind"] == "request" and not step["text"] and (reason := next(self._sent_back, None)) is not None:
            yield Step(kind="send_back", actor="hook", text=str(reason))
        elif step["kind"] == "tool" and entry.call_id:
            yield from self._tool(entry, launch)
        else:
            yield step

    def _tool(self, entry: Entry, launch: Launch | None) -> Iterator[Step]:
        step, call = entry.step, self._playback.calls[entry.call_id]
        denials = [hook["message"] for hook in self._hooks if hook["event"] == "permission"]
        if step["failed"] and (reason := harness.hook_denial(step["text"])) is not None:
            yield Step(kind="deny", actor="hook", text=reason, code=step["code"])
            return
        if step["failed"] and step["text"] in denials:
            yield Step(kind="deny", actor="code", text=step["text"], code=step["code"])
            return
        changes = {
            key: value
            for hook in self._hooks
            if hook["call"] == entry.call_id
            for key, value in (hook.get("hookSpecificOutput") or {}).items()
        }
        if isinstance(changes.get("updatedInput"), dict) and changes["updatedInput"] != call.input:
            step = {**step, "code": [call.model_copy(update={"input": changes["updatedInput"]}).signature]}
            yield Step(kind="new_input", actor="hook", text="", code=step["code"])
        text = result_text(self._playback, entry.call_id, step["text"], step["failed"])
        if launch and not step["failed"]:
            yield Step(kind="launch" if launch.in_background else "report", actor="sdk", text=text)
        # The SDK ignores a replacement of the wrong form, so it counts only if it is what was sent.
        elif _is_sent(changes.get("updatedToolOutput", changes.get("updatedMCPToolOutput")), step["text"]):
            yield {**step, "text": ""}
            yield Step(kind="new_result", actor="hook", text=text)
        else:
            yield {**step, "text": text}


def _is_sent(replacement: Any, sent: str) -> bool:
    if isinstance(replacement, dict):
        return any(isinstance(value, str) and value and value.strip() in sent for value in replacement.values())
    return isinstance(replacement, str | list) and text_of(replacement).strip() == sent.strip()
