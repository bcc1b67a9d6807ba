"""Rules on the tools that a client runs, and on their results."""

import re

from lessonkit.standin.json_schema import violation
from lessonkit.standin.prompt import Prompt
from lessonkit.standin.protocol import Refusal, blocks_of
from lessonkit.standin.rules.requests import needs_beta
from lessonkit.standin.rules.table import Refusals, rule

_CALLS, _DEFINE, _TROUBLE, _BY_CODE = (
    f"agents-and-tools/tool-use/{page}"
    for page in ("handle-tool-calls", "define-tools", "troubleshooting-tool-use", "programmatic-tool-calling")
)
_INLINE_TOOLS = "inline-tools-2026-09-15"


@rule("prompt", _DEFINE, "A tool's name that isn't 1 to 64 unaccented letters, digits, `_` and `-`")
def tool_name(prompt: Prompt) -> Refusals:
    for field, tool in prompt.definitions:
        if not re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name := tool.get("name", "a")):
            yield Refusal(
                f"{field}.name", f"'{name}' must be 1 to 64 of a-z, A-Z, 0-9, _ and -", "Rename the tool.", value=name
            )


@rule("prompt", _DEFINE, "An `input_schema` that is not of an object, or an input example that doesn't fit it")
def tool_schema(prompt: Prompt) -> Refusals:
    for field, tool in prompt.definitions:
        if (schema := tool.get("input_schema", {"type": "object"})).get("type") != "object":
            yield Refusal(f"{field}.input_schema.type", "must be 'object'", value="input_schema")
        for index, example in enumerate(tool.get("input_examples", [])):
            if fault := violation(example, schema):
                yield Refusal(f"{field}.input_examples.{index}", f"doesn't fit the schema: {fault}")


@rule(
    "any prompt", _CALLS, "A result that answers no call of the turn before, or a call with no result in the turn after"
)
def tool_results(prompt: Prompt) -> Refusals:
    waiting: list[str] = []
    running, asked_at = set(), ""
    for turn in prompt.dialogue:
        if turn.role == "assistant":
            waiting, asked_at = waiting + [block["id"] for block in turn.of_type("tool_use")], turn.field
        for field, block in turn.blocks:
            if block["type"] == "tool_result":
                if (call := block["tool_use_id"]) in waiting and turn.role == "user":
                    waiting.remove(call)
                elif call not in running:
                    fix = "Send the assistant's turn back, and answer each call with that call's id."
                    yield Refusal(
                        f"{field}.tool_use_id", f"'{call}' matches no tool_use block in the previous message", fix
                    )
                if block.get("status") == "running":
                    running.add(call)
        if waiting and turn.role == "user":
            break
    if waiting:
        reason = f"tool_use ids have no tool_result in the next message: {', '.join(waiting)}"
        yield Refusal(asked_at, reason, "Answer every tool call in the next user message.")


@rule("prompt", _CALLS, "Anything before a tool result in its turn")
def results_first(prompt: Prompt) -> Refusals:
    for turn in prompt.dialogue:
        for field, block in turn.blocks[: len(turn.of_type("tool_result"))]:
            if block["type"] != "tool_result":
                yield Refusal(
                    field,
                    "tool_result blocks must come first in their turn",
                    "Put the text after them.",
                    value="tool_result",
                )


@rule("prompt", _TROUBLE, "Every tool deferred, a deferred tool with a cache breakpoint, or a deferred search tool")
def deferred_tools(prompt: Prompt) -> Refusals:
    tools = prompt.body.get("tools", [])
    for index, tool in enumerate(tools):
        must_load = tool.get("cache_control") or str(tool.get("type")).startswith("tool_search")
        if tool.get("defer_loading") and (must_load or all(each.get("defer_loading") for each in tools)):
            yield Refusal(f"tools.{index}.defer_loading", "this tool can't be deferred")


@rule("prompt", _TROUBLE, "A reference to a tool that isn't defined")
def tool_reference(prompt: Prompt) -> Refusals:
    names = {tool.get("name") for _, tool in prompt.definitions}
    if any("toolset" in str(tool.get("type")) for _, tool in prompt.definitions):
        return
    for field, block in prompt.blocks("tool_result", "tool_addition", "tool_removal"):
        for each in [block.get("tool"), *blocks_of(block.get("content"))]:
            if (
                each
                and each["type"] == "tool_reference"
                and (name := each.get("name", each.get("tool_name"))) not in names
            ):
                yield Refusal(field, f"no tool is named '{name}'", value=str(name))


@rule(
    "prompt", "build-with-claude/mid-conversation-system-messages", "Adding or removing a tool without the beta for it"
)
def tool_change_beta(prompt: Prompt) -> Refusals:
    for field, block in prompt.blocks("tool_addition", "tool_removal"):
        by_name = ["mid-conversation-tool-changes-2026-07-01"] * ("definition" not in block["tool"])
        yield from needs_beta(prompt.request, field, *by_name, _INLINE_TOOLS)


@rule("prompt", _BY_CODE, "A tool for code to call that is strict or forced, or goes with `disable_parallel_tool_use`")
def programmatic_tools(prompt: Prompt) -> Refusals:
    choice = prompt.setting("tool_choice")
    for field, tool in prompt.definitions:
        callers = tool.get("allowed_callers") or ["direct"]
        forced = choice.get("name") == tool.get("name") and "direct" not in callers
        if callers != ["direct"] and (forced or tool.get("strict") or choice.get("disable_parallel_tool_use")):
            yield Refusal(
                f"{field}.allowed_callers", "a tool that code calls can't be strict, forced or limited to one call"
            )
