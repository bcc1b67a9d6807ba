"""What passes between the runner, a supervisor and a snippet's process."""

from typing import Literal, NotRequired, TypedDict


class Part(TypedDict):
    file: str
    code: str
    examples: list[tuple[int, str, str]] | None
    """For a console session: the line of each input, its source, and what the page shows under it."""
    raises: str
    awaits: NotRequired[bool]
    """Whether it may use `await` outside a function."""


class Turn(TypedDict):
    """What a part is given when it starts, in a pass."""

    timeout: float
    network: bool
    typed: str
    files: dict[str, str]
    """The source of each file to copy in."""


class Job(TypedDict):
    parts: list[Part]
    """The blocks that the snippet continues, then the snippet."""
    timeout: float
    port: int
    network: bool
    unimported: list[str]
    """Names that would fail in plain Python, if they are submodules."""
    trace_tools: bool
    """Slower, so it is only for a run in which a tool may have failed."""
    scripted: bool
    """Whether it has replies, and so steps whose lines are wanted."""
    turns: NotRequired[list[Turn]]
    """One for each part, if this is a pass: each then has its own limits, and runs even if one before it failed."""


class Note(TypedDict, total=False):
    """Something that a snippet's process saw. It is written at once, since the process may not survive."""

    kind: Literal[
        "start", "returned", "finished", "network", "spawn", "exit", "example", "authored", "acted",
        "error", "no-error", "tool-error", "lost", "child-failed", "own-port", "threads",
    ]  # fmt: skip
    file: str
    line: int
    text: str
    detail: str
    errors: list[str]
    """An exception's class and its bases by name or, for an example, each exception of the chain as Python shows it."""
    lines: list[int]
    offsets: tuple[int, int]
    """How much was on stdout and stderr when a part started."""
    part: int
    """The one that was running."""
    owner: int
    """The part that started the work which went wrong."""
    port: int
    act: dict[str, object]


class Outcome(TypedDict):
    status: int
    limit: str
    """Why the supervisor stepped in: "time", "output", "memory", "process" or nothing."""
    stdout: str
    stderr: str
    notes: list[Note]
    stacks: str
    work: str
    """The folder in which the snippet ran."""
