"""Agent SDK programs with subagents that run at once, for the tests and the benchmark of their steadiness."""

from typing import Any

START = """
import asyncio
from claude_agent_sdk import *

@tool("look", "Looks an order up.", {"id": str})
async def look(args):
    return {"content": [{"type": "text", "text": "saw " + args["id"]}]}

def go(prompt="Go", **options):
    servers = {"shop": create_sdk_mcp_server("shop", tools=[look])}
    usual = {"model": "claude-opus-5", "mcp_servers": servers, "tools": [], "allowed_tools": ["mcp__shop__look"]}
    async def main():
        async for message in query(prompt=prompt, options=ClaudeAgentOptions(**usual | options)):
            if isinstance(message, ResultMessage):
                print(message.result)
                session = message.session_id
        return session
    return asyncio.run(main())
"""
DELEGATES = (
    START
    + """
agents = {name: AgentDefinition(f"Does {name}.", f"You do {name}.", model="haiku") for name in ("shipping", "billing")}
go("The code is 7731.", tools=["Agent"], agents=agents, system_prompt="You delegate.")
"""
)


def look(order: str, **more: str) -> dict[str, Any]:
    return {"tool": "mcp__shop__look", "input": {"id": order}, **more}


def delegation(in_background: bool) -> list[dict[str, Any]]:
    """The replies for DELEGATES."""
    calls, replies = [], list[dict[str, Any]]()
    for name in ("shipping", "billing"):
        brief = {
            "subagent_type": name,
            "description": name,
            "prompt": f"Check {name}",
            "run_in_background": in_background,
        }
        calls.append({"tool": "Agent", "input": brief})
        replies.append({"when": f"Check {name}", "calls": [look(name)], "request_lacks": "7731"})
        replies.append({"when": f"Check {name}", "say": f"{name} is fine"})
    waiting = [{"say": "Started"}, {"say": "One is in", "request_lacks": "billing is fine"}] * in_background
    return [{"calls": calls}, *replies, *waiting, {"say": "Both are fine", "request_has": "billing is fine"}]
