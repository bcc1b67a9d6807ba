"""Runs a reader's code in Pyodide. The worker puts Python's memory back as it was after each run."""

import gc
import io
import json
import linecache
import os
import sys
import time
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, get_args

import httpx2
from anthropic.types.beta import BetaContentBlock

from lessonkit.runtimes import grading
from lessonkit.runtimes.acting import Observer
from lessonkit.runtimes.browser import event_loop, library
from lessonkit.runtimes.browser.attempt import Attempt, told
from lessonkit.runtimes.browser.crash import crash_of
from lessonkit.runtimes.browser.departures import requests_of
from lessonkit.runtimes.browser.halting import FILE, Halt, haltable
from lessonkit.runtimes.browser.keyboard import Keyboard
from lessonkit.runtimes.in_memory import answer, answer_async
from lessonkit.runtimes.warmup import rehearse
from lessonkit.standin.account import Acted
from lessonkit.standin.facts import facts_of
from lessonkit.standin.protocol import nested
from lessonkit.standin.steps import steps_html
from lessonkit.standin.story import steps_of

# Taken now, in case the program replaces what is in `json`.
_encode = json.JSONEncoder().encode
_attempts: list[Attempt] = []
_keyboards: list[Keyboard] = []


def send(request: httpx2.Request) -> httpx2.Response:
    attempt = _attempts[-1]
    with attempt.sending():
        return answer(attempt.stand_in, request, attempt.give_up)


async def send_async(request: httpx2.Request) -> httpx2.Response:
    attempt = _attempts[-1]
    await request.aread()
    with attempt.sending():
        return answer_async(attempt.stand_in, request, attempt.give_up)


def prepare(ask: Callable[[], str | None], wait: Callable[[float], None]) -> None:
    """Both functions are the worker's."""

    def sleep(seconds: float, /) -> None:
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        wait(float(seconds))

    os.environ["ANTHROPIC_API_KEY"] = "not-a-real-key"
    time.sleep = sleep  # type: ignore[assignment]
    event_loop.install()
    _keyboards.append(Keyboard(ask))
    # Unbuffered, so that a program that is stopped has shown all that it printed.
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(io.FileIO(descriptor, "w", closefd=False), "utf-8", "backslashreplace", write_through=True)
        for descriptor in (1, 2)
    )
    _build_blocks()
    rehearse()
    settle([])


def _build_blocks() -> None:
    """The SDK has pydantic work out several unions of these. It starts anew for each, unless they are built."""
    for block in get_args(get_args(BetaContentBlock)[0]):
        block.model_rebuild()


def settle(modules: Iterable[str]) -> None:
    """Makes the state from which runs start, with these modules loaded as well."""
    gc.disable()
    for name in modules:
        import_module(name)
    library.loaded.clear()
    # Collecting first would take a quarter of a second, and WebAssembly's memory never shrinks.
    gc.freeze()
    gc.enable()


def example_requests(request: str) -> str:
    """The requests that the author's code sends."""
    job = json.loads(request)
    attempt = Attempt(job["replies"])
    _execute(job["original"], attempt, io.StringIO(job["input"]))
    return _encode(requests_of(attempt.playback))


def run(request: str) -> str:
    """Takes and gives JSON. Output goes to the worker as it is printed."""
    job = json.loads(request)
    attempt, is_graded = Attempt(job["replies"]), job.get("checks") is not None
    acted = Acted([job["code"]], [])
    observer = Observer([FILE], acted.notes.append)
    with grading.captured() as printed:
        if job["replies"]:
            observer.start()
        namespace, error = _execute(job["code"], attempt, io.StringIO(job["input"]) if is_graded else _keyboards[-1])
        observer.stop()
    playback = attempt.playback
    report = {
        "steps": steps_html(steps_of(playback, acted=acted), job["strings"], source=job["code"])
        if playback.entries
        else "",
        "mismatch": attempt.first_mismatch(job["example"], job["code"]),
        "deadEnd": attempt.dead_end and told(*attempt.dead_end),
        "refusal": attempt.refusal,
        "error": None,
        "checks": None,
    } | _ending(error, attempt)
    if is_graded:
        checks = report["checks"] = grading.grade(job["checks"], namespace, printed.getvalue(), facts_of(playback))
        if not error and all(check["holds"] for check in checks):
            report["mismatch"] = None
    return _encode({"report": report, "loaded": library.loaded})


def _execute(code: str, attempt: Attempt, stdin: Any) -> tuple[dict[str, Any], BaseException | None]:
    """Gives the program's globals, and what ended it early."""
    _attempts.append(attempt)
    if random := sys.modules.get("random"):
        random.seed()
    sys.stdin = stdin
    linecache.cache[FILE] = (0, None, code.splitlines(keepends=True), FILE)
    # Python would remember this folder as empty, and the worker may have put the block's own modules in it.
    sys.path_importer_cache.pop(os.getcwd(), None)
    with haltable():
        ending = grading.run_as_main(code, FILE)
    attempt.is_running = False
    return ending


def _ending(error: BaseException | None, attempt: Attempt) -> dict[str, Any]:
    if error is None or isinstance(error, Halt) or attempt.dead_end:
        return {}
    crash = crash_of(error)
    if isinstance(error, event_loop.Deadlock):
        return {"error": {"stuck": True, "line": crash["line"]}}
    if (refusal := attempt.last_refusal) and _was_refused(error, refusal["text"]):
        return {"refusal": {**refusal, "traceback": crash["traceback"]}}
    return {"error": crash}


def _was_refused(error: BaseException, reason: str) -> bool:
    if isinstance(error, BaseExceptionGroup):
        return all(_was_refused(each, reason) for each in error.exceptions)
    return reason in nested(getattr(error, "body", None))
