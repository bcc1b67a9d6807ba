"""The limits on a snippet, and the files through which its process reports."""

MAX_OUTPUT_BYTES = 1_000_000
MAX_MEMORY_BYTES = 2_000_000_000

SDKS = {"anthropic", "claude_agent_sdk"}

# In a supervisor's folder. The snippet works in a subfolder, where it won't trip over the others.
WORK, STDIN, STDOUT, STDERR, NOTES, STACKS = "work", "stdin", "stdout", "stderr", "notes", "stacks"
TURN = "turn"
"""In a pass: the number of the part that is running, and how much was printed before it."""


def current_turn(folder: str) -> tuple[int, int]:
    try:
        with open(f"{folder}/{TURN}", "rb") as file:
            turn, printed = map(int, file.read().split())
    except (OSError, ValueError):
        return 0, 0
    return turn, printed
