"""Tells a run as steps, in an order that is the same each time: by the script, with each subagent inside its call."""

from collections.abc import Iterator
from typing import Any

from lessonkit.standin import harness
from lessonkit.standin.account import Acted, Authored, Conversation, Entry, Launch, Step
from lessonkit.standin.acts import Acts, with_lines
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import text_of
from lessonkit.standin.wildcard import WILDCARD, matches

MAX_TEXT = 4000


def steps_of(playback: Playback, authored: Authored | None = None, acted: Acted | None = None) -> list[Step]:
    """Without `acted`, they are what the wire alone shows."""
    steps = list(_Story(playback, authored or Authored(), Acts(playback, acted) if acted else None).tell(None))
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
    def __init__(self, playback: Playback, authored: Authored, acts: Acts | None) -> None:
        self._playback, self._hooks, self._acts = playback, authored.hooks, acts
        self._entries = sorted(acts.entries() if acts else playback.entries, key=lambda entry: entry.number)
        answered = (entry.conversation for entry in self._entries if entry.step["kind"] in ("reply", "broken"))
        self._sessions = [each for each in dict.fromkeys(answered) if each and not each.launch]
        self._sent_back = (
            hook for hook in authored.hooks if hook["event"] == "Stop" and hook.get("decision") == "block"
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
        whose: dict[str, Any] = {"hosted": True} if self._acts and conversation and conversation.hosted else {}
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
            yield with_lines(
                Step(kind="report", actor="sdk", text=_report(self._playback, launch)), step.get("lines", [])
            )
        elif step["kind"] == "request" and not step["text"] and (hook := next(self._sent_back, None)):
            yield self._by(Step(kind="send_back", actor="hook", text=str(hook.get("reason", ""))), [hook])
        elif step["kind"] in ("tool", "answer", "supply") and entry.call_id:
            yield from self._tool(entry, launch)
        else:
            yield step
            if step["kind"] == "reply":
                yield from self._deferred(entry)

    def _deferred(self, reply: Entry) -> Iterator[Step]:
        """Nothing on the wire shows that a hook put a call off."""
        calls = self._playback.replies[int(reply.number)].calls
        for hook in self._hooks:
            call = self._playback.calls.get(hook["call"])
            deferred = (hook.get("hookSpecificOutput") or {}).get("permissionDecision") == "defer"
            if deferred and call and any(call is each for each in calls):
                yield self._by(Step(kind="defer", actor="hook", text="", code=[call.signature]), [hook])

    def _tool(self, entry: Entry, launch: Launch | None) -> Iterator[Step]:
        step, call = entry.step, self._playback.calls[entry.call_id]
        denials = [hook for hook in self._hooks if hook["event"] == "permission" and hook["message"] == step["text"]]
        own = [(hook, hook.get("hookSpecificOutput") or {}) for hook in self._hooks if hook["call"] == entry.call_id]

        def giving(*keys: str) -> list[dict[str, Any]]:
            return [hook for hook, output in own if any(key in output for key in keys)]

        if step["failed"] and (reason := harness.hook_denial(step["text"])) is not None:
            against = [
                hook
                for hook, output in own
                if output.get("permissionDecision") == "deny" or hook.get("decision") == "block"
            ]
            yield self._by(Step(kind="deny", actor="hook", text=reason, code=step["code"]), against)
            return
        if step["failed"] and denials:
            yield self._by(Step(kind="deny", actor="code", text=step["text"], code=step["code"]), denials)
            return
        changes = {key: value for _, output in own for key, value in output.items()}
        if isinstance(changes.get("updatedInput"), dict) and changes["updatedInput"] != call.input:
            step = {**step, "code": [call.model_copy(update={"input": changes["updatedInput"]}).signature]}
            yield self._by(Step(kind="new_input", actor="hook", text="", code=step["code"]), giving("updatedInput"))
        text = result_text(self._playback, entry.call_id, step["text"], step["failed"])
        if launch and not step["failed"]:
            told = Step(kind="launch" if launch.in_background else "report", actor="sdk", text=text)
            yield with_lines(told, step.get("lines", []))
        # The SDK ignores a replacement of the wrong form, so it counts only if it is what was sent.
        elif _is_sent(changes.get("updatedToolOutput", changes.get("updatedMCPToolOutput")), step["text"]):
            yield {**step, "text": ""}
            hooks = giving("updatedToolOutput", "updatedMCPToolOutput")
            yield self._by(Step(kind="new_result", actor="hook", text=text), hooks)
        else:
            yield {**step, "text": text}

    def _by(self, step: Step, hooks: list[dict[str, Any]]) -> Step:
        """With the lines of these callbacks."""
        outline = self._acts and self._acts.outline
        return with_lines(step, [lines for hook in hooks if outline for lines in outline.function(hook["defined"])])


def _is_sent(replacement: Any, sent: str) -> bool:
    if isinstance(replacement, dict):
        return any(isinstance(value, str) and value and value.strip() in sent for value in replacement.values())
    return isinstance(replacement, str | list) and text_of(replacement).strip() == sent.strip()
