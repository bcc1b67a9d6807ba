"""What a download's kit.json holds. Only the code that came in the same download reads it."""

from typing import Any, TypedDict


class Block(TypedDict):
    file: str
    is_session: bool
    raises: str
    awaits: bool


class Example(TypedDict):
    blocks: list[Block]
    """Those that it continues, then its own."""
    modules: list[str]
    """What the install command provides for it."""
    has_replies: bool
    requests: list[dict[str, Any]]
    """Those of its recording, for which the replies were written."""
    typed: str
    """What the lesson gave to `input()`."""
    network: bool


class Manifest(TypedDict):
    strings: dict[str, str]
    examples: dict[str, Example]


def replies_file(name: str) -> str:
    return f"{name}.replies.json"
