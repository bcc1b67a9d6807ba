"""Compares a run with what the page shows of it: the `output` block and the recorded steps."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from lessonkit.files import Workspace
from lessonkit.problem import InputError, Problem
from lessonkit.snippets.runner import Run
from lessonkit.snippets.snippet import RECORD_AGAIN, recording_name, replies_folder
from lessonkit.source.fences import FENCE, Fence
from lessonkit.standin.playback import WILDCARD, Step, matches

_MAX_STEP_TEXT = 400
_MAX_DIFF_LINES = 40
_RANDOM_ID = r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|(?<=at )0x[0-9a-f]{6,}|(?<=127\.0\.0\.1:)\d{5}"


@dataclass(frozen=True)
class NewOutput:
    fence: Fence
    text: str


@dataclass(frozen=True)
class NewRecording:
    path: str
    text: str


Update = NewOutput | NewRecording


def differences(run: Run, workspace: Workspace) -> list[tuple[Problem, Update]]:
    """Each way in which the page is out of date, with the update that would mend it."""
    return [found for found in (_output_difference(run), _steps_difference(run, workspace)) if found]


def steps_of(run: Run) -> list[Step]:
    return [{**step, "text": _stable(step["text"], run)[:_MAX_STEP_TEXT]} for step in run.playback.steps]


def _stable(text: str, run: Run) -> str:
    """Mask what would differ in the next run: the temporary folder, random ids and today's timestamps."""
    days = "|".join(str(date.today() + timedelta(offset)) for offset in (-1, 0, 1))
    folder = re.escape(run.outcome["work"])
    return re.sub(rf"{folder}|{_RANDOM_ID}|(?:{days})[T ]\d\d:\d\d[\d:.,+Z-]*", WILDCARD, text)


def _tidy(text: str) -> str:
    """Spaces that a Markdown page can't show, or that editors remove, don't count."""
    return "\n".join(line.expandtabs(4).rstrip() for line in text.splitlines()).strip("\n")


def _output_difference(run: Run) -> tuple[Problem, Update] | None:
    snippet, fence, stdout = run.snippet, run.snippet.output, run.outcome["stdout"]
    if fence is None or matches(_tidy(fence.text), _tidy(stdout)):
        return None
    shown, printed = _tidy(fence.text), _tidy(_stable(stdout, run))
    pairs = zip(shown.split("\n"), printed.split("\n"), strict=False)
    same = next((index for index, pair in enumerate(pairs) if not matches(*pair)), shown.count("\n") + 1)
    same += len(stdout) - len(stdout.lstrip("\n"))
    printers = next(note["lines"] for note in run.outcome["notes"] if note["kind"] == "finished")
    at = snippet.place(printers[same]) if same < len(printers) else fence.opener.at
    message = f"the output differs from what the page shows at {fence.opener.at}"
    return Problem(at, message, RECORD_AGAIN, _diff(shown, printed)), NewOutput(fence, printed)


def _steps_difference(run: Run, workspace: Workspace) -> tuple[Problem, Update] | None:
    snippet = run.snippet
    if not snippet.options.replies:
        return None
    from lessonkit.schema import dump_json
    from lessonkit.snippets.recording import Recording, load_recording

    folder, name = replies_folder(snippet.page), recording_name(snippet.label, snippet.language)
    path, fresh = workspace.find(folder, name), Recording(version=1, steps=steps_of(run))
    update = NewRecording(path or f"{folder}/{name}", dump_json(fresh))
    if not path:
        return Problem(snippet.marker_at, "this block's run is not recorded yet", RECORD_AGAIN), update
    try:
        stored = load_recording(workspace, path)
    except InputError as error:
        if "format version" in error.problems[0].message:
            raise
        return error.problems[0], update
    if stored == fresh:
        return None
    detail = _diff(dump_json(stored), update.text)
    return Problem(snippet.at, f"the run differs from its recording, {path}", RECORD_AGAIN, detail), update


def _diff(shown: str, actual: str) -> str:
    old, new = shown.splitlines(), actual.splitlines()
    start = next(
        (n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]),
        min(len(old), len(new)),
    )
    window = slice(max(0, start - 2), start + _MAX_DIFF_LINES)
    lines = difflib.unified_diff(old[window], new[window], "the page", "this run", lineterm="", n=2)
    return "\n".join(line[:300] for line in lines if not line.startswith("@@"))


def apply(updates: Iterable[Update], workspace: Workspace) -> list[str]:
    """Write the updates, each file once. Gives the paths written."""
    outputs: dict[str, dict[int, NewOutput]] = defaultdict(dict)
    written = []
    for update in updates:
        if isinstance(update, NewRecording):
            workspace.rewrite(update.path, update.text)
            written.append(update.path)
        else:
            outputs[update.fence.opener.at.path][update.fence.opener.at.line] = update
    for path, by_line in outputs.items():
        lines = [line.decode() for line in (workspace.root / path).read_bytes().splitlines(keepends=True)]
        for number in sorted(by_line, reverse=True):
            _replace_body(lines, by_line[number])
        workspace.write(path, "".join(lines))
    return sorted([*written, *outputs])


def _replace_body(lines: list[str], update: NewOutput) -> None:
    fence = update.fence
    first, last = fence.opener.at.line - 1, fence.closer.at.line - 1
    opener = FENCE.match(lines[first]) if last < len(lines) else None
    inside = [line.rstrip("\r\n").strip() for line in lines[first + 1 : last]]
    if not opener or not FENCE.match(lines[last]) or inside != [line.strip() for line in fence.body]:
        message = "this output block is included from elsewhere, or changed during the run, so it was left alone"
        raise InputError(Problem(fence.opener.at, message, "Edit it by hand, or run --update again."))
    line_end = lines[first][len(lines[first].rstrip("\r\n")) :]
    # Output that looks like an include or a fence must stay text.
    text = re.sub(r"(?m)^([ \t]*)(;*-+8<-+(?:[ \t]|$))", r"\1;\2", update.text)
    ticks = opener["ticks"]
    while ticks in text:
        ticks += ticks[0]
    lines[first], lines[last] = (lines[n].replace(opener["ticks"], ticks, 1) for n in (first, last))
    lines[first + 1 : last] = [f"{opener['indent']}{line}".rstrip() + line_end for line in text.splitlines()]
