"""Takes the outcome of a pass apart, so that each block has one as if it had been the last."""

from collections import defaultdict
from collections.abc import Collection

from lessonkit.runtimes.process.job import Note, Outcome
from lessonkit.runtimes.process.limits import MAX_OUTPUT_BYTES

# Steps are told for all the blocks, as the stand-in saw them, and any block may have left a child running.
_OF_THE_PROCESS = ("acted", "authored", "spawn")


def outcomes_of(whole: Outcome, printed: tuple[bytes, bytes], judged: Collection[int]) -> list[Outcome]:
    """One for each part that started. The last answers for a process that died."""
    starts = [note for note in whole["notes"] if note["kind"] == "start"] or [Note(offsets=(0, 0))]
    notes: dict[int, list[Note]] = defaultdict(list)
    for note in whole["notes"]:
        # An error that surfaces later belongs to the block that started the work.
        notes[note["owner"] if note.get("owner") in judged else note["part"]].append(note)
    ends = [*(note["offsets"] for note in starts[1:]), (len(printed[0]), len(printed[1]))]
    outcomes = []
    for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
        stdout, stderr = (text[low:high] for text, low, high in zip(printed, start["offsets"], end, strict=True))
        outcome = whole.copy()
        outcome["notes"] = notes[index]
        outcome["stdout"], outcome["stderr"] = stdout.decode(errors="replace"), stderr.decode(errors="replace")
        if index < len(starts) - 1:
            outcome["status"], outcome["limit"], outcome["stacks"] = 0, "", ""
        else:
            told = (note for note in whole["notes"] if note["kind"] in _OF_THE_PROCESS and note["part"] < index)
            outcome["notes"] = [*told, *notes[index]]
        if not outcome["limit"] and len(stdout) + len(stderr) > MAX_OUTPUT_BYTES:
            outcome["limit"] = "output"
        outcomes.append(outcome)
    _pass_on_leftovers(whole, outcomes, judged)
    return outcomes


def _pass_on_leftovers(whole: Outcome, outcomes: list[Outcome], judged: Collection[int]) -> None:
    """A thread or a process that outlives the last block is the fault of the block that started it."""
    kind, last = {"time": "threads", "process": "spawn"}.get(whole["limit"]), outcomes[-1]
    note = next((note for note in reversed(whole["notes"]) if note["kind"] == kind), None)
    if note and (index := note.get("owner", note["part"])) in judged and (owner := outcomes[index]) is not last:
        owner["limit"], owner["stacks"], last["limit"] = whole["limit"], whole["stacks"], ""
        if kind == "threads":
            last["status"] = 0
            last["notes"].append(Note(kind="finished", lines=note["lines"]))
