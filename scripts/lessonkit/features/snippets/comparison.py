"""Compares a run with what the page shows of it: the `output` block and the recorded steps."""

import difflib
from typing import NamedTuple

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Problem
from lessonkit.features.snippets.comments import wrong_comments
from lessonkit.features.snippets.masking import masked
from lessonkit.features.snippets.replies import RECORD_AGAIN, recording_name, replies_folder
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.features.snippets.update import NewOutput, NewRecording, Update
from lessonkit.features.snippets.wildcards import with_wildcards_of
from lessonkit.runtimes.process.run import Run
from lessonkit.standin.wildcard import matches

_MAX_DIFF_LINES = 40


class Difference(NamedTuple):
    problem: Problem | None
    """None for a recording that is right, in an older format."""
    update: Update


def differences(snippet: Snippet, run: Run, workspace: Workspace) -> list[Difference]:
    """Each way in which the page is out of date, with the update that would mend it."""
    found = (
        *(
            Difference(Problem(new.at, "this comment differs from what is printed", RECORD_AGAIN, _diff(*texts)), new)
            for new, *texts in wrong_comments(snippet, run)
        ),
        _output_difference(snippet, run),
        _recording_difference(snippet, run, workspace),
    )
    return [each for each in found if each]


def _tidy(text: str) -> str:
    """Spaces that a Markdown page can't show, or that editors remove, don't count."""
    return "\n".join(line.expandtabs(4).rstrip() for line in text.splitlines()).strip("\n")


def _output_difference(snippet: Snippet, run: Run) -> Difference | None:
    fence, stdout = snippet.output, run.outcome["stdout"]
    if fence is None or matches(_tidy(fence.text), _tidy(stdout)):
        return None
    shown = _tidy(fence.text)
    printed = with_wildcards_of(shown, _tidy(masked(stdout, run.outcome["work"])))
    pairs = zip(shown.split("\n"), printed.split("\n"), strict=False)
    same = next((index for index, pair in enumerate(pairs) if not matches(*pair)), shown.count("\n") + 1)
    same += len(stdout) - len(stdout.lstrip("\n"))
    printers = next(note["lines"] for note in run.outcome["notes"] if note["kind"] == "finished")
    at = snippet.place(printers[same]) if same < len(printers) else fence.at
    message = f"the output differs from what the page shows at {fence.at}"
    return Difference(Problem(at, message, RECORD_AGAIN, _diff(shown, printed)), NewOutput(fence, printed))


def _recording_difference(snippet: Snippet, run: Run, workspace: Workspace) -> Difference | None:
    if not snippet.options.replies:
        return None
    from lessonkit.core.schema import UnknownVersion, dump_json
    from lessonkit.features.snippets.recording import (
        Recording,
        as_version_1,
        digest_of,
        load_recording,
        to_store,
        without_lines,
    )
    from lessonkit.standin.pins import pins_of
    from lessonkit.standin.story import steps_of

    folder, name, work = (
        replies_folder(snippet.page),
        recording_name(snippet.label, snippet.language),
        run.outcome["work"],
    )
    authored, path = run.authored, workspace.find(folder, name)
    steps, pins = steps_of(run.playback, authored, run.acted), pins_of(run.playback, authored)
    fresh = Recording(version=3, steps=steps, requests=pins, source=digest_of(steps, snippet.code))
    update = NewRecording(path or f"{folder}/{name}", to_store(fresh, None, work))
    if not path:
        return Difference(Problem(snippet.marker_at, "this block's run is not recorded yet", RECORD_AGAIN), update)
    try:
        stored = load_recording(workspace, path)
    except UnknownVersion:
        raise
    except InputError as error:
        return Difference(error.problems[0], update)
    if stored.version == 1:
        now = as_version_1(run.playback, work)
    else:
        update = NewRecording(path, now := to_store(fresh, stored, work))
    if stored.version == 2:
        now = to_store(Recording(version=2, steps=steps_of(run.playback, authored), requests=pins), stored, work)
    if stored == now:
        return None if stored.version == 3 else Difference(None, update)
    if (without_lines(stored.steps), stored.requests) == (without_lines(now.steps), now.requests):
        message = f"the lines that the steps highlight have moved or changed since the recording, {path}"
        return Difference(Problem(snippet.at, message, RECORD_AGAIN), update)
    what = (
        "the run differs" if without_lines(stored.steps) != without_lines(now.steps) else "what the block sends differs"
    )
    problem = Problem(
        snippet.at, f"{what} from its recording, {path}", RECORD_AGAIN, _diff(dump_json(stored), dump_json(now))
    )
    return Difference(problem, update)


def _diff(shown: str, actual: str) -> str:
    old, new = shown.splitlines(), actual.splitlines()
    start = next(
        (n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), min(len(old), len(new))
    )
    window = slice(max(0, start - 2), start + _MAX_DIFF_LINES)
    lines = difflib.unified_diff(old[window], new[window], "the page", "this run", lineterm="", n=2)
    return "\n".join(line[:300] for line in lines if not line.startswith("@@"))
