"""What an author can say about a block in the marker above it."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from lessonkit.core.defaults import SWITCHES, Defaults, Preamble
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
    "preamble": r'preamble="import math\nradius = 2"',
    "translatable": 'translatable="Sales, Month"',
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
    translatable: tuple[str, ...] = ()
    settings: Defaults = field(default_factory=Defaults)
    """What it says in place of the page's defaults."""


def options_of(marker: Marker | None) -> Options:
    if marker is None:
        return Options()
    values = marker.values("lessonkit", [*_NEEDS_VALUE, *SWITCHES, "network"])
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
    settings = _settings(marker, values)
    return Options(
        name=name,
        replies=replies,
        continues=(values["continue"] or Previous.BLOCK) if settings.continues else None,
        input=values["input"].replace(r"\n", "\n") + "\n" if "input" in values else "",
        files=_listed(values.get("files", "")),
        raises=values.get("raises", ""),
        timeout=float(timeout) if timeout else None,
        skip=values.get("skip", ""),
        network="network" in values,
        translatable=_listed(values.get("translatable", "")),
        settings=settings,
    )


def _listed(text: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in text.split(",") if each.strip())


def _settings(marker: Marker, values: dict[str, str]) -> Defaults:
    given: dict[str, Any] = {}
    for key in SWITCHES.keys() & values.keys():
        if key != "continue" and values[key].lower() not in ("", "true", "false"):
            raise marker.error(f"wrong value for {key}: '{values[key]}'", f"Write {key} alone, or {key}=false.")
        given[SWITCHES[key]] = values[key].lower() != "false"
    if code := values.get("preamble", "").replace(r"\n", "\n"):
        given["preamble"] = Preamble("" if code.lower() == "false" else code, (marker.at,) * (code.count("\n") + 1))
    return Defaults(**given)
