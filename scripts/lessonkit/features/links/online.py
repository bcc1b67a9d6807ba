"""Checks outside links with lychee."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection
from enum import StrEnum
from html import escape
from typing import Any, NamedTuple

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
        text = "".join(f'<a href="{escape(" ".join(address.splitlines()))}"></a>\n' for address in ordered)
        done = subprocess.run(
            [*command, "--default-extension=html", "-"], input=text, cwd=folder, capture_output=True, encoding="utf-8"
        )
    try:
        report = json.loads(done.stdout)
    except ValueError:
        return dict.fromkeys(addresses, Answer(State.UNCHECKED, f"lychee failed: {done.stderr.strip()[-200:]}"))
    answers = dict.fromkeys(ordered, Answer(State.UNCHECKED, "lychee gave no answer"))
    for group in ("success_map", "excluded_map", "timeout_map", "error_map"):
        # lychee reports an address as a browser would send it, so its line tells which one it was.
        for entry in (entry for entries in report.get(group, {}).values() for entry in entries):
            answers[ordered[entry["span"]["line"] - 1]] = _answer(entry, group == "success_map")
    return answers


def _answer(entry: dict[str, Any], works: bool) -> Answer:
    status, hops = entry["status"], entry.get("redirects", {}).get("redirects")
    if works:
        return Answer(State.MOVED, hops[-1]["url"]) if hops and hops[0]["code"] in _PERMANENT else Answer(State.FINE)
    return Answer(
        State.DEAD if status.get("code") in _GONE else State.UNCHECKED, status.get("details") or status["text"]
    )
