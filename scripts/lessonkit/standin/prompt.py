"""A request to the Messages API, as the rules and the script look at it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lessonkit.standin.models import MODELS, Abilities
from lessonkit.standin.protocol import Json, Request, blocks_of

_SERVER_TOOL = re.compile(r"(web_search|web_fetch|code_execution|tool_search_tool|advisor)_")
SERVER_CALLS = ("server_tool_use", "mcp_tool_use")


class Turn(NamedTuple):
    """Messages in a row with the same role count as one. Each block comes with its field."""

    field: str
    role: str
    blocks: list[tuple[str, Json]]

    def of_type(self, *kinds: str) -> list[Json]:
        return [block for _, block in self.blocks if block["type"] in kinds]


@dataclass
class Prompt:
    request: Request
    body: Json
    """With the history of its server-side thread, if it has one."""
    resumes: bool = False
    """Whether it ends with a turn that the API paused."""
    signed: Collection[str] = ()
    """The signatures and encrypted content that raw replies have sent."""

    @property
    def model(self) -> Abilities | None:
        return MODELS.get(self.body["model"])

    def lacks(self, feature: str) -> bool:
        return self.model is not None and not self.model.has(feature)

    def has(self, feature: str) -> bool:
        return self.model is not None and self.model.has(feature)

    def setting(self, name: str) -> Json:
        return self.body.get(name) or {}

    @property
    def thinking(self) -> str:
        return str(self.setting("thinking").get("type", "adaptive" if self.has("thinks") else "disabled"))

    @property
    def thinks(self) -> bool:
        return self.thinking in ("enabled", "adaptive")

    @property
    def choice(self) -> str:
        return str(self.setting("tool_choice").get("type", "auto"))

    @property
    def format(self) -> Json | None:
        return self.setting("output_config").get("format") or self.body.get("output_format")

    @cached_property
    def turns(self) -> list[Turn]:
        turns: list[Turn] = []
        for index, message in enumerate(self.body["messages"]):
            if not turns or turns[-1].role != message["role"]:
                turns.append(Turn(f"messages.{index}", message["role"], []))
            blocks = enumerate(blocks_of(message.get("content")))
            turns[-1].blocks.extend((f"messages.{index}.content.{position}", block) for position, block in blocks)
        return turns

    @cached_property
    def dialogue(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.role != "system"]

    def blocks(self, *kinds: str) -> Iterator[tuple[str, Json]]:
        return (each for turn in self.turns for each in turn.blocks if not kinds or each[1]["type"] in kinds)

    @cached_property
    def definitions(self) -> list[tuple[str, Json]]:
        """Each tool with its field, also one that a message adds."""
        added = (
            (f"{field}.tool.definition", block["tool"].get("definition"))
            for field, block in self.blocks("tool_addition")
        )
        listed = ((f"tools.{index}", tool) for index, tool in enumerate(self.body.get("tools", [])))
        return [*listed, *((field, tool) for field, tool in added if tool)]

    @cached_property
    def tools(self) -> dict[str, Json]:
        """Those that the model may call now."""
        tools = {tool["name"]: tool for _, tool in self.definitions if "name" in tool}
        changes = (block for _, block in self.blocks("tool_addition", "tool_removal"))
        last = {block["tool"].get("definition", block["tool"]).get("name"): block["type"] for block in changes}
        return {name: tool for name, tool in tools.items() if last.get(name) != "tool_removal"}

    @cached_property
    def open_server_calls(self) -> list[Json]:
        answered = {block.get("tool_use_id") for _, block in self.blocks() if block["type"] != "tool_result"}
        return [block for _, block in self.blocks(*SERVER_CALLS) if block["id"] not in answered]


def runs_on_server(tool: Json) -> bool:
    return bool(_SERVER_TOOL.match(tool.get("type") or ""))


def server_tool_of(call: str) -> str:
    """Code execution is declared under one name, and called under three."""
    return "code_execution" if call.endswith("code_execution") else call
