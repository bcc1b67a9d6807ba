"""The account of a run as it crossed the wire: its conversations, their steps and their requests."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NotRequired

from typing_extensions import TypedDict

if TYPE_CHECKING:
    from lessonkit.standin.script import Call

Actor = Literal["code", "sdk", "anthropic", "hook"]
StepKind = Literal[
    "create", "request", "results", "resume", "reply", "tool", "refusal", "thinking", "error", "broken", "count", "raw",
    "allow", "deny", "new_input", "new_result", "send_back", "launch", "report", "retry", "answer", "supply",
    "defer",
]  # fmt: skip
Place = Literal["yours", "anthropic", "mcp"]
Lines = list[tuple[int, int]]
"""The first and last line of each stretch, counted from 1."""


class Step(TypedDict):
    kind: StepKind
    actor: Actor
    text: str
    code: NotRequired[list[str]]
    stop_reason: NotRequired[str]
    failed: NotRequired[bool]
    session: NotRequired[int]
    """The number of its conversation, in a run that has several."""
    fork_of: NotRequired[int]
    agents: NotRequired[list[str]]
    """For a subagent's step: its name, after those of the subagents that it is inside."""
    overlaps: NotRequired[bool]
    """Whether another agent was at work meanwhile."""
    hosted: NotRequired[bool]
    """Whether it belongs to a Managed Agents session, whose loop is Anthropic's."""
    place: NotRequired[Place]
    """Where a tool ran, if that isn't where its actor is."""
    unsent: NotRequired[bool]
    """Whether the tool ran, and the model never got what it gave."""
    lines: NotRequired[Lines]
    """Those of the program that acted, or that received what Anthropic sent."""


@dataclass(eq=False)
class Conversation:
    topic: str
    """The `when` of its replies."""
    fork_of: Conversation | None = None
    launch: Launch | None = None
    """For a subagent's: the call that started it."""
    replies: list[int] = field(default_factory=list)
    is_idle: bool = False
    """Whether its last reply called no tool."""
    hosted: bool = False
    places: dict[str, Place] = field(default_factory=dict)
    """For a hosted one: where each call ran, if not at Anthropic."""


@dataclass(eq=False)
class Launch:
    """A call that starts a subagent."""

    call_id: str
    call: Call
    parent: Conversation
    number: int
    """That of the reply that has the call."""
    in_background: bool
    conversation: Conversation | None = None
    reported: bool = False


@dataclass
class Entry:
    conversation: Conversation | None
    number: float
    """That of the reply that it belongs with, or between which it came. Unlike the time, it is the same in each run."""
    step: Step
    call_id: str = ""
    request_id: str = ""
    """That of the request that was being answered."""


@dataclass
class Sent:
    conversation: Conversation | None
    number: float
    body: dict[str, Any]
    by_harness: bool = False


@dataclass
class Authored:
    """What the author's code gave the Agent SDK. On the wire it is mixed with the SDK's own text, or can't be seen."""

    texts: list[str] = field(default_factory=list)
    """Prompts, descriptions of agents, and what hooks told the model."""
    models: list[str] = field(default_factory=list)
    tools: list[str] = field(default_factory=list)
    disallowed: list[str] = field(default_factory=list)
    hooks: list[dict[str, Any]] = field(default_factory=list)
    """What each call of a hook returned, with its `event` and its `call`."""


@dataclass
class Acted:
    """What `runtimes/acting.py` saw the program do."""

    sources: list[str]
    """The blocks that it continues, then the one whose lines are shown."""
    notes: list[dict[str, Any]]
