"""Inside a snippet's process: notes what the code does, and at which of its lines."""

from __future__ import annotations

import errno
import faulthandler
import io
import marshal
import os
import signal
import sys
from functools import cached_property

from lessonkit.runtimes.acting import Observer
from lessonkit.runtimes.process.limits import NOTES, STACKS
from lessonkit.runtimes.process.loopback import is_served, local_host
from lessonkit.runtimes.process.observing import OnImport

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from types import FrameType
    from typing import Any, Literal, NoReturn, Unpack

    from lessonkit.runtimes.process.job import Job, Note

APPEND = os.O_WRONLY | os.O_CREAT | os.O_APPEND

_LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
_SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_SPAWNS = {"subprocess.Popen", "os.fork", "os.forkpty", "os.posix_spawn", "os.system", "os.spawn"}
_AUDITED = {*_LOOKUPS, *_SENDS, *_SPAWNS, "socket.bind"}
_LOCAL_NAMES = {None, "", "localhost", b"localhost", "127.0.0.1", b"127.0.0.1", "::1", "0.0.0.0", "::"}

# A snippet may replace these, and its verdict must not depend on that.
_encode, _write, _getpid, hard_exit = marshal.dumps, os.write, os.getpid, os._exit
_current_frame = sys._getframe  # noqa: SLF001 (documented, and inspect is slow to import)


def names_of(error: BaseException) -> list[str]:
    """Those that `raises=` may give for it."""
    names = [kind.__name__ for kind in type(error).__mro__]
    return names + ["IOError", "EnvironmentError"] * isinstance(error, OSError)


class Watch:
    """A supervisor makes one, and each of its copies begins to watch its own job."""

    job: Job

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.files: dict[str, int] = {}
        self.pid = self._supervisor = self.part = 0
        self.network = self._may_serve = False
        self.started_by: dict[tuple[str, int] | None, int] = {}
        """For a line that starts work, such as a thread, the part that last ran it."""
        self._noted: set[tuple[str, str, int, str, int]] = set()
        self.printed_at: list[int] = []
        """For each line of output, the line of code that printed it."""
        sys.stdout = sys.__stdout__ = _Stdout(self)  # type: ignore[misc]
        os._exit = self._exit_abruptly
        OnImport({"socket": _keep_connect_ex_quiet})

    def begin(self, job: Job) -> None:
        self.job, self.network = job, job["network"]
        for index, part in enumerate(job["parts"]):
            self.files[part["file"]] = index
        self.pid, self._supervisor = _getpid(), os.getppid()
        self._notes = os.open(f"{self.folder}/{NOTES}", APPEND)
        stacks = os.open(f"{self.folder}/{STACKS}", APPEND)
        faulthandler.enable(stacks)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR2, stacks, chain=True)
        sys.addaudithook(self._audit)

    @cached_property
    def observer(self) -> Observer:
        return Observer([part["file"] for part in self.job["parts"]], lambda act: self.note(kind="acted", act=act))

    def is_forked(self) -> bool:
        return _getpid() != self.pid

    def note(self, **note: Unpack[Note]) -> None:
        note["part"] = self.part
        if not self.is_forked():
            _write(self._notes, _encode(dict(note)))
        elif note["kind"] in ("error", "lost"):
            _write(self._notes, _encode({**note, "kind": "child-failed" if note["kind"] == "error" else "lost"}))

    def raised_at(self, error: BaseException) -> tuple[str, int] | None:
        """The snippet's last line in the error's traceback."""
        frames, step = [], error.__traceback__
        while step:
            frames.append((step.tb_frame.f_code.co_filename, step.tb_lineno))
            step = step.tb_next
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            frames.append((error.filename, error.lineno))
        # A pool sends its worker's traceback back as text.
        if type(error.__cause__).__name__.endswith("RemoteTraceback"):
            import re

            frames += [(file, int(line)) for file, line in re.findall(r'File "(.+)", line (\d+)', str(error.__cause__))]
        return next((frame for frame in reversed(frames) if frame[0] in self.files), None)

    def note_error(
        self, kind: Literal["error", "tool-error", "lost"], error: BaseException, origin: tuple[str, int] | None = None
    ) -> None:
        """`origin` is the line to blame if none of the snippet's raised it."""
        import traceback

        # A group's own line says only where its tasks were awaited.
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        file, line = self.raised_at(error) or origin or ("", 0)
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename in self.files]
        text = next(line for line in report.format_exception_only() if not line.startswith(" ")).strip()
        owner = self.owner_of(origin) if kind == "lost" else self.part
        detail = "".join(report.format())
        self.note(kind=kind, file=file, line=line, text=text, detail=detail, errors=names_of(error), owner=owner)

    def owner_of(self, origin: tuple[str, int] | None) -> int:
        return self.started_by.get(origin, self.part) if origin else self.part

    def here(self, files: Container[str] = ()) -> tuple[str, int]:
        """The innermost line that is running, in these files or in any of the snippet's."""
        frame: FrameType | None = _current_frame()
        while frame and frame.f_code.co_filename not in (files or self.files):
            frame = frame.f_back
        return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)

    def _note_here(self, kind: Literal["spawn", "network", "own-port", "exit"], text: str = "", port: int = 0) -> None:
        file, line = self.here()
        if (seen := (kind, file, line, text, self.part)) not in self._noted:
            self._noted.add(seen)
            self.note(kind=kind, file=file, line=line, text=text, port=port)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _AUDITED:
            return
        if event in _SPAWNS:
            self._may_serve = True
            self._note_here("spawn")
        elif event == "socket.bind":
            self._may_serve = True
        elif event in _SENDS and not (self.network or self._is_own(arguments[1])):
            self._guard(*arguments[:2])
        elif event in _LOOKUPS and not (self.network or arguments[0] in _LOCAL_NAMES):
            # http.server asks for the machine's full name as it starts, and does without.
            if not (event == "socket.gethostbyaddr" and arguments[0] == sys.modules["_socket"].gethostname()):
                self._note_here("network", str(arguments[0]))
            raise PermissionError(f"lessonkit blocked a connection to {arguments[0]}")

    def _guard(self, sender: Any, address: Any) -> None:
        name = ":".join(map(str, address[:2])) if isinstance(address, tuple) else str(address)
        if not (host := local_host(sender, address)):
            self._note_here("network", name)
            raise PermissionError(f"lessonkit blocked a connection to {name}")
        if is_served(sender, host, address[1], self._supervisor, self._may_serve):
            self._note_here("own-port", name, address[1])
            return
        # It may be waiting for its own server to start, so it gets what a closed port would give.
        self._note_here("network", name, address[1])
        raise ConnectionRefusedError(errno.ECONNREFUSED, f"lessonkit blocked a connection to {name}")

    def _is_own(self, address: object) -> bool:
        if isinstance(address, str | bytes):
            return os.path.abspath(os.fsdecode(address)).startswith(self.folder)
        return address in (None, ("127.0.0.1", self.job["port"]))

    def _exit_abruptly(self, status: int) -> NoReturn:
        self._note_here("exit", f"os._exit({status})")
        hard_exit(status)


def _keep_connect_ex_quiet(socket: Any) -> None:
    """It gives a refusal as a number, where the guard can only raise one."""
    original = socket.socket.connect_ex

    def connect_ex(self: Any, address: Any) -> Any:
        try:
            return original(self, address)
        except ConnectionRefusedError as refusal:
            return refusal.errno

    socket.socket.connect_ex = connect_ex


class _Stdout(io.TextIOWrapper):
    def __init__(self, watch: Watch) -> None:
        super().__init__(io.BufferedWriter(io.FileIO(1, "w", closefd=False)), "utf-8", line_buffering=True)
        self._watch = watch

    def write(self, text: str) -> int:
        written = super().write(text)
        if lines := text.count("\n"):
            watch = self._watch
            watch.printed_at += [watch.here([watch.job["parts"][watch.part]["file"]])[1]] * lines
        return written
