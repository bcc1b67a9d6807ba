"""What passes between the runner, a supervisor and a snippet's process."""

from typing import TypedDict

MAX_OUTPUT_BYTES = 1_000_000
MAX_MEMORY_BYTES = 2_000_000_000

# Files in a job's folder. The snippet works in a subfolder, where it won't trip over them.
WORK, STDIN, STDOUT, STDERR, NOTES, STACKS = "work", "stdin", "stdout", "stderr", "notes", "stacks"


class Part(TypedDict):
    file: str
    code: str
    session: bool
    raises: str


class Job(TypedDict):
    parts: list[Part]
    """The blocks that the snippet continues, then the snippet."""
    input: str
    files: dict[str, str]
    """Files to copy in: the source of each name."""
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
