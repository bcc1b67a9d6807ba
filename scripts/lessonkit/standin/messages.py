"""POST /v1/messages: as JSON or as a stream, with or without a server-side thread."""

import json
from collections.abc import Iterator
from typing import Any

from anthropic.types import message_create_params
from anthropic.types.beta import message_create_params as beta_message_create_params

from lessonkit.standin.playback import Actor, Playback, Step, without_reminders
from lessonkit.standin.protocol import (
    Json,
    Refusal,
    Request,
    Response,
    blocks_of,
    event_response,
    json_response,
    text_of,
)
from lessonkit.standin.shapes import check_model, check_shape

_MIN_TASK_BUDGET = 20_000
_BETA_FIELDS = {"thread": "message-threads-2026-08-12", "compaction": "compact-2026-09-04"}


class Messages:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self._threads: dict[str, Json] = {}

    def create(self, request: Request) -> Response:
        _check_fields(request)
        body = self._with_thread(request.body)
        history = [message for message in body["messages"] if message["role"] != "system"]
        _check_tool_results(body["messages"])
        topic = self.playback.topic(text_of(history[0]["content"]) if history else "")
        tools = [tool["name"] for tool in body.get("tools", []) if "name" in tool]
        self._note_request(topic, history[-1] if history else body["messages"][-1], _actor(request))

        number, reply, calls = self.playback.next_reply(topic, tools, "toolu")
        self.playback.note_reply(topic, reply, reply.stop_reason)
        content: list[Json] = [{"type": "text", "text": reply.say}] if reply.say else []
        content += [
            {"type": "tool_use", "id": call_id, "name": call.tool, "input": call.input}
            for call_id, call in calls.items()
        ]
        message = {
            "id": f"msg_{number:02}",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": content,
            "stop_reason": reply.stop_reason,
            "stop_sequence": None,
            # Fixed, so that output which shows a cost can be recorded.
            "usage": {"input_tokens": 100, "output_tokens": 20},
        }
        if body.get("thread"):
            turn = {"role": "assistant", "content": content}
            self._threads[message["id"]] = {**body, "messages": [*body["messages"], turn]}
        return event_response(_events(message)) if body.get("stream") else json_response(message)

    def _with_thread(self, body: Json) -> Json:
        previous = (body.get("thread") or {}).get("previous_message_id")
        if previous is None:
            if not body["messages"]:
                raise Refusal("messages", "at least one message is required")
            return body
        if previous not in self._threads:
            raise Refusal("thread.previous_message_id", f"no thread at '{previous}'", value=previous, status=404)
        held = self._threads[previous]
        return {"tools": held.get("tools", []), **body, "messages": [*held["messages"], *body["messages"]]}

    def _note_request(self, topic: str, last: Json, actor: Actor) -> None:
        results = _blocks(last, "tool_result")
        for result in results:
            text, failed = text_of(result.get("content")), bool(result.get("is_error"))
            self.playback.receive_result(topic, result["tool_use_id"], text, failed, actor)
        if results:
            step = Step(kind="results", actor=actor, text="")
        elif last["role"] == "assistant":
            step = Step(kind="resume", actor=actor, text="")
        else:
            step = Step(kind="request", actor=actor, text=without_reminders(text_of(last["content"])))
        self.playback.note(topic, step)


def _actor(request: Request) -> Actor:
    """Who runs the loop, going by how the client introduces itself."""
    harness = request.headers.get("user-agent", "").startswith("claude-cli")
    return "sdk" if harness or "ToolRunner" in request.headers.get("x-stainless-helper", "") else "code"


def _check_fields(request: Request) -> None:
    body = request.body
    is_beta = request.betas or "beta=true" in request.path
    params: Any = beta_message_create_params if is_beta else message_create_params
    streams = body.get("stream") is True
    check_shape(body, params.MessageCreateParamsStreaming if streams else params.MessageCreateParamsNonStreaming)
    check_model(body["model"])
    if body["max_tokens"] < 0:
        raise Refusal("max_tokens", "can't be negative")
    for field, beta in _BETA_FIELDS.items():
        if body.get(field):
            request.require_beta(beta, field)
    if budget := body.get("output_config", {}).get("task_budget"):
        request.require_beta("task-budgets-2026-03-13", "output_config.task_budget")
        if budget["total"] < _MIN_TASK_BUDGET:
            raise Refusal("output_config.task_budget.total", f"must be at least {_MIN_TASK_BUDGET}")


def _check_tool_results(messages: list[Json]) -> None:
    """Each tool call is answered in the very next turn, and each result answers a call."""
    waiting: list[str] = []
    asked_at, role = 0, ""
    for index, message in enumerate(messages):
        if message["role"] == "assistant":
            if waiting and role == "user":
                break
            waiting += [block["id"] for block in _blocks(message, "tool_use")]
            asked_at = index
        for position, block in enumerate(blocks_of(message["content"])):
            if block["type"] == "tool_result":
                if (call_id := block["tool_use_id"]) not in waiting:
                    raise Refusal(
                        f"messages.{index}.content.{position}.tool_use_id",
                        f"'{call_id}' matches no tool_use block in the previous message",
                        fix="Send the assistant's turn back, and answer each call with that call's id.",
                    )
                waiting.remove(call_id)
        role = message["role"] if message["role"] != "system" else role
    if waiting:
        reason = f"tool_use ids have no tool_result in the next message: {', '.join(waiting)}"
        raise Refusal(f"messages.{asked_at}", reason, fix="Answer every tool call in the next user message.")


def _blocks(message: Json, kind: str) -> list[Json]:
    return [block for block in blocks_of(message["content"]) if block["type"] == kind]


def _events(message: Json) -> Iterator[Json]:
    yield {"type": "message_start", "message": {**message, "content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            start, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            start = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    stop = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "delta": stop, "usage": message["usage"]}
    yield {"type": "message_stop"}
