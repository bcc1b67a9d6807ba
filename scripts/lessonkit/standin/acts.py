"""Fits what a program was seen to do to what crossed the wire: which lines made each entry, and which tools ran."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from lessonkit.standin import harness
from lessonkit.standin.account import Acted, Conversation, Entry, Lines, Step
from lessonkit.standin.outline import Outline
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import Json, nested, text_of

_SENDS = ("request", "results", "resume")


class Acts:
    def __init__(self, playback: Playback, acted: Acted) -> None:
        self._playback, self.outline = playback, Outline(acted.sources)
        self._notes = [{**note, "position": position} for position, note in enumerate(acted.notes)]
        self._requests = {note["id"]: note for note in self._of("request")}
        self._replies = {
            call_id: entry
            for entry in playback.entries
            if entry.step["kind"] == "reply"
            for call_id, call in playback.calls.items()
            if any(call is each for each in playback.replies[int(entry.number)].calls)
        }
        self._results = {each.call_id: each for each in playback.entries if each.step["kind"] == "tool"}
        self._runs: dict[str, Json] = {}
        # The surest pairs are made first, so that a call that didn't run can't take another's run.
        for fits in (self._is_exact, self._is_named, self._gave_result):
            self._pair(fits)

    def entries(self) -> Iterator[Entry]:
        """Those of the wire, put right, then one for each tool whose result wasn't sent."""
        prompts, asked = self._of("prompt"), dict[Conversation | None, Json]()
        failed: set[Conversation | None] = set()
        for entry in self._playback.entries:
            step, root = entry.step.copy(), _root(entry.conversation)
            cause = self._requests.get(entry.request_id)
            # The Agent SDK's requests come from another process, so they go by the prompt that started them.
            is_retry = cause["retry"] if cause else step["actor"] == "sdk" and entry.conversation in failed
            if not cause and step["kind"] == "request" and root is entry.conversation and not is_retry:
                fitting = [each for each in prompts if each["text"] and each["text"].strip() in step["text"]]
                if prompt := max(fitting, key=lambda each: len(each["text"]), default=None):
                    prompts.remove(prompt)
                elif prompt := next((each for each in prompts if each["text"] is None), None):
                    prompts = [each for each in prompts if each["position"] >= prompt["position"]]
                asked |= {root: prompt} if prompt else {}
            if is_retry and step["kind"] in _SENDS:
                step = Step(kind="retry", actor="sdk", text="")
            (failed.add if step["kind"] in ("error", "broken") else failed.discard)(entry.conversation)
            if step["kind"] == "tool" and entry.call_id:
                steps = list(self._tool(entry, step, cause, asked.get(root)))
            else:
                steps = [with_lines(step, self._lines(entry, cause, asked.get(root)))]
            yield from (replace(entry, step=each) for each in steps)
        for call_id, run in self._runs.items():
            if call_id not in self._results:
                reply = self._replies[call_id]
                yield Entry(reply.conversation, reply.number + 0.25, self._unsent(call_id, run), call_id)
        for note in self._of("result"):
            yield from self._unsent_by_harness(note, asked)

    def _unsent_by_harness(self, note: Json, asked: dict[Conversation | None, Json]) -> Iterator[Entry]:
        """The Agent SDK runs its own tools in another process, and tells the program what they gave."""
        call_id, text = note["id"], harness.without_reminders(_text(note["result"]))
        if call_id not in self._playback.waiting or call_id in self._runs or call_id in self._playback.launches:
            return
        reply, code = self._replies[call_id], [self._playback.calls[call_id].signature]
        step = Step(kind="tool", actor="sdk", text=text, code=code, failed=note["failed"])
        entry = Entry(reply.conversation, reply.number + 0.25, step, call_id)
        for each in self._tool(entry, step, None, asked.get(_root(reply.conversation))):
            yield replace(entry, step={**each, "unsent": True} if each["kind"] == "tool" else each)

    def _of(self, kind: str) -> list[Json]:
        return [note for note in self._notes if note["kind"] == kind]

    def _lines(self, entry: Entry, request: Json | None, prompt: Json | None) -> Lines:
        cause = request or prompt
        if not cause or entry.step["kind"] in ("thinking", "tool"):
            return []
        is_hosted = entry.conversation and entry.conversation.hosted
        if entry.step["actor"] == "anthropic" and (is_hosted or not request):
            cause = next((note for note in self._notes[cause["position"] :] if note["kind"] == "read"), None)
        return self.outline.statements(cause["lines"] if cause else [])

    def _tool(self, entry: Entry, step: Step, request: Json | None, prompt: Json | None) -> Iterator[Step]:
        call, run = self._playback.calls[entry.call_id], self._runs.get(entry.call_id)
        around = self.outline.statements((request or prompt or {}).get("lines", []))
        if step["actor"] == "code":
            around = self.outline.result_maker() or around
        if step["actor"] == "anthropic":
            place = entry.conversation and entry.conversation.places.get(entry.call_id)
            yield {**step, "place": place} if place else step
        elif run and request and run["by_sdk"] and _was_replaced(run, step):
            yield self._unsent(entry.call_id, run)
            yield Step(kind="new_result", actor="code", text=step["text"])
        elif run:
            yield with_lines({**step, "actor": "sdk" if run["by_sdk"] else "code"}, self._lines_of(run))
        elif (request or prompt) and self._did_not_run(entry):
            yield with_lines({**step, "kind": "answer"}, around)
        elif step["actor"] == "code":
            yield with_lines({**step, "kind": "supply"}, around)
        elif not request and harness.is_authors_tool(call.tool):
            yield with_lines({**step, "place": "mcp"}, around)
        else:
            yield with_lines(step, around)

    def _did_not_run(self, entry: Entry) -> bool:
        """Code that works a result out in place has no function to be seen, so nothing is claimed of it."""
        step, call = entry.step, self._playback.calls[entry.call_id]
        if names := self._names(entry.call_id):
            return not any(note["name"] in names for note in self._of("overflow"))
        return step["failed"] and (call.undeclared or (step["actor"] == "sdk" and harness.never_ran(step["text"])))

    def _unsent(self, call_id: str, run: Json) -> Step:
        failed = run["failed"] or (isinstance(run["result"], dict) and run["result"].get("is_error") is True)
        step = Step(
            kind="tool",
            actor="sdk" if run["by_sdk"] else "code",
            text=_text(run["result"]),
            code=[self._playback.calls[call_id].signature],
            failed=failed,
            unsent=True,
        )
        return with_lines(step, self._lines_of(run))

    def _lines_of(self, run: Json) -> Lines:
        return [*self.outline.function(run["defined"]), *self.outline.statements(run["lines"])]

    def _pair(self, fits: Callable[[str, Json], bool]) -> None:
        taken = {run["position"] for run in self._runs.values()}
        free = [run for run in self._of("function") if run["position"] not in taken]
        # A call that ended in an error is the likelier not to have run.
        for call_id in sorted(
            self._replies, key=lambda each: each in self._results and self._results[each].step["failed"]
        ):
            result = self._results.get(call_id)
            if call_id in self._runs or (result and result.step["actor"] == "anthropic"):
                continue
            asked, answered = self._requests.get(self._replies[call_id].request_id), result and result.request_id
            first, last = (
                asked["since"] if asked else 0,
                self._requests.get(answered, {}).get("position", len(self._notes)),
            )
            if run := next((each for each in free if first <= each["position"] < last and fits(call_id, each)), None):
                self._runs[call_id] = run
                free.remove(run)

    def _names(self, call_id: str) -> set[str]:
        return self.outline.functions_for(harness.short_name(self._playback.calls[call_id].tool))

    def _is_named(self, call_id: str, run: Json) -> bool:
        tool = self._playback.calls[call_id].tool
        if self._replies[call_id].request_id not in self._requests and not run["by_sdk"]:
            return False
        return run["name"] == harness.short_name(tool) or (not run["by_sdk"] and run["name"] in self._names(call_id))

    def _is_exact(self, call_id: str, run: Json) -> bool:
        wanted = self._playback.calls[call_id].input.values()
        return self._is_named(call_id, run) and all(value in list(nested(run["given"])) for value in wanted)

    def _gave_result(self, call_id: str, run: Json) -> bool:
        """For a tool whose function has a name of its own."""
        result = self._results.get(call_id)
        if not result or result.step["actor"] != "code" or self._names(call_id):
            return False
        return result.step["text"] in (_text(run["result"]), json.dumps(run["result"]), str(run["result"]))


def with_lines(step: Step, lines: Lines) -> Step:
    """In order, with stretches that touch made one."""
    joined: Lines = []
    for first, last in sorted(lines):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    return {**step, "lines": joined} if joined else step


def _root(conversation: Conversation | None) -> Conversation | None:
    while conversation and conversation.launch:
        conversation = conversation.launch.parent
    return conversation


def _was_replaced(run: Json, sent: Step) -> bool:
    """The Tool Runner sends a text as it is, so any other came from the program."""
    return (
        isinstance(run["result"], str)
        and not run["failed"]
        and not _text(sent["text"]).startswith(run["result"].strip())
    )


def _text(result: Any) -> str:
    blocks = result.get("content") if isinstance(result, dict) else result
    if isinstance(blocks, list) and blocks and all(isinstance(each, dict) and "type" in each for each in blocks):
        return text_of([each for each in blocks if isinstance(each.get("text"), str)])
    return result.strip() if isinstance(result, str) else json.dumps(result, ensure_ascii=False)
