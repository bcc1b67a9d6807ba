"""The baseline as it is stored: a line for each block that is known to fail."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Place, Problem

PATH = "lessonkit-baseline.txt"
_HEADER = """\
# Blocks that are known to fail. Any other block must pass, and so must these once they are edited.
# `lessonkit baseline` removes the lines of those that are mended or gone.
# state, fingerprint of the block, page | first line | problem
version 1
"""
_MAX_NOTE = 70
_RESTORE = "Correct the line, or restore the file from version control."


class State(StrEnum):
    FAILS = "fails"
    BROKEN = "broken"
    """No reader sees it as Python."""
    SLOW = "slow"
    """It timed out, which may depend on the machine."""
    FLAKY = "flaky"
    """Written by the author, for one that passes at times."""


_ENTRY = re.compile(rf"({'|'.join(State)})\s+([0-9a-f]{{16}})\s+(\S.*?)(?: \|(.*))?")
_MERGE_MARKER = re.compile(r"([<|=>])\1{6}")


@dataclass(frozen=True, order=True)
class Entry:
    page: str
    """Where the block was last seen. It only tells copies apart."""
    key: str
    state: State
    note: str
    """For whoever reads the file."""
    line: int = field(default=1, compare=False)

    @property
    def at(self) -> Place:
        return Place(PATH, self.line)


def one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() and each != "|" else " " for each in text).split())


def note_of(*texts: str) -> str:
    lines = map(one_line, texts)
    return " | ".join(line if len(line) <= _MAX_NOTE else f"{line[: _MAX_NOTE - 1]}…" for line in lines).strip()


def load(workspace: Workspace, merging: bool = False) -> list[Entry] | None:
    """None if the site has no baseline."""
    return parse(workspace.read(PATH), merging) if (workspace.root / PATH).exists() else None


def save(workspace: Workspace, entries: Iterable[Entry]) -> None:
    workspace.rewrite(PATH, dump(entries))


def dump(entries: Iterable[Entry]) -> str:
    return _HEADER + "".join(f"{e.state:6} {e.key} {e.page} | {e.note}".rstrip() + "\n" for e in sorted(entries))


def parse(text: str, merging: bool = False) -> list[Entry]:
    """With `merging`, a conflict gives what either side has."""
    # By the marker that opens them: "<" is ours, "=" theirs, "|" the ancestor's and ">" what is not in conflict.
    sides, side, versioned = {marker: list[Entry]() for marker in "<|=>"}, ">", False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        at = Place(PATH, number)
        if marker := _MERGE_MARKER.match(line):
            if not merging:
                fix = "Run `lessonkit baseline`, which keeps those entries of either side that still fail."
                raise InputError(Problem(at, "the baseline has an unresolved merge conflict", fix))
            side = marker[1]
        elif version := re.fullmatch(r"version\s+(\d+)", line):
            if version[1] != "1":
                raise InputError(Problem(at, f"unknown format version {version[1]}", "Upgrade lessonkit."))
            versioned = True
        elif found := _ENTRY.fullmatch(line):
            sides[side].append(Entry(found[3].strip(), found[2], State(found[1]), (found[4] or "").strip(), number))
        elif line and not line.startswith("#"):
            expected = f"Expected a state ({', '.join(State)}), a fingerprint of 16 digits and a page."
            raise InputError(Problem(at, "this line of the baseline is damaged", _RESTORE, expected))
    if not versioned:
        fix = "Restore the file from version control, or delete it and run `lessonkit baseline`."
        raise InputError(Problem(Place(PATH), "the baseline has no 'version' line", fix))
    shared = Counter(entry.key for entry in sides["<"])
    for entry in sides["="]:
        shared[entry.key] -= 1
        sides["<"] += [entry] * (shared[entry.key] < 0)
    return [*sides[">"], *sides["<"]]
