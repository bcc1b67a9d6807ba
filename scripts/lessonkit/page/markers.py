"""Markers: HTML comments such as `<!-- lessonkit: timeout=60 -->`, which no Markdown renderer shows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from lessonkit.core.problem import InputError, Place, Problem, suggest

ID = re.compile(r"[\w-]+")
_START = re.compile(r"[ \t>]*<!--+\s*(?P<word>[A-Za-z-]+)(?P<colon>\s*:)?(?P<rest>.*)")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_WORD = re.compile(rf"(?:[^\s\"']+|{_QUOTED.pattern})+")


@dataclass(frozen=True)
class Marker:
    at: Place
    word: str
    text: str

    def values(self, kind: str, known: Iterable[str]) -> dict[str, str]:
        """Its `key=value` words. A bare key has an empty value."""
        if self.word.lower() != kind:
            raise self.error(f"unknown marker '{self.word}'", f"Did you mean '{kind}:'?")
        text = self.text.replace("“", '"').replace("”", '"')
        if _WORD.sub("", text).strip():
            raise self.error("the marker has an unclosed quote", 'Put the value in "double quotes".')
        values: dict[str, str] = {}
        for word in (_QUOTED.sub(lambda quoted: quoted[0][1:-1], each) for each in _WORD.findall(text)):
            key, _, value = word.partition("=")
            key = key.lower()
            if key not in known:
                fix = suggest(key, known) if key else "Write key=value with no spaces around '='."
                raise self.error(f"unknown option '{key or word}' in the marker", fix)
            if key in values:
                raise self.error(f"the marker gives '{key}' twice", "Keep one.")
            values[key] = value
        return values

    def error(self, message: str, fix: str) -> InputError:
        return InputError(Problem(self.at, message, fix))


@cache
def _resembles(word: str, kind: str) -> bool:
    return SequenceMatcher(None, word, kind).ratio() >= 0.85


def read_marker(lines: Sequence[str], index: int, kind: str) -> tuple[str, str, int] | None:
    """The word and text of the marker that starts at `index`, misspelt or not, and the index of its end."""
    start = _START.match(lines[index])
    if not start:
        return None
    word = start["word"].lower()
    if not (start["colon"] or word == "lessonkit" or "id=" in start["rest"]) or not _resembles(word, kind):
        return None
    parts = [start["rest"]]
    while "-->" not in parts[-1] and index + 1 < len(lines) and lines[index + 1].strip():
        index += 1
        parts.append(lines[index].lstrip(" \t>"))
    return start["word"], " ".join(parts).partition("-->")[0], index
