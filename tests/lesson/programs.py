"""How the programs that prove the lessons' facts begin."""

RUNNER = """
import anthropic
ran = []
@anthropic.beta_tool
def act() -> str:
    "Act."
    ran.append(1)
    return "done"
def start(**options):
    return anthropic.Anthropic().beta.messages.tool_runner(
        model="claude-opus-5", max_tokens=9, tools=[act], messages=[{"role": "user", "content": "Go"}], **options
    )
"""
AGENT = """
import asyncio
from claude_agent_sdk import *
seen = []
def start(**options):
    async def main():
        async for message in query(prompt="Go", options=ClaudeAgentOptions(model="claude-opus-5", **options)):
            seen.append(message)
    asyncio.run(main())
"""
