"""The part of a run that needs the SDK's packages: the stand-in, and its account for a learner."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import groupby
from typing import Any

from pydantic import ValidationError

from lessonkit.runtimes.browser.departures import abridged, line_of
from lessonkit.runtimes.kit.leaving import dead_end, first_mismatch
from lessonkit.runtimes.kit.report import Account
from lessonkit.runtimes.kit.words import Words
from lessonkit.runtimes.process.job import Job, Outcome
from lessonkit.runtimes.process.run import Run
from lessonkit.runtimes.process.server import Server
from lessonkit.standin.faults import Departure, Refused
from lessonkit.standin.script import Reply, Script
from lessonkit.standin.steps import steps_text
from lessonkit.standin.story import steps_of


def replies_in(text: str) -> list[Reply]:
    try:
        return Script.model_validate_json(text).replies
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))} {first['msg']}".strip()) from None


def run_scripted(job: Job, start: Callable[[Job], Outcome], replies: list[Reply]) -> Run:
    with closing(Server()) as server, server.playing(replies) as playback:
        job = {**job, "port": server.port, "scripted": bool(replies)}
        return Run(job, start(job), playback)


def account_of(run: Run, recorded: list[dict[str, Any]], say: Words) -> Account:
    playback, account = run.playback, Account()
    mismatch, end = first_mismatch(run, recorded), dead_end(run)
    if steps := steps_of(playback, run.authored, run.acted):
        # The Agent SDK tries again when the script has no answer, which it wouldn't need to with the real API.
        account.steps = steps_text([step for step, _ in groupby(steps)] if end else steps, say.strings)
    # A renamed tool shows as both, and the dead end says it better.
    if mismatch and end and (mismatch.name, end.kind) == ("tools", "tool"):
        mismatch = None
    if mismatch or end:
        code = run.job["parts"][-1]["code"]
        lines = (line for each in (mismatch, end) if each for line in _told(each, code, say))
        sequel = say("kit.unanswered" if end else "run.script.went_on")
        account.notices.append(say.notice("run.script.title", say("run.script.about"), *lines, sequel))
    if is_refused := any(isinstance(fault, Refused) for fault in playback.faults):
        reasons = [entry.step["text"] for entry in playback.entries if entry.step["kind"] == "refusal"]
        account.notices.append(say.notice("run.refusal.title", say("run.refusal.about"), reasons[-1]))
    if end or is_refused:
        account.caused = {"Exception"} if end else {"APIError", "ClaudeSDKError"}
    return account


def _told(departure: Departure, code: str, say: Words) -> Iterator[str]:
    at = f"{say('run.line', line=line)} " if (line := line_of(departure, code)) else ""
    yield at + say(f"run.left.{departure.kind}", reply=departure.reply, name=departure.name or "…")
    if departure.expected is not None:
        short = abridged(departure)
        rows = ("run.expected", short.expected, short.expected_error), ("run.got", short.got, short.got_error)
        for key, text, is_error in rows:
            kind = f"{say('run.as_error')} " * is_error
            yield f"  {say(key)}: {kind}{text or say('run.nothing')}"
