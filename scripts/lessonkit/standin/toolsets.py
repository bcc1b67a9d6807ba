"""A Managed Agent's tools, with their defaults filled in, and what each may do."""

from typing import NamedTuple

from lessonkit.standin.protocol import Json

_BUILT_IN = ("bash", "read", "write", "edit", "glob", "grep", "web_fetch", "web_search")


class Tool(NamedTuple):
    event: str
    """The type of the event that calls it."""
    asks: bool
    server: str = ""


def resolved(tool: Json) -> Json:
    if tool["type"] == "custom":
        return tool
    policy = {"type": "always_ask" if tool["type"] == "mcp_toolset" else "always_allow"}
    default = {"enabled": True, "permission_policy": policy} | _given(tool.get("default_config") or {})
    configs = [default | _given(each) for each in tool.get("configs", [])]
    if tool["type"] != "mcp_toolset":
        configs = [{"type": each["name"], **each} for each in configs]
    return {**tool, "default_config": default, "configs": configs}


def find_tool(name: str, tools: list[Json]) -> Tool | None:
    """None if the agent lacks it, or has it disabled. An MCP server's tools aren't known, so any name may be one."""
    for tool in sorted(tools, key=lambda tool: (tool["type"] == "mcp_toolset", tool["type"] != "custom")):
        if tool["type"] == "custom":
            if tool["name"] == name:
                return Tool("agent.custom_tool_use", _asks(tool))
        elif tool["type"] == "mcp_toolset" or name in _BUILT_IN:
            config = next((each for each in tool["configs"] if each["name"] == name), tool["default_config"])
            if config["enabled"]:
                server = tool.get("mcp_server_name", "")
                return Tool("agent.mcp_tool_use" if server else "agent.tool_use", _asks(config), server)
    return None


def tool_names(tools: list[Json], wanted: list[str]) -> list[str]:
    custom = [tool["name"] for tool in tools if tool["type"] == "custom"]
    return [name for name in dict.fromkeys([*custom, *_BUILT_IN, *wanted]) if find_tool(name, tools)]


def _asks(config: Json) -> bool:
    return bool((config.get("permission_policy") or {}).get("type") == "always_ask")


def _given(config: Json) -> Json:
    return {key: value for key, value in config.items() if value is not None}
