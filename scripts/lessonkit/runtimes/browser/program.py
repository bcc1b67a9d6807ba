"""Runs a reader's code in Pyodide. The worker puts Python's memory back as it was after each run."""

import gc
import io
import json
import linecache
import os
import sys
import traceback
import types
from contextlib import suppress

import httpx2

from lessonkit.runtimes.in_memory import answer
from lessonkit.runtimes.warmup import rehearse
from lessonkit.standin.api import StandIn
from lessonkit.standin.faults import Refused, UnexpectedRequest, Unscripted, WrongResult
from lessonkit.standin.playback import Playback
from lessonkit.standin.script import Script
from lessonkit.standin.steps import steps_html
from lessonkit.standin.story import steps_of

_FILE = "program.py"
# The interface string for each, the gravest first.
_FAULTS = {
    Unscripted: "run.unscripted",
    Refused: "run.refused",
    WrongResult: "run.result",
    UnexpectedRequest: "run.unexpected",
}
_stand_ins: list[StandIn] = []


def send(request: httpx2.Request) -> httpx2.Response:
    return answer(_stand_ins[-1], request)


def prepare() -> None:
    os.environ["ANTHROPIC_API_KEY"] = "not-a-real-key"
    rehearse()
    gc.collect()
    gc.freeze()
    gc.enable()


def run(request: str) -> str:
    """Takes and gives JSON. Output goes to the worker as it is printed."""
    job, encode = json.loads(request), json.JSONEncoder().encode
    playback = Playback(Script(replies=job["replies"]).replies)
    _stand_ins.append(StandIn(playback))
    if random := sys.modules.get("random"):
        random.seed()
    sys.stdin = io.StringIO(job["input"])
    linecache.cache[_FILE] = (0, None, job["code"].splitlines(keepends=True), _FILE)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    error = ""
    try:
        exec(compile(job["code"], _FILE, "exec", dont_inherit=True), vars(main))
    except BaseException as raised:
        if not (isinstance(raised, SystemExit) and raised.code in (0, None)):
            report = traceback.TracebackException.from_exception(raised)
            report.stack[:] = [frame for frame in report.stack if frame.filename == _FILE]
            error = "".join(report.format(chain=False))
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()
    steps = steps_html(steps_of(playback), job["strings"]) if playback.entries else ""
    met = (name for kind, name in _FAULTS.items() if any(isinstance(fault, kind) for fault in playback.faults))
    return encode({"error": error, "steps": steps, "fault": next(met, "")})
