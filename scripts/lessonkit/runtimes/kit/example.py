"""Runs a downloaded example as the checks do, in a copy of its folder, but on the reader's terminal."""

import filecmp
import marshal
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from lessonkit.runtimes.kit.manifest import Block, Manifest, replies_file
from lessonkit.runtimes.kit.report import Account, Report
from lessonkit.runtimes.kit.words import Words
from lessonkit.runtimes.process.environment import environment
from lessonkit.runtimes.process.folder import collect, furnish, remove
from lessonkit.runtimes.process.job import Job, Outcome, Part
from lessonkit.runtimes.process.limits import WORK

Value = TypeVar("Value")

_JOB, _LEFT = "job", "left"
_CHILD = (
    "import marshal, os, sys; code, folder = sys.argv[1:]; sys.path.insert(0, code); "
    "from lessonkit.runtimes.process.child import run_here; sys.path.insert(0, os.getcwd()); "
    f"run_here(marshal.load(open(os.path.join(folder, {_JOB!r}), 'rb')), folder)"
)
_SESSION = "from lessonkit.runtimes.kit.console import replay; replay({!r}, globals())"
# They say where the reader's programs are and what their terminal is. None can hold a key or lead to an API.
_PASSED_ON = ("PATH", "PATHEXT", "COMSPEC", "TERM", "CLAUDE_CODE_GIT_BASH_PATH")


class _Unreadable(Exception):
    """Its arguments are the file and the reason."""


def run_example(root: Path, name: str, manifest: Manifest, command: str) -> int:
    """Gives the exit status. `command` is how the reader starts run.py."""
    example, say = manifest["examples"][name], Words(manifest["strings"])
    report = Report(name, example, say, f"{command} --install")
    if missing := [module for module in example["modules"] if not find_spec(module)]:
        print(say("kit.not_installed", module=", ".join(missing), command=report.install_command))
        return 2
    folder = os.path.realpath(tempfile.mkdtemp(prefix="lessonkit-"))
    try:
        return _run(root, folder, report)
    except _Unreadable as error:
        file, reason = error.args
        print(say("kit.unreadable", file=file.relative_to(root).as_posix() + f" ({reason})" * bool(reason)))
        return 2
    finally:
        remove(folder)


def _run(root: Path, folder: str, report: Report) -> int:
    name, example, work = report.name, report.example, Path(folder, WORK)
    parts, given = [_part(root / name, block, work) for block in example["blocks"]], _files(root / name)
    # The reader should see the error that an example is about.
    parts[-1]["raises"] = ""
    job = Job(
        parts=parts, timeout=0, port=0, network=example["network"], unimported=[], trace_tools=False, scripted=False
    )
    furnish(folder, job, "", {path: str(file) for path, file in given.items()})
    start = partial(_start, root, folder, report.opening())
    # An example in plain Python runs with nothing installed.
    if find_spec("anthropic"):
        from lessonkit.runtimes.kit.scripted import account_of, replies_in, run_scripted

        replies = _read(root / replies_file(name), replies_in) if example["has_replies"] else []
        run = run_scripted(job, start, replies)
        outcome, account = run.outcome, account_of(run, example["requests"], report.say)
    else:
        outcome, account = start(job), Account()
    paragraphs, status = report.closing(outcome, account)
    if _keep_written(Path(folder, _LEFT), given, {Path(part["file"]).name for part in parts}, root / f"{name}.output"):
        paragraphs.insert(0, report.say("kit.saved", folder=f"{name}.output"))
    print(*(f"\n{paragraph}" for paragraph in paragraphs), sep="\n")
    return status


def _read(file: Path, parse: Callable[[str], Value]) -> Value:
    try:
        return parse(file.read_text("utf-8-sig"))
    except (OSError, UnicodeError):
        raise _Unreadable(file, "") from None
    except ValueError as error:
        raise _Unreadable(file, str(error)) from None


def _part(source: Path, block: Block, work: Path) -> Part:
    code, file = _read(source / block["file"], str), work / block["file"]
    if block["is_session"]:
        return Part(file=str(file.with_suffix(".py")), code=_SESSION.format(str(file)), examples=None, raises="")
    return Part(file=str(file), code=code, examples=None, raises=block["raises"], awaits=block["awaits"])


def _files(folder: Path) -> dict[str, Path]:
    found = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file for file in found if "__pycache__" not in file.parts}


def _start(root: Path, folder: str, opening: str, job: Job) -> Outcome:
    print(opening, flush=True)
    Path(folder, _JOB).write_bytes(marshal.dumps(dict(job)))
    # Ctrl+C is for the program. What it did until then is still told.
    signal.signal(signal.SIGINT, lambda *_: None)
    command, work = [sys.executable, "-P", "-c", _CHILD, str(root / "lessonkit.zip"), folder], Path(folder, WORK)
    status = subprocess.call(command, cwd=work, env=_environment(Path(folder, "home"), job["port"]))
    # Collecting empties the folder. Windows can't rename one that the SDK's program is still leaving.
    with suppress(OSError):
        shutil.copytree(work, Path(folder, _LEFT), symlinks=True)
    return collect(folder, status, "")


def _environment(home: Path, port: int) -> dict[str, str]:
    """That of the checks, closed to what a reader's system may add: a proxy, a login or an employer's settings."""
    home.mkdir()
    variables = environment(str(home), port) | {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return {
        **variables,
        **dict.fromkeys(("USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP"), str(home)),
        "PATH": os.pathsep.join([os.path.dirname(sys.executable), variables["PATH"]]),
        "NO_PROXY": "*",
        "CLAUDE_CONFIG_DIR": str(home / ".claude"),
        "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST": "1",
    }


def _keep_written(work: Path, given: dict[str, Path], programs: set[str], output: Path) -> bool:
    """They go to a folder of their own, so that the next run starts as this one did."""
    written = {
        path: file
        for path, file in _files(work).items()
        if path not in programs and not (path in given and filecmp.cmp(file, given[path], shallow=False))
    }
    for path, file in written.items():
        (output / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, output / path)
    return bool(written)
