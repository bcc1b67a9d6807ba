"""Requests and responses, with no transport."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

_ERROR_TYPES = {401: "authentication_error", 404: "not_found_error"}


@dataclass
class Request:
    method: str
    path: str
    headers: Mapping[str, str]
    """With lower-case names."""
    body: Json

    @property
    def betas(self) -> set[str]:
        return {beta.strip() for beta in self.headers.get("anthropic-beta", "").split(",") if beta}

    def require_beta(self, beta: str, field: str) -> None:
        if beta not in self.betas:
            raise Refusal(field, f"needs the beta header '{beta}'", fix=f'Add betas=["{beta}"] to the call.')


@dataclass
class Response:
    chunks: Iterable[bytes]
    """An empty chunk means that the stream is open, with nothing to say until the next request."""
    status: int = 200
    content_type: str = "application/json"

    @property
    def headers(self) -> dict[str, str]:
        # A retry would meet the same refusal, after a wait.
        return {"content-type": self.content_type, "x-should-retry": "false"}


class Refusal(Exception):
    """A request that the real API would turn down."""

    def __init__(self, field: str, reason: str, *, value: str = "", status: int = 400, fix: str = "") -> None:
        super().__init__(f"{field}: {reason}")
        self.field, self.value, self.status, self.fix = field, value, status, fix


def json_response(body: Json, status: int = 200) -> Response:
    return Response([json.dumps(body).encode()], status)


def error_response(message: str, status: int = 400) -> Response:
    error = {"type": _ERROR_TYPES.get(status, "invalid_request_error"), "message": message}
    return json_response({"type": "error", "error": error}, status)


def event_response(events: Iterable[Json | None]) -> Response:
    chunks = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n".encode() if e else b"" for e in events)
    return Response(chunks, content_type="text/event-stream")


def blocks_of(content: str | list[Json] | None) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def text_of(content: str | list[Json] | None) -> str:
    return "\n".join(block["text"] for block in blocks_of(content) if block.get("type") == "text")
