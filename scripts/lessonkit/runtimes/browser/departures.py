"""Finds where a reader's requests differ from those of the example, for which the replies were written."""

import json
import re
from collections import Counter
from itertools import zip_longest
from typing import Any

from lessonkit.standin.faults import Departure
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import blocks_of

Requests = dict[str, dict[str, Any]]
"""By the number of the reply that each leads to, and its place among those that do."""

# These change nothing that a model would say.
_IGNORED = {"stream", "metadata", "cache_control", "service_tier"}
_FIRST = ("messages", "content", "system", "tools")
_MAX_SHOWN = 300


def requests_of(playback: Playback) -> Requests:
    judged = {call_id for call_id, call in playback.calls.items() if (call.result, call.error) != (None, None)}

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return [plain(each) for each in value]
        if not isinstance(value, dict):
            return value
        # The script has its own expectation of these results, which may allow for what varies.
        is_judged = str(value.get("tool_use_id", value.get("custom_tool_use_id"))) in judged
        left_out = _IGNORED | ({"content", "is_error"} if is_judged else set())
        return {
            key: plain(blocks_of(item) if key in ("content", "system") and isinstance(item, str) else item)
            for key, item in value.items()
            if key not in left_out and item is not None and (key, item) != ("is_error", False)
        }

    seen, requests = Counter[float](), {}
    for sent in playback.requests:
        seen[sent.number] += 1
        requests[f"{sent.number}/{seen[sent.number]}"] = plain(sent.body)
    return requests


def first_difference(example: Requests, reader: Requests) -> tuple[int, Departure] | None:
    """Gives the place of the request among the reader's, too."""
    for index, (key, request) in enumerate(reader.items()):
        if key in example and (found := _difference(example[key], request, "")):
            path, expected, got = found
            reply = int(float(key.partition("/")[0]) + 0.5)
            # A reader who wrote a text as a string has no such block in their code.
            name = re.sub(r"(content|system)\[0\]\.text$", r"\1", path)
            return index, Departure("request", reply, name, _shown(expected), _shown(got))
    return None


def _difference(expected: Any, got: Any, path: str) -> tuple[str, Any, Any] | None:
    if expected == got:
        return None
    if isinstance(expected, dict) and isinstance(got, dict):
        keys = dict.fromkeys([*_FIRST, *expected, *got])
        parts = [(expected.get(key), got.get(key), f"{path}.{key}".lstrip(".")) for key in keys]
    elif isinstance(expected, list) and isinstance(got, list):
        parts = [(*pair, f"{path}[{index}]") for index, pair in enumerate(zip_longest(expected, got))]
    else:
        return path, expected, got
    return next(filter(None, (_difference(*part) for part in parts)), None)


def _shown(value: Any) -> str:
    match value:
        case None:
            return ""
        case str(text) | {"type": "text", "text": str(text)}:
            return text
        case [only] | {"role": _, "content": only}:
            return _shown(only)
    return json.dumps(value, ensure_ascii=False)


def abridged(departure: Departure) -> Departure:
    """Long texts are cut down to where they start to differ."""
    expected, got = departure.expected, departure.got
    if expected is None or got is None or max(len(expected), len(got)) <= _MAX_SHOWN:
        return departure
    shared = next((index for index, (a, b) in enumerate(zip_longest(expected, got)) if a != b), 0)
    start = max(0, shared - _MAX_SHOWN // 5)
    end = start + _MAX_SHOWN
    expected, got = ("…" * bool(start) + text[start:end] + "…" * bool(text[end:]) for text in (expected, got))
    return departure._replace(expected=expected, got=got)


def line_of(departure: Departure, code: str) -> int | None:
    """The one line that the reader would have to change, if there is plainly one."""
    name = re.escape(departure.name.rpartition(".")[2])
    patterns = {
        "result": [rf"\bdef {name}\("],
        "request": [re.escape(departure.got)] * (len(departure.got) > 3) + [rf"\b{name}[\"']?\s*[=:]"]
        if departure.got
        else [],
    }
    for pattern in patterns.get(departure.kind, []):
        if len(found := [n for n, line in enumerate(code.split("\n"), 1) if re.search(pattern, line)]) == 1:
            return found[0]
    return None
