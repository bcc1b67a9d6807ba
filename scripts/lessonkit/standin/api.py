"""The stand-in for the Anthropic API. It has no transport, so that a server and a browser can both use it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from typing import Required, TypedDict

from lessonkit.standin.account import Conversation, Step
from lessonkit.standin.agents import ManagedAgents
from lessonkit.standin.faults import Departure, Refused, Unplayable, Unscripted
from lessonkit.standin.messages import Messages, params_of
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import ApiError, Refusal, Request, Response, error_response
from lessonkit.standin.rules import enforce
from lessonkit.standin.scripted import other_endpoint
from lessonkit.standin.shapes import check_shape

Headers = Iterable[tuple[str, str]]


class StandIn:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self._messages, self._agents = Messages(playback), ManagedAgents(playback)
        self._numbers = count(1)

    def must_wait(self, method: str, path: str, headers: Headers, body: bytes) -> bool:
        """Whether other requests should be answered first, for the run to go the same way each time."""
        with suppress(Refusal):
            return self._messages.must_wait(_request(method, path, headers, body))
        return False

    def handle(self, method: str, path: str, headers: Headers, body: bytes) -> Response:
        request_id = self.playback.request_id = f"req_{next(self._numbers):04}"
        # A retry would meet the same refusal, after a wait.
        extra = {"x-should-retry": "false"}
        try:
            response = self._route(_request(method, path, headers, body))
        except ApiError as error:
            response = error_response(str(error), error.status, request_id)
            # The SDK goes by the finer of the two, so it retries with no real wait.
            extra = {"retry-after-ms": "1"} | ({"retry-after": str(error.retry_after)} if error.retry_after else {})
        except Refusal as refusal:
            self.playback.note(None, Step(kind="refusal", actor="anthropic", text=str(refusal), failed=True))
            if not self.playback.expects_refusal(str(refusal)):
                names = [part for part in reversed(refusal.field.split(".")) if not part.isdecimal()]
                message = f"the API would refuse this request: {refusal}"
                self.playback.faults.append(
                    Refused(message, refusal.fix or "Correct that field.", refusal.value, *names)
                )
            response = error_response(str(refusal), refusal.status, request_id)
        except Unscripted as unscripted:
            kind, number = ("unfit", unscripted.number) if isinstance(unscripted, Unplayable) else ("unserved", 0)
            endpoint = f"{method} {path.partition('?')[0]}"
            unscripted.departure = unscripted.departure or Departure(kind, number, endpoint)
            self.playback.faults.append(unscripted)
            response = error_response(f"lessonkit stand-in: {unscripted}", 400, request_id)
        response.headers |= {"request-id": request_id, **extra}
        return response

    def _route(self, request: Request) -> Response:
        enforce(request, "request")
        match [request.method, *request.path.partition("?")[0].removeprefix("/v1/").split("/")]:
            case ["POST", "messages"]:
                return self._messages.create(request)
            case ["POST", "messages", "count_tokens"]:
                return self._messages.count(request)
            case ["POST", "messages", "batches"]:
                # Each request's own parameters are judged later, in its result.
                check_shape(request.body, _Batch)
                enforce(request.body, "batch")
            case route if response := self._agents.route(request, route):
                return response
        return other_endpoint(self.playback, Conversation(""), request)


def prepare(beta: bool) -> None:
    """Load the types that most requests need."""
    params_of("message_create_params.MessageCreateParamsStreaming", beta)


class _BatchItem(TypedDict):
    custom_id: Required[str]
    params: Required[dict[str, object]]


class _Batch(TypedDict):
    requests: Required[list[_BatchItem]]


def _request(method: str, path: str, headers: Headers, body: bytes) -> Request:
    named = {name.lower(): value for name, value in headers}
    try:
        parsed = {} if "multipart/" in named.get("content-type", "") else json.loads(body or b"{}")
    except ValueError:
        raise Refusal("body", "is not valid JSON") from None
    if not isinstance(parsed, dict):
        raise Refusal("body", "should be an object")
    return Request(method, path, named, parsed, len(body))
