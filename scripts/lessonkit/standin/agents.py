"""Managed Agents' endpoints: agents, environments, sessions and their events."""

from collections.abc import Iterator
from itertools import count

from lessonkit.standin.account import Step
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import Json, Refusal, Request, Response, event_response, json_response
from lessonkit.standin.rules import enforce
from lessonkit.standin.rules.agents import model_of
from lessonkit.standin.sdk_types import sdk_type
from lessonkit.standin.session import TIME, Session
from lessonkit.standin.shapes import check_shape
from lessonkit.standin.toolsets import resolved

_PACKAGE_MANAGERS = ("apt", "cargo", "gem", "go", "npm", "pip")


class ManagedAgents:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self._created: dict[str, Json] = {}
        self._sessions: dict[str, Session] = {}
        self._numbers = count(1)

    def route(self, request: Request, route: list[str]) -> Response | None:
        body = request.body
        match route:
            case ["POST", "agents"]:
                return json_response(self._create_agent(body))
            case ["POST", "environments"]:
                return json_response(self._create_environment(body))
            case ["POST", "sessions"]:
                return json_response(self._create_session(body))
            case ["GET", "agents" | "environments" | "sessions" as kind, name] if name in self._created:
                return json_response(self._find(kind[:-1], f"{kind[:-1]}_id", name))
            case ["POST", "sessions", name]:
                return json_response(self._update(self._session(name), body))
            case ["POST", "sessions", name, "archive"]:
                self._session(name).resource["archived_at"] = TIME
                return json_response(self._session(name).resource)
            case ["POST", "sessions", name, "events"]:
                check_shape(body, sdk_type("beta.sessions.event_send_params.EventSendParams"))
                return json_response({"data": self._send(self._session(name), body["events"], "events")})
            case ["GET", "sessions", name, "events"]:
                return json_response({"data": self._session(name).events, "next_page": None})
            case ["GET", "sessions", name, "events", "stream"]:
                events = self._session(name).events
                # As on the real API, a stream doesn't repeat what happened before it was opened.
                return event_response(_follow(events, len(events)))
        return None

    def _create_agent(self, body: Json) -> Json:
        check_shape(body, sdk_type("beta.agent_create_params.AgentCreateParams"))
        enforce(body, "agent")
        agent = {
            "name": body["name"],
            "system": body.get("system"),
            "model": {"id": model_of(body)},
            "tools": [resolved(tool) for tool in body.get("tools", [])],
            "execution_identity": {"type": "service_account"},
            "mcp_servers": body.get("mcp_servers", []),
            "skills": [],
            "version": 1,
        }
        return self._create(body, "agent", agent)

    def _create_environment(self, body: Json) -> Json:
        check_shape(body, sdk_type("beta.environment_create_params.EnvironmentCreateParams"))
        config: Json = {"type": (body.get("config") or {}).get("type", "cloud")}
        if config["type"] == "cloud":
            config |= {"networking": {"type": "unrestricted"}, "packages": {m: [] for m in _PACKAGE_MANAGERS}}
        return self._create(body, "environment", {"name": body["name"], "config": config})

    def _create_session(self, body: Json) -> Json:
        check_shape(body, sdk_type("beta.session_create_params.SessionCreateParams"))
        enforce(body, "session")
        wanted = {"id": body["agent"]} if isinstance(body["agent"], str) else body["agent"]
        environment = self._find("environment", "environment_id", body["environment_id"])
        fields = {
            "agent": _overridden(self._find("agent", "agent", wanted["id"]), wanted),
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
        resource = self._create(body, "session", fields)
        self_hosted = environment["config"]["type"] == "self_hosted"
        session = self._sessions[resource["id"]] = Session(resource, self.playback, self._numbers, self_hosted)
        self._send(session, body.get("initial_events") or [], "initial_events")
        return resource | ({"status": "running"} if session.events else {})

    def _update(self, session: Session, body: Json) -> Json:
        check_shape(body, sdk_type("beta.session_update_params.SessionUpdateParams"))
        enforce(body, "session")
        enforce((session, body), "session update")
        self.playback.note_request(None, {"to": "POST /v1/sessions/ID", **body})
        was_at_budget = session.at_budget
        session.resource |= {key: body[key] for key in ("budget", "title") if key in body}
        session.resource["agent"] = _overridden(session.resource["agent"], body.get("agent", {}))
        if was_at_budget and not session.at_budget:
            session.go_on("session.updated")
        return session.resource

    def _send(self, session: Session, events: list[Json], field: str) -> list[Json]:
        accepted = []
        for index, event in enumerate(events):
            enforce((session, f"{field}.{index}", event), "event")
            accepted.append(session.accept(event))
        if kinds := [event["type"] for event in events if event["type"] != "system.message"]:
            session.go_on(kinds[-1])
        return accepted

    def _create(self, body: Json, kind: str, fields: Json) -> Json:
        name = f"{kind}_{len(self._created) + 1:02}"
        common = {"id": name, "type": kind, "created_at": TIME, "updated_at": TIME}
        self._created[name] = {**common, "metadata": body.get("metadata", {}), **fields}
        self.playback.note_request(None, {"to": f"POST /v1/{kind}s", **body})
        self.playback.note(None, Step(kind="create", actor="code", text="", code=[f"POST /v1/{kind}s"]))
        return self._created[name]

    def _find(self, kind: str, field: str, name: str) -> Json:
        if self._created.get(name, {}).get("type") != kind:
            raise Refusal(field, f"no {kind} has the id '{name}'", value=name, status=404)
        return self._created[name]

    def _session(self, name: str) -> Session:
        return self._sessions[self._find("session", "session_id", name)["id"]]


def _overridden(agent: Json, changes: Json) -> Json:
    changed: Json = {key: changes[key] for key in ("system", "mcp_servers") if key in changes}
    if "tools" in changes:
        changed["tools"] = [resolved(tool) for tool in changes["tools"] or ()]
    return agent | changed | ({"model": {"id": model_of(changes)}} if changes.get("model") else {})


def _follow(events: list[Json], position: int) -> Iterator[Json | None]:
    while True:
        if position < len(events):
            position += 1
            yield events[position - 1]
        else:
            yield None
