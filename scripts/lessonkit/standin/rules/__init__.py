"""What the API is documented to refuse. Importing this fills the table."""

from lessonkit.standin.rules import agents, caching, messages, requests, schemas, server_tools, thinking, tools
from lessonkit.standin.rules.table import RULES, enforce

__all__ = [
    "RULES",
    "agents",
    "caching",
    "enforce",
    "messages",
    "requests",
    "schemas",
    "server_tools",
    "thinking",
    "tools",
]
