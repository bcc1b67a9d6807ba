"""What an author can say about a block in the marker above it."""

import re
from dataclasses import dataclass
from enum import Enum

from lessonkit.page.markers import Marker

MAX_TIMEOUT = 3600

_NEEDS_VALUE = {
    "name": "name=first-try",
    "replies": "replies=order-status",
    "input": r'input="Ana\n42"',
    "files": "files=data.csv,notes.txt",
    "raises": "raises=ValueError",
    "timeout": "timeout=60",
    "skip": 'skip="the reason"',
}


class Previous(Enum):
    """The block before, whatever its name."""

    BLOCK = "previous"


@dataclass(frozen=True)
class Options:
    name: str = ""
    replies: str = ""
    continues: str | Previous | None = None
    input: str = ""
    files: tuple[str, ...] = ()
    raises: str = ""
    timeout: float | None = None
    skip: str = ""
    network: bool = False


def options_of(marker: Marker | None) -> Options:
    if marker is None:
        return Options()
    values = marker.values("lessonkit", [*_NEEDS_VALUE, "continue", "network"])
    for key, example in _NEEDS_VALUE.items():
        if key in values and not values[key].strip():
            raise marker.error(f"'{key}' needs a {'reason' if key == 'skip' else 'value'}", f"Write {example}.")
    if values.get("network"):
        raise marker.error("'network' takes no value", "Write the word alone to allow connections, or remove it.")
    replies = re.sub(r"\.ya?ml$", "", values.get("replies", ""))
    name = values.get("name", replies)
    if re.search(r'[\\/:*?"<>|]', name + replies):
        raise marker.error("a name can't be a path", "Use letters, digits, spaces and '-', as in replies=NAME.")
    timeout = values.get("timeout")
    if timeout and not (re.fullmatch(r"\d+(\.\d+)?", timeout) and 0 < float(timeout) <= MAX_TIMEOUT):
        raise marker.error(f"'{timeout}' is no time limit", f"Give up to {MAX_TIMEOUT} seconds: timeout=60.")
    return Options(
        name=name,
        replies=replies,
        continues=(values["continue"] or Previous.BLOCK) if "continue" in values else None,
        input=values["input"].replace(r"\n", "\n") + "\n" if "input" in values else "",
        files=tuple(file.strip() for file in values.get("files", "").split(",") if file.strip()),
        raises=values.get("raises", ""),
        timeout=float(timeout) if timeout else None,
        skip=values.get("skip", ""),
        network="network" in values,
    )
