"""All that the stand-in assumes about the Agent SDK's program. tests/standin/test_agent_sdk.py tests it."""

import re

from lessonkit.standin.protocol import Json, Request

SUBAGENT_TOOL = "Agent"
_REMINDER = re.compile(r"\s*<system-reminder>.*?</system-reminder>\s*", re.DOTALL)
_HOOK_DENIAL = re.compile(r"PreToolUse:\S+ hook[^:]*: (.*)", re.DOTALL)
_NEVER_RAN = re.compile(r"No such tool available|InputValidationError|requested permissions to|requires approval")


def is_harness(request: Request) -> bool:
    return request.headers.get("user-agent", "").startswith("claude-cli")


def identity(request: Request) -> tuple[str, str]:
    """Its session, and its subagent if it is one's."""
    return request.headers.get("x-claude-code-session-id", ""), request.headers.get("x-claude-code-agent-id", "")


def without_ids(request: Request, body: Json) -> Json:
    """Its metadata never reaches the model, and has random ids in which any number may turn up."""
    return {key: value for key, value in body.items() if key != "metadata"} if is_harness(request) else body


def without_reminders(text: str) -> str:
    """Take out the notes, such as today's date, that it adds for the model."""
    return _REMINDER.sub("", text)


def reminders(text: str) -> list[str]:
    return _REMINDER.findall(text)


def runs_in_background(arguments: Json, tool: Json) -> bool:
    """That is the default, unless the tool offers no choice."""
    return (
        "run_in_background" in tool.get("input_schema", {}).get("properties", {})
        and arguments.get("run_in_background") is not False
    )


def hook_denial(error: str) -> str | None:
    """The reason, if it was a hook that kept the tool from running."""
    return found[1] if (found := _HOOK_DENIAL.match(error)) else None


def never_ran(error: str) -> bool:
    """Whether it turned the call down itself: the tool is unknown or not allowed, or the input doesn't fit."""
    return bool(_NEVER_RAN.search(error))


def short_name(tool: str) -> str:
    """The name that a tool has on its MCP server."""
    return tool.split("__", 2)[-1] if is_authors_tool(tool) else tool


def is_authors_tool(name: str) -> bool:
    return name.startswith("mcp__")


def is_placeholder(name: str) -> bool:
    return name.endswith("Placeholder")
