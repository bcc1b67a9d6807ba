"""A report as text, as JSON or as GitHub annotations."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from lessonkit.core.problem import Problem
from lessonkit.pipeline.causes import Group, groups_of, said_once

if TYPE_CHECKING:
    from lessonkit.pipeline.checks import Report

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Keep an author's or a snippet's text from steering the terminal, or the CI log that shows it."""
    text = _CONTROL.sub(lambda character: repr(character[0])[1:-1], text)
    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", text).replace("##[", "## [")


def as_text(report: Report, ungrouped: bool) -> str:
    notices = (
        replace(problem, message=f"{problem.severity.name.lower()}: {problem.message}")
        for _, problem in _listed(report.notices, ungrouped)
    )
    blocks = [*map(str, notices), *(str(problem) for _, problem in _listed(report.problems, ungrouped))]
    return printable("\n\n".join([*blocks, "\n".join(_summary(report, ungrouped))]))


def as_json(report: Report) -> str:
    """Every problem is listed, in a group or not."""

    def entry(check: str, problem: Problem) -> dict[str, object]:
        message = "\n".join(filter(None, [problem.message, problem.detail]))
        cause = {"cause": problem.cause._asdict()} if problem.cause else {}
        return {"check": check, **problem.at._asdict(), "message": message, "fix": problem.fix, **cause}

    def shared(group: Group) -> dict[str, object]:
        summary, places = group.summary, [problem.at._asdict() for problem in group.problems]
        return {"cause": group.cause._asdict(), "message": summary.message, "fix": summary.fix, "places": places}

    tally = report.tally
    document = {
        "problems": [entry(*pair) for pair in report.problems],
        "notices": [entry(*pair) for pair in report.notices],
        "groups": list(map(shared, groups_of(problem for _, problem in report.problems))),
        "snippets": {re.sub(r"\W", "_", name): number for name, number in (tally.counts | tally.aids).items()},
        "skips": [{**skip.at._asdict(), "reason": skip.reason} for skip in tally.skips],
        "baselined": [{**at._asdict(), "state": state} for at, state in tally.baselined],
        "updated": report.updated,
        "summaries": report.summaries,
    }
    return json.dumps(document, indent=1)


def as_github(report: Report, root: Path, ungrouped: bool) -> str:
    """GitHub wants paths from the root of the repository."""

    def escape(text: str, also: str = "") -> str:
        return re.sub(f"[%\r\n{also}]", lambda character: f"%{ord(character[0]):02X}", text)

    lines = []
    for level, problems in (("error", report.problems), ("warning", report.notices)):
        for check, problem in _listed(problems, ungrouped):
            file = os.path.relpath(root / problem.at.path, os.environ.get("GITHUB_WORKSPACE", root))
            text = "\n".join(filter(None, [problem.message, problem.detail, problem.fix]))
            where = f"file={escape(Path(file).as_posix(), ':,')},line={problem.at.line},title=lessonkit {check}"
            lines.append(f"::{level} {where}::{escape(printable(text))}")
    return "\n".join([*lines, *map(printable, _summary(report, ungrouped))])


def as_table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return printable("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))


def _listed(problems: list[tuple[str, Problem]], ungrouped: bool) -> Iterator[tuple[str, Problem]]:
    for check, pairs in groupby(problems, lambda pair: pair[0]):
        each = [problem for _, problem in pairs]
        yield from ((check, problem) for problem in (each if ungrouped else said_once(each)))


def _summary(report: Report, ungrouped: bool) -> Iterator[str]:
    yield from (f"{skip.at}: skipped: {skip.reason}" for skip in report.tally.skips)
    yield from (f"updated {path}" for path in report.updated)
    yield from (f"{name}: {summary}" for name, summary in report.summaries.items())
    if not ungrouped and groups_of(problem for _, problem in report.problems):
        yield "Problems that share a cause are said once. --ungrouped lists each in full."
        if "baselined" not in report.tally.counts:
            yield "To start from today's failures and mend them later, run `lessonkit baseline`."
