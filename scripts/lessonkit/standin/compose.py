"""A scripted reply as the message that the API would send."""

from collections.abc import Iterator, Mapping
from typing import Any

from lessonkit.standin import harness
from lessonkit.standin.endpoints import misfit
from lessonkit.standin.faults import Unplayable
from lessonkit.standin.prompt import Prompt
from lessonkit.standin.protocol import Json, seal, text_of
from lessonkit.standin.script import Call, Reply, ServerCall
from lessonkit.standin.sdk_types import sdk_type
from lessonkit.standin.usage import usage_of


def message_of(number: int, reply: Reply, calls: Mapping[str, Call], prompt: Prompt) -> Json:
    body, compacts = prompt.body, reply.stop_reason == "compaction"
    # The Agent SDK's own text would make the figures change with each of its versions.
    spoken = [harness.without_reminders(text_of(turn.of_type("text"))) for turn in prompt.dialogue]
    usage = usage_of(
        reply,
        spoken if harness.is_harness(prompt.request) else [body.get(key) for key in ("system", "tools", "messages")],
    )
    fills = reply.stop_reason == "max_tokens" and reply.usage.output_tokens is None
    usage["output_tokens"] = body["max_tokens"] if fills else min(usage["output_tokens"], body["max_tokens"])
    if reply.server_calls:
        names = [call.tool for call in reply.server_calls if call.returns is not None]
        usage["server_tool_use"] = {f"{name}_requests": names.count(name) for name in ("web_search", "web_fetch")}
    message = {
        "id": f"msg_{number:02}",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": [{"type": "compaction", "content": reply.say}]
        if compacts
        else list(_content(number, reply, calls, prompt)),
        "stop_reason": reply.stop_reason,
        "stop_sequence": body["stop_sequences"][0] if reply.stop_reason == "stop_sequence" else None,
        "stop_details": {"type": "refusal", "category": None, "explanation": None}
        if reply.stop_reason == "refusal"
        else None,
        "usage": usage,
    }
    if reply.server_calls and (fault := misfit(message, sdk_type("beta.beta_message.BetaMessage"))):
        raise Unplayable(
            number, ("server_calls",), f"doesn't fit the SDK's types: {fault}", "Correct what the call returns."
        )
    return message


def _content(number: int, reply: Reply, calls: Mapping[str, Call], prompt: Prompt) -> Iterator[Json]:
    # A call that was still running when the last reply ended gets its result first, and isn't made again.
    running, fresh = list(prompt.open_server_calls), []
    for call in reply.server_calls:
        if earlier := next((each for each in running if each["name"] == call.tool), None):
            running.remove(earlier)
            yield from _result(call, earlier["id"])
        else:
            fresh.append(call)
    if running:
        message = f"lacks the result of '{running[0]['name']}', which the last reply left running"
        raise Unplayable(number, (), message, "Add it under 'server_calls', with 'returns'.")
    if prompt.body["max_tokens"] and (reply.thinking or (prompt.thinks and reply.thinking is None)):
        text = shown_thinking(reply, prompt)
        yield {"type": "thinking", "thinking": text, "signature": seal(text)}
    for position, call in enumerate(fresh, 1):
        call_id = f"srvtoolu_{number:02}_{position}"
        yield {"type": "server_tool_use", "id": call_id, "name": call.tool, "input": call.input}
        yield from _result(call, call_id)
    if reply.say:
        yield {"type": "text", "text": reply.say}
    for call_id, each in calls.items():
        yield {"type": "tool_use", "id": call_id, "name": each.tool, "input": each.input}


def shown_thinking(reply: Reply, prompt: Prompt) -> str:
    """Newer models leave the text out, unless the request asks for it."""
    display = prompt.setting("thinking").get("display") or ("omitted" if prompt.lacks("shows") else "summarized")
    return reply.thinking if isinstance(reply.thinking, str) and display != "omitted" else ""


def _result(call: ServerCall, call_id: str) -> Iterator[Json]:
    """What a script leaves out is only what has a single right value."""
    content: Any = call.returns
    kind = "tool_search" if call.tool.startswith("tool_search") else call.tool
    if isinstance(content, list):
        results = (each if isinstance(each, dict) else {} for each in content)
        content = [
            {**each, "type": f"{kind}_result", "encrypted_content": seal(str(each.get("url")))} for each in results
        ]
    elif isinstance(content, dict):
        content = {"type": f"{kind}_tool_result_error" if "error_code" in content else f"{kind}_result", **content}
    if content is not None:
        yield {"type": f"{kind}_tool_result", "tool_use_id": call_id, "content": content}
