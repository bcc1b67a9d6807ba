"""A snippet's process: runs its blocks as `__main__`, then reports that it got to the end."""

from __future__ import annotations

import atexit
import builtins
import marshal
import os
import sys
from contextlib import suppress
from types import ModuleType

from lessonkit.runtimes.process.agent_sdk import watch_agent_sdk
from lessonkit.runtimes.process.limits import SDKS, STDERR, STDIN, STDOUT, TURN, WORK
from lessonkit.runtimes.process.lost import LostErrors
from lessonkit.runtimes.process.observing import OnImport
from lessonkit.runtimes.process.plain import forget_all_but
from lessonkit.runtimes.process.session import run_session
from lessonkit.runtimes.process.tools import trace_tools
from lessonkit.runtimes.process.watch import APPEND, Watch, hard_exit, names_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lessonkit.runtimes.process.awaiting import Loop
    from lessonkit.runtimes.process.job import Job, Part

# A block may replace these, and the next must still start.
_open, _stat = open, os.stat


def main(plain: set[str]) -> None:
    job = marshal.load(sys.stdin.buffer)
    forget_all_but(plain)
    move_in(folder := sys.argv[1])
    run_here(job, folder)


def run_here(job: Job, folder: str) -> None:
    run(job, *prepare(folder))


def prepare(folder: str) -> tuple[Watch, LostErrors]:
    """All that is the same for every job. It costs a supervisor far less than it would cost each copy."""
    watch = Watch(folder)
    lost = LostErrors(watch)
    OnImport(dict.fromkeys(SDKS, lambda module: _watch_sdk(watch, module)))
    # Registered first, so it runs after the snippet's threads and exit handlers.
    atexit.register(_finish, watch, sys.stdout, lost)
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__builtins__"] = builtins
    return watch, lost


def run(job: Job, watch: Watch, lost: LostErrors) -> None:
    """The caller must return from here straight to the interpreter, which waits for threads as it would."""
    watch.begin(job)
    for name in SDKS:
        if name in sys.modules:
            _watch_sdk(watch, sys.modules[name])
    main = sys.modules["__main__"]
    loop, stdout, failed = _loop_for(job), sys.stdout, set[int]()
    for index, part in enumerate(job["parts"]):
        if "turns" in job:
            _take_turn(index, watch, stdout)
        main.__file__ = part["file"]
        # Each block is the program for as long as it runs, as a usage message shows.
        sys.argv[:] = [job["parts"][-1]["file"]]
        is_last, passed = part is job["parts"][-1], _run_block(part, vars(main), watch, loop)
        # Its threads can't change the verdict, so don't wait for them.
        if not passed and (len(job["parts"]) == 1 or "turns" not in job or watch.is_forked()):
            _finish(watch, sys.stdout, None)
        if not passed and is_last:
            _finish(watch, sys.stdout, lost)
        if watch.is_forked() and "turns" in job:
            return
        if not passed:
            failed.add(index)
    if loop:
        loop.close()
    watch.note(kind="returned")
    if "turns" in job and (owners := lost.parts_with_threads()):
        if owners <= failed:
            _finish(watch, stdout, lost)
        watch.note(kind="threads", owner=max(owners - failed), lines=watch.printed_at)


def _loop_for(job: Job) -> Loop | None:
    if not any(part.get("awaits") for part in job["parts"]):
        return None
    known = set(sys.modules)
    from lessonkit.runtimes.process.awaiting import Loop

    forget_all_but(known)
    return Loop()


def _take_turn(index: int, watch: Watch, stdout: Any) -> None:
    """Close the account of the part before, and give this one what its marker asks for."""
    part, turn, folder = watch.job["parts"][index], watch.job["turns"][index], watch.folder
    if index:
        watch.note(kind="returned")
        _note_finished(watch, stdout)
    watch.part, watch.network, watch.printed_at = index, turn["network"], []
    offsets = _size(f"{folder}/{STDOUT}"), _size(f"{folder}/{STDERR}")
    watch.note(kind="start", offsets=offsets)
    _put(f"{folder}/{TURN}", b"%12d %12d" % (index, sum(offsets)))
    _put(f"{folder}/{STDIN}", turn["typed"].encode(), os.O_APPEND)
    _put(part["file"], part["code"].encode(), os.O_TRUNC)
    for name, source in turn["files"].items():
        with _open(source, "rb") as file:
            _put(f"{folder}/{WORK}/{name}", file.read(), os.O_TRUNC)


def _put(path: str, content: bytes, flag: int = 0) -> None:
    """An earlier block may have removed the folder, or put something in the way: this one will then say so."""
    with suppress(OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with _open(os.open(path, os.O_WRONLY | os.O_CREAT | flag, 0o666), "wb") as file:
            file.write(content)


def _size(path: str) -> int:
    return _stat(path).st_size


def _watch_sdk(watch: Watch, module: ModuleType) -> None:
    """From when it is loaded, since its import is slow enough untraced."""
    if not watch.pid:
        return
    if module.__name__ == "claude_agent_sdk":
        watch_agent_sdk(watch)
    elif not watch.job["network"]:
        # Each client would otherwise read all the system's certificates, and this one will need none.
        os.environ.setdefault("SSL_CERT_DIR", watch.folder)
    if watch.job["scripted"]:
        watch.observer.start()
    if watch.job["trace_tools"]:
        trace_tools(watch)


def move_in(folder: str) -> None:
    work = f"{folder}{os.sep}{WORK}"
    os.chdir(work)
    sys.path.insert(0, work)
    for target, name in enumerate((STDIN, STDOUT, STDERR)):
        opened = os.open(f"{folder}/{name}", APPEND if target else os.O_CREAT | os.O_RDONLY)
        os.dup2(opened, target)
        os.close(opened)


def _run_block(part: Part, namespace: dict[str, Any], watch: Watch, loop: Loop | None) -> bool:
    file = part["file"]

    def execute(source: str, mode: str) -> None:
        # An earlier `from __future__ import annotations` still holds.
        flags = getattr(namespace.get("annotations"), "compiler_flag", 0)
        if loop and part.get("awaits"):
            loop.execute(source, file, mode, flags, namespace)
        else:
            exec(compile(source, file, mode, flags, dont_inherit=True), namespace)

    try:
        if part["examples"] is None:
            execute(part["code"], "exec")
        else:
            run_session(part["examples"], file, execute, watch)
    except BaseException as error:
        if part["raises"].rpartition(".")[2] in names_of(error):
            return True
        if isinstance(error, SystemExit) and watch.is_forked():
            raise
        if not (isinstance(error, SystemExit) and part["examples"] is None and _is_normal_end(error, part)):
            watch.note_error("error", error)
            return False
    if part["raises"]:
        watch.note(kind="no-error", file=file, line=part["code"].count("\n"), text=part["raises"])
    return True


def _is_normal_end(exit: SystemExit, part: Part) -> bool:
    """As in `sys.exit(main())`: a success, with no statement of the block left to run."""
    import ast

    def is_last(body: list[Any], line: int) -> bool:
        last = body[-1]
        if not isinstance(last, ast.If | ast.Try | ast.With) or line < last.lineno:
            return bool(line >= last.lineno)
        branches: list[Any] = [
            last.body,
            getattr(last, "orelse", []),
            *(each.body for each in getattr(last, "handlers", [])),
        ]
        around = (each for each in branches if each and each[0].lineno <= line <= each[-1].end_lineno)
        return all(is_last(each, line) for each in around)

    top = exit.__traceback__
    while top and top.tb_frame.f_code.co_filename != part["file"]:
        top = top.tb_next
    return exit.code in (0, None) and bool(top and is_last(ast.parse(part["code"]).body, top.tb_lineno))


def _note_finished(watch: Watch, stdout: Any) -> None:
    for stream in (sys.stdout, stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()
    watch.note(kind="finished", lines=watch.printed_at)


def _finish(watch: Watch, stdout: Any, lost: LostErrors | None) -> None:
    if lost and not watch.is_forked():
        lost.note_the_rest()
    _note_finished(watch, stdout)
    # A process that the snippet forked ends as Python would end it, since its parent may look at the status.
    if not watch.is_forked():
        hard_exit(0)
    if not lost:
        hard_exit(1)
