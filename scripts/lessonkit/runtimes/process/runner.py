"""Runs snippets in isolation. A runner handles one at a time, with a stand-in of its own."""

import marshal
import os
import posixpath
import site
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Self

from lessonkit.core.files import Workspace
from lessonkit.core.parallel import fork_is_safe
from lessonkit.core.problem import InputError, Problem, missing_extra
from lessonkit.features.snippets.snippet import Snippet, imports_of
from lessonkit.runtimes.process.folder import collect, furnish, remove
from lessonkit.runtimes.process.job import Job, Outcome, Part
from lessonkit.runtimes.process.limits import WORK
from lessonkit.runtimes.process.server import Server
from lessonkit.standin.playback import Playback, Reply

DEFAULT_TIMEOUT = 30.0
SDKS = {"anthropic", "claude_agent_sdk"}


@dataclass
class Run:
    snippet: Snippet
    job: Job
    outcome: Outcome
    playback: Playback


class Runner:
    def __init__(self, workspace: Workspace, timeout: float | None = None) -> None:
        self.workspace = workspace
        self._timeout = timeout or DEFAULT_TIMEOUT
        self._server = Server()
        self._supervisors: dict[tuple[str, ...], _Supervisor] = {}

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

    def run(self, snippet: Snippet, trace_tools: bool = False) -> Run:
        chain = snippet.chain
        replies = [reply for part in chain for reply in replies_of(part, self.workspace)]
        files = {name: file for part in chain for name, file in files_of(part, self.workspace).items()}
        supervisor = self._supervisor_for(snippet)
        job = Job(
            parts=[
                Part(
                    file=os.path.join(supervisor.work, "snippet.py" if part is snippet else f"earlier_{number}.py"),
                    code=part.code,
                    session=part.kind == "session",
                    raises=part.options.raises,
                )
                for number, part in enumerate(chain, 1)
            ],
            timeout=max((part.options.timeout for part in chain if part.options.timeout), default=self._timeout),
            port=self._server.port,
            network=any(part.options.network for part in chain),
            trace_tools=trace_tools,
        )
        furnish(supervisor.folder, job, "".join(part.options.input for part in chain), files)
        with self._server.playing(replies) as playback:
            outcome = supervisor.run(job)
        if outcome is None:
            self._supervisors.pop(supervisor.packages).close()
            raise InputError(Problem(snippet.at, "the block ended the process that ran it", "Don't signal its parent."))
        return Run(snippet, job, outcome, playback)

    def _supervisor_for(self, snippet: Snippet) -> "_Supervisor":
        """One for each set of SDKs, so that no snippet finds loaded what it doesn't import."""
        sdks = tuple(sorted(SDKS.intersection(name for part in snippet.chain for name in imports_of(part.code))))
        if sdks not in self._supervisors:
            if sdk := next((name for name in sdks if not find_spec(name)), None):
                raise InputError(Problem(snippet.at, f"{sdk} is not installed", missing_extra("sdks", "This block")))
            self._supervisors[sdks] = _Supervisor(sdks, self._server.port)
        return self._supervisors[sdks]


def replies_of(snippet: Snippet, workspace: Workspace) -> list[Reply]:
    if not snippet.options.replies:
        return []
    # Imported late: pydantic is slow to load, and most sites have no scripts.
    from lessonkit.standin.script import scripted_replies

    return scripted_replies(workspace, snippet.page, snippet.language, snippet.options.replies, snippet.marker_at)


def files_of(snippet: Snippet, workspace: Workspace) -> dict[str, str]:
    """The files that a block asks for. One from outside the page's folder is copied under its last name."""
    files = {}
    for written in snippet.options.files:
        name = posixpath.normpath(written.replace("\\", "/"))
        folder, last = posixpath.split(posixpath.join(posixpath.dirname(snippet.page), name))
        path = workspace.find(folder, last)
        file = (workspace.root / (path or "")).resolve()
        if not file.is_file() or not file.is_relative_to(workspace.root.resolve()):
            fix = "Give the path of a file in the project, from the page's folder."
            raise InputError(Problem(snippet.marker_at, f"there is no file '{written}' to supply", fix))
        files[last if name.startswith(("..", "/")) else name] = str(file)
    return files


class _Supervisor:
    def __init__(self, packages: tuple[str, ...], port: int) -> None:
        self.packages = packages
        self.folder = os.path.realpath(tempfile.mkdtemp(prefix="lessonkit-"))
        self.work = os.path.join(self.folder, WORK)
        module = "lessonkit.runtimes.process.supervisor"
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, self.folder, "fork" if fork_is_safe() else "fresh", *packages],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_environment(self.work, port),
            # Ctrl-C reaches the runner alone, which then lets the supervisor clean up.
            start_new_session=True,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._jobs, self._answers = self._process.stdin, self._process.stdout

    def run(self, job: Job) -> Outcome | None:
        message = marshal.dumps(dict(job))
        with suppress(BrokenPipeError, ValueError):
            self._jobs.write(len(message).to_bytes(4) + message)
            self._jobs.flush()
        status, _, limit = self._answers.readline().decode().strip().partition(" ")
        return collect(self.folder, int(status), limit) if status else None

    def interrupt(self) -> None:
        with suppress(BrokenPipeError):
            self._jobs.close()

    def close(self) -> None:
        self.interrupt()
        self._process.wait()
        self._answers.close()
        remove(self.folder)


def _environment(home: str, port: int) -> dict[str, str]:
    environment = {
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.defpath]),
        "HOME": home,
        "TMPDIR": home,
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{port}",
        "ANTHROPIC_API_KEY": "not-a-real-key",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_MAX_RETRIES": "0",
    }
    if site.ENABLE_USER_SITE:
        environment["PYTHONUSERBASE"] = site.getuserbase()
    if sys.platform == "win32":
        environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
    return environment
