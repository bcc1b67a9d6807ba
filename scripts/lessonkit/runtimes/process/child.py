"""A snippet's process: runs its blocks as `__main__`, then reports that it got to the end."""

from __future__ import annotations

import atexit
import builtins
import marshal
import os
import sys
from contextlib import suppress
from types import ModuleType

from lessonkit.runtimes.process.limits import STDERR, STDIN, STDOUT, WORK
from lessonkit.runtimes.process.watch import Watch, hard_exit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lessonkit.runtimes.process.job import Job, Part


def run(job: Job, folder: str) -> None:
    """The caller must return from here straight to the interpreter, which waits for threads as it would."""
    _move_in(folder)
    watch = Watch(job, folder)
    watch.install()
    if job["trace_tools"]:
        watch.watch_handled_errors()
    # Registered first, so it runs after the snippet's threads and exit handlers.
    atexit.register(_finish, watch, sys.stdout)
    main = sys.modules["__main__"] = ModuleType("__main__")
    for part in job["parts"]:
        if part is job["parts"][-1] and len(job["parts"]) > 1:
            sys.stdout.flush()
            watch.printed_at.clear()
            watch.note(kind="start", offset=os.fstat(1).st_size)
        main.__file__ = part["file"]
        sys.argv[:] = [main.__file__]
        if not _run_block(part, vars(main), watch):
            # Its threads can't change the verdict, so don't wait for them.
            _finish(watch, sys.stdout)
    watch.note(kind="returned")


def _move_in(folder: str) -> None:
    work = f"{folder}{os.sep}{WORK}"
    os.chdir(work)
    sys.path.insert(0, work)
    for target, name in enumerate((STDIN, STDOUT, STDERR)):
        opened = os.open(f"{folder}/{name}", os.O_CREAT | (os.O_WRONLY | os.O_APPEND if target else os.O_RDONLY))
        os.dup2(opened, target)
        os.close(opened)


def _run_block(part: Part, namespace: dict[str, Any], watch: Watch) -> bool:
    file = part["file"]

    def execute(source: str, mode: str) -> None:
        # An earlier `from __future__ import annotations` still holds.
        flags = getattr(namespace.get("annotations"), "compiler_flag", 0)
        exec(compile(source, file, mode, flags, dont_inherit=True), namespace)

    try:
        if not part["session"]:
            execute(part["code"], "exec")
        else:
            from lessonkit.runtimes.process.session import check_session

            if not check_session(part["code"], file, execute, watch):
                return False
    except BaseException as error:
        expected = part["raises"].rpartition(".")[2]
        if any(kind.__name__ == expected or kind is getattr(builtins, expected, None) for kind in type(error).__mro__):
            return True
        if not (isinstance(error, SystemExit) and not part["session"] and _is_normal_end(error, part)):
            watch.note_error("error", error)
            return False
    if part["raises"]:
        watch.note(kind="no-error", file=file, line=part["code"].count("\n"), text=part["raises"])
    return not part["raises"]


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


def _finish(watch: Watch, stdout: Any) -> None:
    for stream in (sys.stdout, stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()
    watch.note(kind="finished", lines=watch.printed_at)
    hard_exit(0)


if __name__ == "__main__":
    run(marshal.load(sys.stdin.buffer), sys.argv[1])
