"""Checks outside links with lychee."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection
from enum import StrEnum
from typing import Any, NamedTuple
from urllib.parse import unquote

from lessonkit.core.problem import UsageError, missing_extra

DEFAULT_TIMEOUT = 20.0
_GONE = {404, 410}
_PERMANENT = {301, 308}


class State(StrEnum):
    FINE = "fine"
    MOVED = "moved"
    DEAD = "dead"
    UNCHECKED = "could not be checked"


class Answer(NamedTuple):
    state: State
    detail: str = ""


def check_online(addresses: Collection[str], timeout: float | None) -> dict[str, Answer]:
    lychee = shutil.which("lychee", path=os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]))
    if not lychee:
        raise UsageError(missing_extra("online", "--online"))
    seconds = str(max(1, round(timeout or DEFAULT_TIMEOUT)))
    command = [lychee, "--format=json", "--verbose", "--no-progress", "--max-retries=0", "--timeout", seconds]
    ordered = sorted(addresses)
    # In an empty folder, no stray lychee.toml or .lycheeignore can change the answers.
    with tempfile.TemporaryDirectory(prefix="lessonkit-") as folder:
        text = "".join(f"<{address.replace(' ', '%20')}>\n\n" for address in ordered)
        done = subprocess.run(
            [*command, "--default-extension=md", "-"], input=text, cwd=folder, capture_output=True, encoding="utf-8"
        )
    try:
        report = json.loads(done.stdout)
    except ValueError:
        return dict.fromkeys(addresses, Answer(State.UNCHECKED, f"lychee failed: {done.stderr.strip()[-200:]}"))
    answers = {}
    for group in ("success_map", "excluded_map", "timeout_map", "error_map"):
        for entry in _entries(report, group):
            status = entry["status"]
            failure = State.DEAD if status.get("code") in _GONE else State.UNCHECKED
            state = State.FINE if group == "success_map" else failure
            answers[_normal(entry["url"])] = Answer(state, status.get("details") or status["text"])
    for entry in _entries(report, "redirect_map"):
        hops, origin = entry["redirects"], _normal(entry["origin"])
        if origin in answers and answers[origin].state is State.FINE and hops[0]["code"] in _PERMANENT:
            answers[origin] = Answer(State.MOVED, hops[-1]["url"])
    return {
        address: answers.get(_normal(address), Answer(State.UNCHECKED, "lychee gave no answer"))
        for address in addresses
    }


def _entries(report: dict[str, Any], group: str) -> list[dict[str, Any]]:
    return [entry for entries in report.get(group, {}).values() for entry in entries]


def _normal(address: str) -> str:
    """lychee reports an address as it understood it."""
    scheme, _, rest = unquote(address).partition("://")
    host, _, path = rest.partition("/")
    return f"{scheme.lower()}://{host.lower()}/{path}"
