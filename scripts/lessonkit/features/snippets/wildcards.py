"""Carries an author's `[...]` over from the output that a page shows to the one that replaces it."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from lessonkit.standin.wildcard import WILDCARD, matches

_TOKEN = re.compile(rf"{re.escape(WILDCARD)}|\w+|\W")


def with_wildcards_of(shown: str, printed: str) -> str:
    if WILDCARD not in shown:
        return printed
    old, new = shown.split("\n"), printed.split("\n")
    # The most particular pattern that fits a line stands for it.
    patterns = sorted(
        {line for line in old if WILDCARD in line and not _is_bare(line)}, key=lambda line: (-len(line), line)
    )
    literal = set(old)
    named = [
        line if line in literal else next((each for each in patterns if matches(each, line)), line) for line in new
    ]
    merged = "\n".join(_merge(old, named, _changed_lines))
    return merged if matches(merged, printed) else "\n".join(named)


def _is_bare(piece: str) -> bool:
    return piece.strip() == WILDCARD


def _merge(old: list[str], new: list[str], changed: Callable[[list[str], list[str]], list[str]]) -> list[str]:
    """What is the same stays. Around a bare wildcard, each old piece gives way to one new, and it takes the rest."""
    merged: list[str] = []
    fixed = [index for index, piece in enumerate(old) if not _is_bare(piece)]
    runs = SequenceMatcher(None, [old[index] for index in fixed], new).get_matching_blocks()
    same = [(fixed[run.a + step], run.b + step) for run in runs for step in range(run.size)]
    old_start = new_start = 0
    for old_end, new_end in [*same, (len(old), len(new))]:
        gone, come = old[old_start:old_end], new[new_start:new_end]
        bare = [index for index, piece in enumerate(gone) if _is_bare(piece)]
        if bare and come:
            head = min(bare[0], len(come) - 1)
            tail = min(len(gone) - bare[-1] - 1, len(come) - 1 - head)
            merged += [*changed(gone[:head], come[:head]), gone[bare[0]]]
            merged += changed(gone[len(gone) - tail :], come[len(come) - tail :])
        # A wildcard at the end of a line may already stand for the lines after it.
        elif gone or not (merged and merged[-1].endswith(WILDCARD)):
            merged += changed(gone, come)
        merged += old[old_end : old_end + 1]
        old_start, new_start = old_end + 1, new_end + 1
    return merged


def _changed_lines(gone: Sequence[str], come: Sequence[str]) -> list[str]:
    """A line whose words changed keeps its wildcard, if something else in it is the same."""
    lines = list(come)
    for index, (old, new) in enumerate(zip(gone, come, strict=False)):
        if WILDCARD in old and (set(before := _TOKEN.findall(old)) & set(after := _TOKEN.findall(new))) - {" "}:
            line = "".join(_merge(before, after, lambda _, words: words))
            lines[index] = line if matches(line, new) else new
    return lines
