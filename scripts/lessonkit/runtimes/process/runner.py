"""Runs programs in isolation. A runner handles one at a time, with a stand-in of its own."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from lessonkit.core.problem import InputError, Place, Problem, missing_extra
from lessonkit.page.syntax import imports_of
from lessonkit.runtimes.process.folder import furnish
from lessonkit.runtimes.process.imports import unimported_names
from lessonkit.runtimes.process.job import Job, Part, Turn
from lessonkit.runtimes.process.limits import SDKS, current_turn
from lessonkit.runtimes.process.run import Run as Run
from lessonkit.runtimes.process.server import Server, is_installed
from lessonkit.runtimes.process.supervision import Supervisor
from lessonkit.standin.playback import Playback

if TYPE_CHECKING:
    from lessonkit.standin.script import Reply

DEFAULT_TIMEOUT = 30.0


@dataclass
class Program:
    at: Place
    parts: list[Part]
    replies: list[Reply]
    files: dict[str, str]
    """The source of each file to copy in."""
    typed: str
    timeout: float | None
    network: bool
    turns: list[Turn] = field(default_factory=list)
    """The same needs, part by part. A time limit of 0 stands for the runner's."""


class Runner:
    def __init__(self, timeout: float | None = None) -> None:
        self._timeout = timeout or DEFAULT_TIMEOUT
        self._server = Server()
        self._supervisors: dict[tuple[str, ...], Supervisor] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for supervisor in self._supervisors.values():
            supervisor.close()
        self._server.close()

    def interrupt(self) -> None:
        """From another thread: end the run that is under way."""
        for supervisor in list(self._supervisors.values()):
            supervisor.interrupt()

    def require_sdks(self, program: Program) -> tuple[str, ...]:
        """Those that it imports."""
        sdks = sdks_in(part["code"] for part in program.parts)
        if sdk := next((name for name in sdks if not is_installed(name)), None):
            raise InputError(Problem(program.at, f"{sdk} is not installed", missing_extra("sdks", "This block")))
        return sdks

    @property
    def loaded(self) -> Collection[tuple[str, ...]]:
        return self._supervisors.keys()

    def load(self, sdks: tuple[str, ...]) -> None:
        """Have a supervisor start on these now, for a run that is yet to come."""
        if all(map(is_installed, sdks)):
            self._supervisor(sdks)

    def expect_requests(self, codes: list[str]) -> None:
        """Load the stand-in now, while a supervisor loads the SDK, and not when the first request waits for it."""
        self.load(sdks := sdks_in(codes))
        if is_installed("anthropic"):
            from lessonkit.standin.api import prepare

            prepare(beta="claude_agent_sdk" in sdks or any(".beta." in code for code in codes))

    def _supervisor(self, sdks: tuple[str, ...]) -> Supervisor:
        """One for each set of SDKs, so that no program finds loaded what it doesn't import."""
        if sdks not in self._supervisors:
            self._supervisors[sdks] = Supervisor(sdks, self._server.port)
        return self._supervisors[sdks]

    def run(self, program: Program, trace_tools: bool = False) -> Run:
        return self.run_each(program, (), trace_tools)[-1]

    def run_each(self, program: Program, judged: Collection[int], trace_tools: bool = False) -> list[Run]:
        """A run for each part that started, all from one process. Those in `judged` answer for work that they began."""
        supervisor = self._supervisor(sdks := self.require_sdks(program))
        job = Job(
            parts=[{**part, "file": os.path.join(supervisor.work, part["file"])} for part in program.parts],
            timeout=program.timeout or self._timeout,
            port=self._server.port,
            network=program.network,
            unimported=sorted(_unimported(program)) if sdks else [],
            trace_tools=trace_tools,
            scripted=bool(program.replies),
        )
        if len(program.turns) > 1:
            job["turns"] = [{**turn, "timeout": turn["timeout"] or self._timeout} for turn in program.turns]
            furnish(supervisor.folder, job, "", {})
        else:
            furnish(supervisor.folder, job, program.typed, program.files)
        faults_before: dict[int, int] = {}

        def on_request(playback: Playback) -> None:
            faults_before.setdefault(current_turn(supervisor.folder)[0], len(playback.faults))

        with self._server.playing(program.replies, on_request if "turns" in job else None) as playback:
            outcomes = supervisor.run(job, judged)
        if outcomes is None:
            self._supervisors.pop(sdks).close()
            raise InputError(Problem(program.at, "the block ended the process that ran it", "Don't signal its parent."))
        playbacks = _by_part(playback, faults_before, len(outcomes))
        return [Run(job, *each) for each in zip(outcomes, playbacks, strict=True)]


def sdks_in(codes: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(SDKS.intersection(name for code in codes for name in imports_of(code))))


def _by_part(playback: Playback, faults_before: dict[int, int], count: int) -> list[Playback]:
    """The last part has the whole exchange, and each has the faults of its own requests."""
    playbacks = [*(Playback([]) for _ in range(count - 1)), playback]
    if count > 1:
        faults, playback.faults = playback.faults, []
        for part, start in sorted(faults_before.items(), reverse=True):
            playbacks[min(part, count - 1)].faults, faults = faults[start:], faults[:start]
    return playbacks


def _unimported(program: Program) -> set[str]:
    """Also the program's own files, which a loaded module of the same name would hide."""
    inputs = (source for part in program.parts for _, source, _ in part["examples"] or [(1, part["code"], "")])
    return unimported_names("\n".join(inputs)) | {name.partition("/")[0].removesuffix(".py") for name in program.files}
