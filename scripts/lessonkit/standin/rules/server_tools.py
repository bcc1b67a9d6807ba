"""Rules on the tools that Anthropic runs."""

import re

from lessonkit.standin.prompt import Prompt, server_tool_of
from lessonkit.standin.protocol import Refusal, seal
from lessonkit.standin.rules.table import Refusals, rule

_SERVER, _SEARCH = "agents-and-tools/tool-use/server-tools", "agents-and-tools/tool-use/web-search-tool"


@rule(
    "prompt", _SERVER, "After a server call with no result: anything but tool results, or a request without that tool"
)
def open_server_call(prompt: Prompt) -> Refusals:
    for call in prompt.open_server_calls:
        made = next(index for index, turn in enumerate(prompt.turns) if call in turn.of_type(call["type"]))
        for field, block in (each for turn in prompt.turns[made:] for each in turn.blocks if turn.role == "user"):
            if block["type"] != "tool_result":
                reason = f"the '{call['name']}' call {call['id']} has no result yet"
                yield Refusal(field, reason, "Send the paused turn back with nothing after it but tool results.")
        if call["type"] == "server_tool_use" and server_tool_of(call["name"]) not in prompt.tools:
            yield Refusal(
                "tools", f"the '{call['name']}' call {call['id']} has no result, and its tool is not provided"
            )


@rule("prompt", _SERVER, "Both lists of domains, or a domain with a scheme or a `*` in its host")
def domains(prompt: Prompt) -> Refusals:
    for field, tool in prompt.definitions:
        if tool.get("allowed_domains") and tool.get("blocked_domains"):
            yield Refusal(f"{field}.blocked_domains", "can't be given with allowed_domains", "Keep one.")
        for name in ("allowed_domains", "blocked_domains"):
            for domain in tool.get(name) or ():
                if "://" in domain or "*" in domain.partition("/")[0]:
                    yield Refusal(f"{field}.{name}", f"'{domain}' must be a bare domain", "Write it as example.com.")


@rule("prompt", _SERVER, "A web tool that filters by code, on a model or beside a code tool that can't do so")
def dynamic_filtering(prompt: Prompt) -> Refusals:
    old_sandbox = prompt.tools.get("code_execution", {}).get("type", "z") < "code_execution_20260120"
    for field, tool in prompt.definitions:
        filters = re.fullmatch(r"web_(?:search|fetch)_(\d+)", tool.get("type") or "")
        if (
            filters
            and filters[1] >= "20260209"
            and tool.get("allowed_callers") != ["direct"]
            and (prompt.lacks("programmatic") or old_sandbox)
        ):
            yield Refusal(
                f"{field}.type",
                "this version needs programmatic tool calling",
                'Add allowed_callers=["direct"].',
                value=tool["type"],
            )


@rule("prompt", "about-claude/models/migration-guide", "Web fetch on Opus 5")
def web_fetch_model(prompt: Prompt) -> Refusals:
    for field, tool in prompt.definitions:
        if str(tool.get("type")).startswith("web_fetch") and prompt.lacks("fetch"):
            yield Refusal(f"{field}.type", "this model has no web fetch", value=tool["type"])


@rule("message", _SEARCH, "A search result sent back with other `encrypted_content`")
def search_result_changed(prompt: Prompt) -> Refusals:
    for field, block in prompt.blocks("web_search_tool_result"):
        for result in block["content"] if isinstance(block["content"], list) else ():
            if result["encrypted_content"] not in (seal(result["url"]), *prompt.signed):
                yield Refusal(
                    f"{field}.content.encrypted_content", "is not as it was sent", "Send the content back as it came."
                )
