"""A message as a stream of events, in pieces as small as the API's."""

import json
import re
from collections.abc import Iterator
from typing import Literal

from lessonkit.standin.protocol import Json, Response, error_body, event_response


def stream(message: Json, breaks: Literal["error", "connection"] | None) -> Response:
    events = list(_events(message))
    if breaks:
        deltas = [index for index, event in enumerate(events) if event["type"] == "content_block_delta"]
        del events[deltas[-1] if deltas else 1 :]
    response = event_response([*events, *[error_body("Overloaded", 529)] * (breaks == "error")])
    response.cut = breaks == "connection"
    return response


def _events(message: Json) -> Iterator[Json]:
    ending = {key: message.get(key) for key in ("stop_reason", "stop_sequence", "stop_details")}
    opening = {**message, **dict.fromkeys(ending), "content": [], "usage": {**message["usage"], "output_tokens": 1}}
    yield {"type": "message_start", "message": opening}
    yield {"type": "ping"}
    for index, block in enumerate(message["content"]):
        emptied, deltas = _in_pieces(block)
        yield {"type": "content_block_start", "index": index, "content_block": block | emptied}
        yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": ending, "usage": message["usage"]}
    yield {"type": "message_stop"}


def _in_pieces(block: Json) -> tuple[Json, list[Json]]:
    """The fields that start out empty, and the deltas that fill them."""
    match block["type"]:
        case "text":
            return {"text": ""}, [{"type": "text_delta", "text": piece} for piece in _pieces(block["text"])]
        case "thinking":
            deltas = [{"type": "thinking_delta", "thinking": piece} for piece in _pieces(block["thinking"])]
            return {"thinking": "", "signature": ""}, [
                *deltas,
                {"type": "signature_delta", "signature": block["signature"]},
            ]
        case "tool_use" | "server_tool_use" | "mcp_tool_use":
            pieces = _pieces(json.dumps(block["input"], ensure_ascii=False)) if block["input"] else []
            return {"input": {}}, [{"type": "input_json_delta", "partial_json": piece} for piece in ["", *pieces]]
    return {}, []


def _pieces(text: str) -> list[str]:
    """At least two where the text allows, and with no regard for words."""
    return re.findall(rf".{{1,{min(16, len(text) // 2) or 1}}}", text, re.DOTALL)
