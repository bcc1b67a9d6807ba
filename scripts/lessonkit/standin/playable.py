"""Whether the API could ever answer a request with the script's reply."""

import json
from collections.abc import Iterator

from lessonkit.standin.faults import Unplayable
from lessonkit.standin.json_schema import violation
from lessonkit.standin.playback import require_declared
from lessonkit.standin.prompt import Prompt, runs_on_server, server_tool_of
from lessonkit.standin.rules.caching import breakpoints
from lessonkit.standin.script import Reply
from lessonkit.standin.sdk_types import sdk_type
from lessonkit.standin.shapes import literals

Objection = tuple[tuple[str | int, ...], str, str]
"""The keys at fault in the reply, what is wrong, and the fix."""

# A reply that ends in one of these may be incomplete, whatever was asked for.
_CUT_SHORT = (
    "max_tokens",
    "refusal",
    "model_context_window_exceeded",
    "schema_enforcement_failed",
    "pause_turn",
    "server_timeout",
    "compaction",
)


def require_playable(number: int, reply: Reply, prompt: Prompt) -> None:
    # A toolset's members have no definitions in the request.
    if not any("toolset" in str(tool.get("type")) for _, tool in prompt.definitions):
        require_declared(number, reply, prompt.tools)
    for check in (_stop_reason, _calls, _choice, _format, _extras):
        for objection in check(reply, prompt):
            raise Unplayable(number, *objection)


def _stop_reason(reply: Reply, prompt: Prompt) -> Iterator[Objection]:
    reasons = "beta.beta_stop_reason.BetaStopReason" if prompt.request.is_beta else "stop_reason.StopReason"
    known, reason, body = literals(sdk_type(reasons)), reply.stop_reason, prompt.body
    strict = prompt.format or any(tool.get("strict") for tool in prompt.tools.values())
    needs = {
        "tool_use": (reply.calls, "'calls'"),
        "stop_sequence": (body.get("stop_sequences"), "stop_sequences in the request"),
        "schema_enforcement_failed": (strict, "an output format or a strict tool"),
        "compaction": (body.get("compaction") or body.get("context_management"), "compaction in the request"),
        "server_timeout": (body.get("resumption"), "resumption in the request"),
    }
    if reason not in known:
        yield (
            ("stop_reason",),
            f"stops with '{reason}', which this endpoint doesn't have",
            f"Use one of: {', '.join(known)}.",
        )
    elif reason in needs and not needs[reason][0]:
        yield ("stop_reason",), f"stops with '{reason}', which needs {needs[reason][1]}", "Use another stop_reason."
    elif reply.calls and reason in ("end_turn", "pause_turn", "stop_sequence"):
        yield ("stop_reason",), f"calls a tool, so it can't stop with '{reason}'", "Remove stop_reason."
    elif body["max_tokens"] == 0 and (reason != "max_tokens" or reply.say or reply.calls):
        yield (), "has content, though max_tokens is 0", "Give it 'stop_reason: max_tokens' alone."


def _calls(reply: Reply, prompt: Prompt) -> Iterator[Objection]:
    for index, call in enumerate(reply.calls):
        tool = prompt.tools.get(call.tool, {})
        if runs_on_server(tool):
            yield (
                ("calls", index),
                f"calls '{call.tool}' as a client tool, but Anthropic runs it",
                "Move it to 'server_calls'.",
            )
        if tool and call.undeclared:
            yield (
                ("calls", index, "undeclared"),
                f"calls '{call.tool}' as undeclared, but it is declared",
                "Remove that.",
            )
        if (
            tool.get("strict")
            and reply.stop_reason not in _CUT_SHORT
            and (fault := violation(call.input, tool.get("input_schema", {})))
        ):
            yield (
                ("calls", index, "input"),
                f"breaks the strict schema of '{call.tool}': {fault}",
                "Make the input fit.",
            )
    for index, served in enumerate(reply.server_calls):
        if not runs_on_server(prompt.tools.get(server_tool_of(served.tool), {})):
            fix = "Declare it, or move it to 'calls'."
            yield ("server_calls", index), f"runs '{served.tool}', which is no server tool of the request", fix
        if served.returns is None and reply.stop_reason not in (
            "pause_turn",
            "tool_use",
            "server_timeout",
            "max_tokens",
        ):
            fix = "Add 'returns', or 'stop_reason: pause_turn'."
            yield ("server_calls", index), f"ends its turn with no result from '{served.tool}'", fix


def _choice(reply: Reply, prompt: Prompt) -> Iterator[Objection]:
    choice, names = prompt.setting("tool_choice"), [call.tool for call in (*reply.server_calls, *reply.calls)]
    start, fix = f"ignores tool_choice '{prompt.choice}'", "Change the reply or the request."
    if prompt.choice == "none" and names:
        yield ("calls",), f"{start}: it calls a tool", fix
    if choice.get("disable_parallel_tool_use") and len(reply.calls) > 1:
        yield ("calls", 1), "has several calls, though disable_parallel_tool_use is set", fix
    if prompt.choice in ("any", "tool") and reply.stop_reason not in _CUT_SHORT:
        if not names or server_tool_of(names[0]) != choice.get("name", server_tool_of(names[0])):
            yield (), f"{start}: it doesn't call {repr(choice['name']) if 'name' in choice else 'a tool'}", fix
        if reply.say and not reply.server_calls:
            yield ("say",), f"{start}: a forced call comes with no text", "Remove 'say'."


def _format(reply: Reply, prompt: Prompt) -> Iterator[Objection]:
    if prompt.format and reply.stop_reason == "end_turn":
        try:
            fault = violation(json.loads(reply.say), prompt.format.get("schema", {}))
        except ValueError:
            fault = "it is not JSON"
        if fault:
            yield ("say",), f"doesn't fit the request's output format: {fault}", "Make it JSON that fits the schema."


def _extras(reply: Reply, prompt: Prompt) -> Iterator[Objection]:
    if (
        reply.thinking
        and not prompt.thinks
        and (prompt.model or "thinking" in prompt.body)
        and prompt.thinking != "between_tools"
    ):
        yield ("thinking",), "thinks, though thinking is off", "Turn it on in the request, or remove 'thinking'."
    if reply.breaks and not prompt.body.get("stream"):
        yield ("breaks",), "breaks a stream, and the request asks for none", "Stream it, or script an 'error'."
    if (reply.usage.cache_read_input_tokens or reply.usage.cache_creation_input_tokens) and not breakpoints(prompt):
        yield ("usage",), "uses the cache, and the request has no cache_control", "Add one, or remove those figures."
    if (reply.usage.output_tokens or 0) > prompt.body["max_tokens"]:
        yield ("usage", "output_tokens"), "has more output tokens than max_tokens", "Lower them."
