"""What passes between the runner, a supervisor and a snippet's process."""

from typing import TypedDict


class Part(TypedDict):
    file: str
    code: str
    session: bool
    raises: str


class Job(TypedDict):
    parts: list[Part]
    """The blocks that the snippet continues, then the snippet."""
    timeout: float
    port: int
    network: bool
    trace_tools: bool
    """Slower, so it is only for finding the line of a failure."""


class Note(TypedDict, total=False):
    """Something that a snippet's process saw. It is written at once, since the process may not survive."""

    kind: str
    file: str
    line: int
    text: str
    detail: str
    lines: list[int]
    offset: int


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
