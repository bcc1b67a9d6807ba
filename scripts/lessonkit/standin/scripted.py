"""The replies that any endpoint can get: an error, or a raw body."""

import json
from typing import Any

from lessonkit.standin.account import Conversation, Step
from lessonkit.standin.endpoints import raw_misfit
from lessonkit.standin.faults import Unplayable, Unscripted
from lessonkit.standin.harness import without_ids
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import ERROR_TYPES, ApiError, Request, Response, json_response
from lessonkit.standin.script import Reply
from lessonkit.standin.wildcard import matches


def play_error(playback: Playback, conversation: Conversation, seen: Any) -> None:
    """Raise the conversation's next reply, if it is an error."""
    number, reply = playback.peek(conversation)
    if error := reply.error:
        playback.take(number, conversation, seen)
        code = [
            f"{error.status} {ERROR_TYPES[error.status]}",
            *[f"retry-after: {error.retry_after}"] * bool(error.retry_after),
        ]
        playback.note(
            conversation,
            Step(kind="error", actor="anthropic", text=error.message, code=code, failed=True),
            number=number,
        )
        raise ApiError(error.status, error.message or ERROR_TYPES[error.status].replace("_", " "), error.retry_after)


def play_raw(playback: Playback, conversation: Conversation, request: Request) -> Any:
    number, reply = playback.peek(conversation)
    if not (reply.raw and matches(reply.raw.to, request.endpoint)):
        raise _no_answer(request)
    if fault := raw_misfit(reply.raw.body, request):
        raise Unplayable(number, ("raw", "body"), f"doesn't fit the SDK's model: {fault}", "Correct the body.")
    playback.take(number, conversation, without_ids(request, request.body))
    playback.note(conversation, Step(kind="raw", actor="anthropic", text="", code=[request.endpoint]), number=number)
    return reply.raw.body


def other_endpoint(playback: Playback, conversation: Conversation, request: Request) -> Response:
    if not playback.upcoming(conversation):
        raise _no_answer(request)
    playback.note_request(None, {"to": request.endpoint, **request.body})
    play_error(playback, conversation, without_ids(request, request.body))
    body = play_raw(playback, conversation, request)
    if isinstance(body, dict):
        return json_response(body)
    text = "".join(f"{json.dumps(line)}\n" for line in body) if isinstance(body, list) else str(body)
    return Response([text.encode()], headers={"content-type": "application/binary"})


def require_message(number: int, reply: Reply, request: Request) -> None:
    if reply.raw or reply.tokens is not None:
        message = f"reply {number} is no message, and the request is {request.endpoint}"
        raise Unscripted(message, "Put the script's replies in the order of the requests.")


def _no_answer(request: Request) -> Unscripted:
    fix = f"Make the next reply 'raw: {{to: {request.endpoint}, body: …}}'."
    return Unscripted(f"the stand-in doesn't serve {request.endpoint}", fix)
