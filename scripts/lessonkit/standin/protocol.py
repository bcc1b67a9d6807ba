"""Requests and responses, with no transport."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    409: "conflict_error",
    413: "request_too_large",
    429: "rate_limit_error",
    500: "api_error",
    504: "timeout_error",
    529: "overloaded_error",
}


@dataclass
class Request:
    method: str
    path: str
    headers: Mapping[str, str]
    """With lower-case names."""
    body: Json
    size: int = 0

    @property
    def betas(self) -> set[str]:
        return {beta.strip() for beta in self.headers.get("anthropic-beta", "").split(",") if beta}

    @property
    def is_beta(self) -> bool:
        return bool(self.betas) or "beta=true" in self.path

    @property
    def endpoint(self) -> str:
        return f"{self.method} {self.path.partition('?')[0]}"


@dataclass
class Response:
    chunks: Iterable[bytes]
    """An empty chunk means that the stream is open, with nothing to say until the next request."""
    status: int = 200
    headers: dict[str, str] = field(default_factory=lambda: {"content-type": "application/json"})
    cut: bool = False
    """Whether the connection drops after the last chunk."""


class Refusal(Exception):
    """A request that the real API would turn down."""

    def __init__(self, field: str, reason: str, fix: str = "", *, value: str = "", status: int = 400) -> None:
        super().__init__(f"{field}: {reason}")
        self.field, self.value, self.status, self.fix = field, value, status, fix


class ApiError(Exception):
    """An error that the script asks for. Unlike a refusal, the SDK may retry it."""

    def __init__(self, status: int, message: str, retry_after: int | None) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after


def json_response(body: Any, status: int = 200) -> Response:
    return Response([json.dumps(body).encode()], status)


def error_body(message: str, status: int) -> Json:
    return {"type": "error", "error": {"type": ERROR_TYPES[status], "message": message}}


def error_response(message: str, status: int = 400, request_id: str | None = None) -> Response:
    return json_response({**error_body(message, status), "request_id": request_id}, status)


def event_response(events: Iterable[Json | None]) -> Response:
    chunks = (f"event: {e['type']}\ndata: {json.dumps(e)}\n\n".encode() if e else b"" for e in events)
    return Response(chunks, headers={"content-type": "text/event-stream"})


def blocks_of(content: str | list[Json] | None) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def text_of(content: str | list[Json] | None) -> str:
    return "\n".join(block["text"] for block in blocks_of(content) if block.get("type") == "text")


def nested(value: Any) -> Iterator[Any]:
    """A JSON value, and every value inside it."""
    yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from nested(item)


def seal(text: str) -> str:
    """Stands for a signature, or for encrypted content: a value that is right for this text alone."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
