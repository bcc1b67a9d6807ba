"""Managed Agents: agents, environments, sessions and their events, with custom tools."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from anthropic.types.beta import AgentCreateParams, BetaManagedAgentsModel, EnvironmentCreateParams, SessionCreateParams
from anthropic.types.beta.sessions import EventSendParams

from lessonkit.standin.playback import Playback, Step, Unscripted
from lessonkit.standin.protocol import Json, Refusal, Request, Response, event_response, json_response, text_of
from lessonkit.standin.shapes import check_model, check_shape

BETA = "managed-agents-2026-04-01"

_TIME = "2000-01-01T00:00:00Z"
_PACKAGE_MANAGERS = ("apt", "cargo", "gem", "go", "npm", "pip")


@dataclass
class _Session:
    tools: list[str]
    topic: str | None = None
    events: list[Json] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)


class ManagedAgents:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self._created: dict[str, Json] = {}
        self._sessions: dict[str, _Session] = {}
        self._numbers = count(1)

    def create_agent(self, request: Request) -> Response:
        body = request.body
        check_shape(body, AgentCreateParams)
        model = body["model"] if isinstance(body["model"], str) else body["model"]["id"]
        check_model(model, BetaManagedAgentsModel)
        agent = {
            "name": body["name"],
            "system": body.get("system"),
            "model": {"id": model},
            "tools": [tool for tool in body.get("tools", []) if tool["type"] == "custom"],
            "execution_identity": {"type": "service_account"},
            "mcp_servers": [],
            "skills": [],
            "version": 1,
        }
        return json_response(self._create(request, "agent", agent))

    def create_environment(self, request: Request) -> Response:
        body = request.body
        check_shape(body, EnvironmentCreateParams)
        config: Json = {"type": (body.get("config") or {}).get("type", "cloud")}
        if config["type"] == "cloud":
            config |= {"networking": {"type": "unrestricted"}, "packages": {m: [] for m in _PACKAGE_MANAGERS}}
        return json_response(self._create(request, "environment", {"name": body["name"], "config": config}))

    def create_session(self, request: Request) -> Response:
        body = request.body
        check_shape(body, SessionCreateParams)
        agent = self._find("agent", "agent", body["agent"] if isinstance(body["agent"], str) else body["agent"]["id"])
        self._find("environment", "environment_id", body["environment_id"])
        if body.get("initial_events"):
            raise Unscripted("the stand-in has no initial_events", "Use events.send.", "initial_events")
        fields = {
            "agent": agent,
            "environment_id": body["environment_id"],
            "budget": body.get("budget"),
            "status": "idle",
            "async_tools": {"type": "disabled"},
            "outcome_evaluations": [],
            "resources": [],
            "vault_ids": [],
            "stats": {},
            "usage": {},
        }
        session = self._create(request, "session", fields)
        self._sessions[session["id"]] = _Session([tool["name"] for tool in agent["tools"]])
        return json_response(session)

    def stream(self, request: Request, session_id: str) -> Response:
        events = self._session(session_id).events

        def follow(position: int) -> Iterator[Json | None]:
            while True:
                if position < len(events):
                    position += 1
                    yield events[position - 1]
                else:
                    yield None

        # As on the real API, a stream doesn't repeat what happened before it was opened.
        return event_response(follow(len(events)))

    def send(self, request: Request, session_id: str) -> Response:
        session = self._session(session_id)
        check_shape(request.body, EventSendParams)
        accepted = [self._accept(session, event, index) for index, event in enumerate(request.body["events"])]
        if accepted and not session.waiting:
            self._run_turn(session)
        return json_response({"data": accepted})

    def _accept(self, session: _Session, event: Json, index: int) -> Json:
        text = text_of(event.get("content"))
        if session.topic is None:
            session.topic = self.playback.topic(text)
        if event["type"] == "user.message":
            if session.waiting:
                raise Refusal(f"events.{index}", f"the session is waiting for the result of {session.waiting[0]}")
            self.playback.note(session.topic, Step(kind="request", actor="code", text=text))
        elif event["type"] == "user.custom_tool_result":
            if (call_id := event["custom_tool_use_id"]) not in session.waiting:
                raise Refusal(f"events.{index}.custom_tool_use_id", f"'{call_id}' matches no pending tool call")
            session.waiting.remove(call_id)
            self.playback.receive_result(session.topic, call_id, text, bool(event.get("is_error")), "code")
            self.playback.note(session.topic, Step(kind="results", actor="code", text=""))
        else:
            fix = "Send user.message or user.custom_tool_result."
            raise Unscripted(f"the stand-in doesn't play '{event['type']}' events", fix, event["type"])
        return self._emit(session, event)

    def _run_turn(self, session: _Session) -> None:
        topic = session.topic or ""
        _, reply, calls = self.playback.next_reply(topic, session.tools, "sevt")
        self._emit(session, {"type": "session.status_running"})
        if reply.say:
            self._emit(session, {"type": "agent.message", "content": [{"type": "text", "text": reply.say}]})
        for call_id, call in calls.items():
            use = {"type": "agent.custom_tool_use", "id": call_id, "name": call.tool, "input": call.input}
            self._emit(session, use)
        session.waiting = list(calls)
        stop: Json = {"type": "requires_action", "event_ids": list(calls)} if calls else {"type": reply.stop_reason}
        self.playback.note_reply(topic, reply, stop["type"])
        self._emit(session, {"type": "session.status_idle", "stop_reason": stop})

    def _emit(self, session: _Session, event: Json) -> Json:
        session.events.append({"id": f"sevt_{next(self._numbers):04}", "processed_at": _TIME, **event})
        return session.events[-1]

    def _create(self, request: Request, kind: str, fields: Json) -> Json:
        name = f"{kind}_{len(self._created) + 1:02}"
        common = {"id": name, "type": kind, "created_at": _TIME, "updated_at": _TIME}
        self._created[name] = {**common, "metadata": request.body.get("metadata", {}), **fields}
        self.playback.note("", Step(kind="create", actor="code", text="", code=[f"POST /v1/{kind}s"]))
        return self._created[name]

    def _find(self, kind: str, field: str, name: str) -> Json:
        if self._created.get(name, {}).get("type") != kind:
            raise Refusal(field, f"no {kind} has the id '{name}'", value=name, status=404)
        return self._created[name]

    def _session(self, session_id: str) -> _Session:
        return self._sessions[self._find("session", "session_id", session_id)["id"]]
