"""Inside a snippet's process: notes what the code does, and at which of its lines."""

from __future__ import annotations

import faulthandler
import io
import marshal
import os
import signal
import sys

from lessonkit.runtimes.process.limits import NOTES, STACKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, TracebackType
    from typing import Any, NoReturn, Unpack

    from lessonkit.runtimes.process.job import Job, Note

_LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
_SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_SPAWNS = {"subprocess.Popen", "os.fork", "os.forkpty", "os.posix_spawn", "os.system", "os.spawn"}
_LOCAL_NAMES = {None, "", "localhost", "127.0.0.1", b"127.0.0.1", "::1", "0.0.0.0"}

# A snippet may replace these, and its verdict must not depend on that.
_encode, _write, _getpid, hard_exit = marshal.dumps, os.write, os.getpid, os._exit
_current_frame = sys._getframe  # noqa: SLF001 (documented, and inspect is slow to import)


class Watch:
    def __init__(self, job: Job, folder: str) -> None:
        self.job, self.folder = job, folder
        self.files = {part["file"] for part in job["parts"]}
        self.pid = os.getpid()
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND
        self._notes = os.open(f"{folder}/{NOTES}", flags)
        self._stacks = os.open(f"{folder}/{STACKS}", flags)
        self._noted: set[tuple[str, str, int]] = set()
        self.printed_at: list[int] = []
        """For each line of output, the line of code that printed it."""

    def install(self) -> None:
        faulthandler.enable(self._stacks)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR2, self._stacks, chain=True)
        sys.addaudithook(self._audit)
        sys.stdout = sys.__stdout__ = _Stdout(self)  # type: ignore[misc]
        os._exit = self._exit_abruptly

    def note(self, **note: Unpack[Note]) -> None:
        if _getpid() == self.pid:
            _write(self._notes, _encode(dict(note)))

    def note_error(self, kind: str, error: BaseException) -> None:
        import traceback

        # A group's own line says only where its tasks were awaited.
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            frames.append((error.filename, error.lineno))
        file, line = next((frame for frame in reversed(frames) if frame[0] in self.files), ("", 0))
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename in self.files]
        text = next(line for line in report.format_exception_only() if not line.startswith(" "))
        self.note(kind=kind, file=file, line=line, text=text.strip(), detail="".join(report.format()))

    def watch_handled_errors(self) -> None:
        """Note exceptions that leave the snippet's functions, which an SDK catches when they are tools."""

        import threading

        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            caller = frame.f_back
            if frame.f_code.co_filename in self.files and caller and caller.f_code.co_filename not in self.files:
                frame.f_trace_lines = False
                return on_event
            return None

        def on_event(frame: FrameType, event: str, argument: tuple[type, BaseException, TracebackType]) -> Any:
            if event == "exception" and frame.f_code.co_name != "<module>":
                error = argument[1]
                if isinstance(error, Exception) and not isinstance(error, StopIteration | StopAsyncIteration):
                    self.note_error("handled", error.with_traceback(argument[2]))
            return on_event

        threading.settrace(on_call)
        sys.settrace(on_call)

    def here(self) -> tuple[str, int]:
        frame: FrameType | None = _current_frame()
        while frame and frame.f_code.co_filename not in self.files:
            frame = frame.f_back
        return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)

    def _note_here(self, kind: str, text: str = "") -> None:
        file, line = self.here()
        if (kind, file, line) not in self._noted:
            self._noted.add((kind, file, line))
            self.note(kind=kind, file=file, line=line, text=text)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _SPAWNS:
            self._note_here("spawn")
        elif (event in _SENDS or event in _LOOKUPS) and not self.job["network"]:
            target = arguments[1] if event in _SENDS else arguments[0]
            if not (self._is_own(target) if event in _SENDS else target in _LOCAL_NAMES):
                name = ":".join(map(str, target[:2])) if isinstance(target, tuple) else str(target)
                self._note_here("network", name)
                raise PermissionError(f"lessonkit blocked a connection to {name}")

    def _is_own(self, address: object) -> bool:
        if isinstance(address, str | bytes):
            return os.path.abspath(os.fsdecode(address)).startswith(self.folder)
        return address in (None, ("127.0.0.1", self.job["port"]))

    def _exit_abruptly(self, status: int) -> NoReturn:
        self._note_here("exit", f"os._exit({status})")
        hard_exit(status)


class _Stdout(io.TextIOWrapper):
    def __init__(self, watch: Watch) -> None:
        super().__init__(io.BufferedWriter(io.FileIO(1, "w", closefd=False)), "utf-8", line_buffering=True)
        self._watch = watch

    def write(self, text: str) -> int:
        written = super().write(text)
        if lines := text.count("\n"):
            self._watch.printed_at += [self._watch.here()[1]] * lines
        return written
