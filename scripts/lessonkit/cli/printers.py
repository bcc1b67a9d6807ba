"""A report as text, as JSON or as GitHub annotations."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lessonkit.core.problem import Problem

if TYPE_CHECKING:
    from lessonkit.pipeline.checks import Report

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Keep an author's or a snippet's text from steering the terminal, or the CI log that shows it."""
    text = _CONTROL.sub(lambda character: repr(character[0])[1:-1], text)
    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", text).replace("##[", "## [")


def as_text(report: Report) -> str:
    notices = (
        replace(problem, message=f"{problem.severity.name.lower()}: {problem.message}") for _, problem in report.notices
    )
    blocks = [*map(str, notices), *(str(problem) for _, problem in report.problems)]
    return printable("\n\n".join([*blocks, "\n".join(_summary(report))]))


def as_json(report: Report) -> str:
    def entry(check: str, problem: Problem) -> dict[str, object]:
        message = "\n".join(filter(None, [problem.message, problem.detail]))
        return {"check": check, **problem.at._asdict(), "message": message, "fix": problem.fix}

    document = {
        "problems": [entry(*pair) for pair in report.problems],
        "notices": [entry(*pair) for pair in report.notices],
        "snippets": {"passed": report.passed, "failed": report.failed, "skipped": len(report.skipped)},
        "skips": [{**skip.at._asdict(), "reason": skip.reason} for skip in report.skipped],
        "updated": report.updated,
        "summaries": report.summaries,
    }
    return json.dumps(document, indent=1)


def as_github(report: Report, root: Path) -> str:
    """GitHub wants paths from the root of the repository."""

    def escape(text: str, also: str = "") -> str:
        return re.sub(f"[%\r\n{also}]", lambda character: f"%{ord(character[0]):02X}", text)

    lines = []
    for level, problems in (("error", report.problems), ("warning", report.notices)):
        for check, problem in problems:
            file = os.path.relpath(root / problem.at.path, os.environ.get("GITHUB_WORKSPACE", root))
            text = "\n".join(filter(None, [problem.message, problem.detail, problem.fix]))
            where = f"file={escape(Path(file).as_posix(), ':,')},line={problem.at.line},title=lessonkit {check}"
            lines.append(f"::{level} {where}::{escape(printable(text))}")
    return "\n".join([*lines, *map(printable, _summary(report))])


def as_table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return printable("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))


def _summary(report: Report) -> Iterator[str]:
    yield from (f"{skip.at}: skipped: {skip.reason}" for skip in report.skipped)
    yield from (f"updated {path}" for path in report.updated)
    yield from (f"{name}: {summary}" for name, summary in report.summaries.items())
