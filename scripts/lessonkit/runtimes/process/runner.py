"""Runs programs in isolation. A runner handles one at a time, with a stand-in of its own."""

from __future__ import annotations

import os
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Self

from lessonkit.core.problem import InputError, Place, Problem, missing_extra
from lessonkit.page.syntax import imports_of
from lessonkit.runtimes.process.folder import furnish
from lessonkit.runtimes.process.imports import unimported_names
from lessonkit.runtimes.process.job import Job, Part
from lessonkit.runtimes.process.run import Run as Run
from lessonkit.runtimes.process.server import Server
from lessonkit.runtimes.process.supervision import Supervisor

if TYPE_CHECKING:
    from lessonkit.standin.script import Reply

DEFAULT_TIMEOUT = 30.0
SDKS = {"anthropic", "claude_agent_sdk"}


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

    def run(self, program: Program, trace_tools: bool = False) -> Run:
        # A supervisor for each set of SDKs, so that no program finds loaded what it doesn't import.
        sdks = tuple(sorted(SDKS.intersection(name for part in program.parts for name in imports_of(part["code"]))))
        if sdks not in self._supervisors:
            if sdk := next((name for name in sdks if not find_spec(name)), None):
                raise InputError(Problem(program.at, f"{sdk} is not installed", missing_extra("sdks", "This block")))
            self._supervisors[sdks] = Supervisor(sdks, self._server.port)
        supervisor = self._supervisors[sdks]
        job = Job(
            parts=[{**part, "file": os.path.join(supervisor.work, part["file"])} for part in program.parts],
            timeout=program.timeout or self._timeout,
            port=self._server.port,
            network=program.network,
            unimported=sorted(_unimported(program)) if sdks else [],
            trace_tools=trace_tools,
            scripted=bool(program.replies),
        )
        furnish(supervisor.folder, job, program.typed, program.files)
        with self._server.playing(program.replies) as playback:
            outcome = supervisor.run(job)
        if outcome is None:
            self._supervisors.pop(sdks).close()
            raise InputError(Problem(program.at, "the block ended the process that ran it", "Don't signal its parent."))
        return Run(job, outcome, playback)


def _unimported(program: Program) -> set[str]:
    """Also the program's own files, which a loaded module of the same name would hide."""
    inputs = (source for part in program.parts for _, source, _ in part["examples"] or [(1, part["code"], "")])
    return unimported_names("\n".join(inputs)) | {name.partition("/")[0].removesuffix(".py") for name in program.files}
