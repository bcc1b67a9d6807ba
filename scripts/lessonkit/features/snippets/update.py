"""`--update`: writing new output into pages, and new recordings beside them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Place, Problem, collecting
from lessonkit.page.fences import FENCE, Fence

if TYPE_CHECKING:
    from lessonkit.features.snippets.recording import Recording


@dataclass(frozen=True)
class NewOutput:
    fence: Fence
    text: str

    @property
    def at(self) -> Place:
        return self.fence.at


@dataclass(frozen=True)
class NewRecording:
    path: str
    recording: Recording


@dataclass(frozen=True)
class NewComment:
    """Lines of a block that show its output, as `#>` comments do."""

    at: Place
    old: tuple[str, ...]
    new: tuple[str, ...]


Update = NewOutput | NewComment | NewRecording


@dataclass
class Plan:
    """What one snippet's run would change."""

    at: Place
    updates: list[Update]
    read: Workspace
    """It has noted every file that the run depended on."""


def apply(plans: Iterable[Plan], workspace: Workspace, problems: list[Problem]) -> list[str]:
    """Write each file once, whole or not at all. Gives the paths written, and adds a problem for each other."""
    by_file: dict[str, list[tuple[Plan, Update]]] = defaultdict(list)
    for plan in plans:
        with collecting(problems):
            _require_unchanged(plan, plan.read.changed())
            for update in plan.updates:
                by_file[update.path if isinstance(update, NewRecording) else update.at.path].append((plan, update))
    written = []
    for path, changes in by_file.items():
        with collecting(problems):
            plan, first = changes[0]
            outputs = [update for _, update in changes if not isinstance(update, NewRecording)]
            # Writing the others took time, so look at this one again, as late as can be.
            _require_unchanged(plan, [path] * (path in plan.read.changed()))
            if isinstance(first, NewRecording):
                from lessonkit.core.schema import dump_json

                workspace.rewrite(path, dump_json(first.recording))
            else:
                _update_page(path, outputs, workspace)
            written.append(path)
    return sorted(written)


def _require_unchanged(plan: Plan, changed: list[str]) -> None:
    if changed:
        message = f"{changed[0]} changed while this block ran, so nothing was recorded for it"
        raise InputError(Problem(plan.at, message, "Run --update again."))


def _update_page(path: str, changes: list[NewOutput | NewComment], workspace: Workspace) -> None:
    by_line: dict[int, NewOutput | NewComment] = {}
    for change in changes:
        if _text(by_line.setdefault(change.at.line, change)) != _text(change):
            message = "snippets that print different things share this block"
            raise InputError(Problem(change.at, message, "Give each its own."))
    lines = [line.decode() for line in (workspace.root / path).read_bytes().splitlines(keepends=True)]
    for number in sorted(by_line, reverse=True):
        if isinstance(change := by_line[number], NewOutput):
            _replace_body(lines, change)
        else:
            _replace_comment(lines, change)
    workspace.write(path, "".join(lines))


def _text(change: NewOutput | NewComment) -> str:
    return change.text if isinstance(change, NewOutput) else "\n".join(change.new)


def _replace_comment(lines: list[str], update: NewComment) -> None:
    first = update.at.line - 1
    there = [line.expandtabs(4).rstrip() for line in lines[first : first + len(update.old)]]
    old = [line.expandtabs(4).rstrip() for line in update.old]
    indent = there[0].removesuffix(old[0]) if there else ""
    if indent.strip(" >") or there != [f"{indent}{line}".rstrip() for line in old]:
        message = "this comment is made by a hook, or written in parts, so it was left alone"
        raise InputError(Problem(update.at, message, "Edit it by hand."))
    line_end = lines[first][len(lines[first].rstrip("\r\n")) :] or "\n"
    # The file's own tabs, where the new line starts as the old one did.
    margin = re.split(r"[^\s>]", lines[first], maxsplit=1)[0]
    new = (f"{indent}{line}".replace(margin.expandtabs(4), margin, 1) for line in update.new)
    lines[first : first + len(old)] = [line.rstrip() + line_end for line in new]


def _replace_body(lines: list[str], update: NewOutput) -> None:
    fence = update.fence
    first, last = fence.at.line - 1, fence.end.line - 1
    opener = FENCE.match(lines[first]) if last < len(lines) else None
    inside = [line.expandtabs(4).lstrip(" >").strip() for line in lines[first + 1 : last]]
    shown = [line.lstrip(" >").strip() for line in fence.text.split("\n") if fence.places]
    if not opener or not FENCE.match(lines[last]) or inside != shown:
        message = "this output block is included from elsewhere, or made by a hook, so it was left alone"
        raise InputError(Problem(fence.at, message, "Edit it by hand."))
    line_end = lines[first][len(lines[first].rstrip("\r\n")) :]
    # Output that looks like an include or a fence must stay text.
    text = re.sub(r"(?m)^([ \t]*)(;*-+8<-+(?:[ \t]|$))", r"\1;\2", update.text)
    ticks = opener["ticks"]
    while ticks in text:
        ticks += ticks[0]
    lines[first], lines[last] = (lines[n].replace(opener["ticks"], ticks, 1) for n in (first, last))
    lines[first + 1 : last] = [f"{opener['indent']}{line}".rstrip() + line_end for line in text.splitlines()]
