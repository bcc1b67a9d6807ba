"""A Managed Agents session: the loop that Anthropic runs, and its events."""

from collections import Counter
from collections.abc import Iterator

from lessonkit.standin.account import Conversation, Step
from lessonkit.standin.faults import Departure, Unplayable, Unscripted, WrongResult
from lessonkit.standin.playback import Playback, require_declared
from lessonkit.standin.protocol import ApiError, Json, text_of
from lessonkit.standin.script import Reply
from lessonkit.standin.scripted import play_error
from lessonkit.standin.toolsets import Tool, find_tool, tool_names
from lessonkit.standin.usage import usage_of

TIME = "2000-01-01T00:00:00Z"
SETTLING_EVENTS = ("user.tool_confirmation", "user.tool_result", "user.custom_tool_result", "user.interrupt")

_STOP_REASONS = ("end_turn", "tool_use", "refusal", "budget_reached")
_ERRORS = {429: "model_rate_limited_error", 529: "model_overloaded_error"}


class Session:
    def __init__(self, resource: Json, playback: Playback, numbers: Iterator[int], self_hosted: bool) -> None:
        self.resource, self._playback, self._numbers = resource, playback, numbers
        self.events: list[Json] = []
        self.awaiting_result: list[str] = []
        self.awaiting_approval: dict[str, Tool] = {}
        self.spent = 0
        """In cents. It is known only once the script says that the budget is reached."""
        self._conversation = Conversation("", hosted=True)
        self._self_hosted = self_hosted
        self._usage = Counter[str]()

    @property
    def at_budget(self) -> bool:
        budget = self.resource["budget"]
        return bool(budget) and self.spent >= int(budget["max_list_cost"]["amount"])

    def accept(self, event: Json) -> Json:
        playback, conversation, text = self._playback, self._conversation, text_of(event.get("content"))
        if not self.events:
            conversation.topic = playback.topic(text)
        if event["type"] == "user.message" and (waiting := [*self.awaiting_result, *self.awaiting_approval]):
            raise Unscripted(
                f"the session is waiting for the result of {waiting[0]}", "Answer that call first.", "user.message"
            )
        if (
            event["type"] not in (*SETTLING_EVENTS, "user.message", "system.message")
            or event["type"] == "user.tool_result"
        ):
            raise Unscripted(
                f"the stand-in doesn't play '{event['type']}' events", 'Skip the block with skip="why".', event["type"]
            )
        playback.note_request(conversation, event)
        accepted = self._emit(event)
        match event["type"]:
            case "user.custom_tool_result":
                self.awaiting_result.remove(call_id := event["custom_tool_use_id"])
                playback.receive_result(conversation, call_id, text, bool(event.get("is_error")), "code")
                playback.note(conversation, Step(kind="results", actor="code", text=""))
            case "user.tool_confirmation":
                self._confirm(event["tool_use_id"], event["result"] == "allow", event.get("deny_message") or "")
            case "user.interrupt":
                self.awaiting_result, self.awaiting_approval = [], {}
            case _:
                playback.note(conversation, Step(kind="request", actor="code", text=text))
        return accepted

    def go_on(self, last_event: str) -> None:
        """Work until there is nothing to do, or something to wait for."""
        stop: Json | None = {"type": "end_turn"} if last_event == "user.interrupt" else self._reason_to_wait()
        if not stop:
            self._playback.peek(self._conversation)
            self._emit({"type": "session.status_running"})
            while not (stop := self._ask_model() or self._reason_to_wait()):
                pass
        cost = {"list_cost": {"amount": str(self.spent), "currency": "USD"}} if self.spent else {}
        self.resource["usage"] = {
            key: self._usage[key] for key in ("input_tokens", "output_tokens", "cache_read_input_tokens")
        } | cost
        self._emit({"type": "session.usage", "usage": self.resource["usage"], "budget": self.resource["budget"]})
        self._emit({"type": "session.status_idle", "stop_reason": stop})

    def _reason_to_wait(self) -> Json | None:
        if waiting := sorted([*self.awaiting_result, *self.awaiting_approval]):
            return {"type": "requires_action", "event_ids": waiting}
        return {"type": "budget_reached"} if self.at_budget else None

    def _ask_model(self) -> Json | None:
        """Play one reply. Gives why the session stops, if it does by itself."""
        playback, conversation, seen = self._playback, self._conversation, [self.resource["agent"], self.events]
        number, reply = playback.peek(conversation)
        try:
            play_error(playback, conversation, seen)
        except ApiError as error:
            exhausted = reply.stop_reason == "retries_exhausted"
            details = {"type": _ERRORS.get(error.status, "model_request_failed_error"), "message": str(error)}
            self._emit(
                {
                    "type": "session.error",
                    "error": {**details, "retry_status": {"type": "exhausted" if exhausted else "retrying"}},
                }
            )
            return {"type": "retries_exhausted"} if exhausted else None
        tools = self._tools_of(number, reply)
        usage = usage_of(reply, [self.resource["agent"], [event.get("content") for event in self.events]])
        playback.take(number, conversation, seen)
        start = self._emit({"type": "span.model_request_start"})
        if reply.thinking:
            self._emit({"type": "agent.thinking"})
        if reply.say:
            self._emit({"type": "agent.message", "content": [{"type": "text", "text": reply.say}]})
        self._emit(
            {
                "type": "span.model_request_end",
                "model_request_start_id": start["id"],
                "is_error": False,
                "model_usage": usage,
            }
        )
        self._usage.update(usage)
        if reply.stop_reason == "budget_reached":
            self.spent = int(self.resource["budget"]["max_list_cost"]["amount"])
        waits = any(tool.asks or tool.event == "agent.custom_tool_use" for tool in tools)
        playback.note_reply(conversation, number, "requires_action" if waits else reply.stop_reason)
        for (call_id, call), tool in zip(playback.start_calls(number, "sevt").items(), tools, strict=True):
            server = {"mcp_server_name": tool.server} if tool.server else {}
            permission = "ask" if tool.asks else "allow"
            self._emit(
                {
                    "type": tool.event,
                    "id": call_id,
                    "name": call.tool,
                    "input": call.input,
                    "evaluated_permission": permission,
                    **server,
                }
            )
            if tool.asks:
                self.awaiting_approval[call_id] = tool
            else:
                self._run(call_id, tool)
        return None if reply.calls else {"type": reply.stop_reason}

    def _tools_of(self, number: int, reply: Reply) -> list[Tool]:
        tools = self.resource["agent"]["tools"]
        for key in sorted(reply.model_fields_set & {"server_calls", "breaks", "tokens", "raw"}):
            raise Unplayable(
                number, (key,), f"has '{key}', which a session can't play", "Put a built-in tool under 'calls'."
            )
        if reply.stop_reason not in _STOP_REASONS or (reply.stop_reason == "tool_use" and not reply.calls):
            fix = "Use end_turn, refusal or budget_reached, or retries_exhausted with an 'error'."
            raise Unplayable(
                number, ("stop_reason",), f"stops with '{reply.stop_reason}', which a session doesn't have", fix
            )
        if reply.stop_reason == "budget_reached" and not self.resource["budget"]:
            raise Unplayable(
                number, ("stop_reason",), "reaches a budget, and the session has none", "Give the session one."
            )
        require_declared(number, reply, tool_names(tools, [call.tool for call in reply.calls]))
        return [find_tool(call.tool, tools) or Tool("agent.custom_tool_use", False) for call in reply.calls]

    def _confirm(self, call_id: str, allowed: bool, reason: str) -> None:
        tool, code = self.awaiting_approval.pop(call_id), [self._playback.calls[call_id].signature]
        self._playback.note(
            self._conversation, Step(kind="allow" if allowed else "deny", actor="code", text=reason, code=code)
        )
        if allowed:
            self._run(call_id, tool)
            return
        call = self._playback.waiting.pop(call_id)
        if call.result is not None:
            message = f"the call to {call.tool} was denied, but the script expects its result"
            fix, departure = "Allow it, or remove the call's 'result'.", Departure("denied", name=call.tool)
            self._playback.faults.append(WrongResult(message, fix, "deny", departure=departure))
        if tool.event != "agent.custom_tool_use":
            self._emit_result(call_id, tool, reason, True)

    def _run(self, call_id: str, tool: Tool) -> None:
        """Nothing really runs: what a built-in or MCP tool gives is in the script."""
        if tool.event == "agent.custom_tool_use":
            self.awaiting_result.append(call_id)
            return
        call = self._playback.calls[call_id]
        text, failed = call.error or call.result or "", call.error is not None
        # A self-hosted sandbox takes over the file and shell tools, and not those of the web.
        if tool.server or (self._self_hosted and not call.tool.startswith("web_")):
            self._conversation.places[call_id] = "mcp" if tool.server else "yours"
        self._playback.receive_result(self._conversation, call_id, text, failed, "anthropic")
        self._emit_result(call_id, tool, text, failed)

    def _emit_result(self, call_id: str, tool: Tool, text: str, failed: bool) -> None:
        name, content = tool.event.removeprefix("agent."), [{"type": "text", "text": text}] * bool(text)
        self._emit(
            {
                "type": tool.event.replace("_use", "_result"),
                f"{name}_id": call_id,
                "content": content,
                "is_error": failed,
            }
        )

    def _emit(self, event: Json) -> Json:
        self.events.append({"id": f"sevt_{next(self._numbers):04}", "processed_at": TIME, **event})
        return self.events[-1]
