"""The stand-in for the Anthropic API. It has no transport, so that a server and a browser can both use it."""

import json
from collections.abc import Iterable

from lessonkit.standin import sessions
from lessonkit.standin.messages import Messages
from lessonkit.standin.playback import Playback, Refused, Step, Unscripted
from lessonkit.standin.protocol import Refusal, Request, Response, error_response


class StandIn:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self._messages = Messages(self.playback)
        self._agents = sessions.ManagedAgents(self.playback)

    def handle(self, method: str, path: str, headers: Iterable[tuple[str, str]], body: bytes) -> Response:
        try:
            try:
                parsed = json.loads(body or b"{}")
            except ValueError:
                raise Refusal("body", "is not valid JSON") from None
            if not isinstance(parsed, dict):
                raise Refusal("body", "should be an object")
            return self._route(Request(method, path, {name.lower(): value for name, value in headers}, parsed))
        except Refusal as refusal:
            self.playback.note("", Step(kind="refusal", actor="anthropic", text=str(refusal), failed=True))
            if not self.playback.expects_refusal(str(refusal)):
                names = [part for part in reversed(refusal.field.split(".")) if not part.isdecimal()]
                message = f"the API would refuse this request: {refusal}"
                fix = refusal.fix or "Correct that field."
                self.playback.faults.append(Refused(message, fix, refusal.value, *names))
            return error_response(str(refusal), refusal.status)
        except Unscripted as unscripted:
            self.playback.faults.append(unscripted)
            return error_response(f"lessonkit stand-in: {unscripted}")

    def _route(self, request: Request) -> Response:
        if not (request.headers.get("x-api-key") or request.headers.get("authorization")):
            raise Refusal("x-api-key", "this header is required", status=401)
        if "anthropic-version" not in request.headers:
            raise Refusal("anthropic-version", "this header is required")
        path = request.path.partition("?")[0]
        route = [request.method, *path.removeprefix("/v1/").split("/")]
        if route[1] in ("agents", "environments", "sessions"):
            request.require_beta(sessions.BETA, path)
        match route:
            case ["POST", "messages"]:
                return self._messages.create(request)
            case ["POST", "agents"]:
                return self._agents.create_agent(request)
            case ["POST", "environments"]:
                return self._agents.create_environment(request)
            case ["POST", "sessions"]:
                return self._agents.create_session(request)
            case ["POST", "sessions", session, "events"]:
                return self._agents.send(request, session)
            case ["GET", "sessions", session, "events", "stream"]:
                return self._agents.stream(request, session)
        raise Unscripted(
            f"the stand-in doesn't serve {request.method} {path}", 'Skip the block with <!-- lessonkit: skip="why" -->.'
        )
