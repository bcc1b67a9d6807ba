"""The syntax of an exercise.

<!-- exercise: id=one-turn replies=order-status -->
The task, in any Markdown. Its last Python block is the starter.

- [ ] A goal, for the learner.
    `len(requests) == 1`
    > Advice for when it isn't met.

<details><summary>Any number of hints</summary> … </details>
<details><summary>Last, the solution</summary> … </details>
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.page.markers import ID, Marker, read_marker
from lessonkit.page.page import Check
from lessonkit.runtimes.grading import compiled

_GOAL = re.compile(r" {0,3}[-*+]\s+\[[\sxX]?\]\s+(?P<text>.*)")
_CODE = re.compile(r"(`+)(?!`)((?:(?!\1).)+)\1", re.DOTALL)
_OPENING = re.compile(r"\s*<details\b[^>]*>\s*<summary>(?P<title>.*?)</summary>(?P<body>.*)", re.I | re.DOTALL)
_FOLD_TAG = re.compile(r"<(/?)details\b[^>]*>", re.I)
_STARTS_FOLD = re.compile(r" {0,3}<details\b", re.I)
_HEADING = re.compile(r"#{1,6} ")
_CHECK_FIX = "Under '- [ ] The goal.', indent a line with its `Python expression`, then any '> advice'."


@dataclass
class Fold:
    title: str
    body: list[str]


@dataclass
class Written:
    marker: Marker
    options: dict[str, str]
    task: list[str] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    folds: list[Fold] = field(default_factory=list)
    end: int = 0
    """The index of the line after it."""

    def error(self, what: str, fix: str, at: Place | None = None) -> InputError:
        return InputError(Problem(at or self.marker.at, f"exercise '{self.options['id']}' {what}", fix))


def read_exercise(lines: Sequence[str], index: int, place: Callable[[str], Place]) -> Written | None:
    if not (found := read_marker(lines, index, "exercise")):
        return None
    word, text, end = found
    marker = Marker(place(lines[index]), word, text)
    if not lines[index].startswith("<!--"):
        raise marker.error("an exercise can't be indented or quoted", "Move it to the left margin.")
    written = Written(marker, marker.values("exercise", ("id", "replies", "input", "translatable")), end=end + 1)
    if not ID.fullmatch(written.options.get("id", "")):
        raise marker.error("the exercise has no usable id", "Add id=NAME, of letters, digits and '-'.")
    while written.end < len(lines) and not _ends_task(lines, written.end):
        written.task.append(lines[written.end])
        written.end += 1
    _read_checks(written, lines, place)
    while written.end < len(lines) and _STARTS_FOLD.match(lines[written.end]):
        _read_fold(written, lines)
    if not written.folds:
        fix = "Right after the checks, put it between <details><summary>Solution</summary> and </details>."
        raise written.error("has no solution", fix)
    return written


def looks_like_a_check(lines: Sequence[str], index: int) -> bool:
    """An open box with a line of code under it, and a <details> after its list."""
    if not (_GOAL.match(lines[index]) and _CODE.fullmatch("".join(lines[index + 1 : index + 2]).strip())):
        return False
    rest = (lines[after] for after in range(index, len(lines)))
    return bool(_STARTS_FOLD.match(next((line for line in rest if line[:1].strip() and not _GOAL.match(line)), "")))


def _ends_task(lines: Sequence[str], index: int) -> bool:
    return bool(_GOAL.match(lines[index]) or _STARTS_FOLD.match(lines[index])) or _starts_another(lines, index)


def _starts_another(lines: Sequence[str], index: int) -> bool:
    return bool(
        _HEADING.match(lines[index]) or any(read_marker(lines, index, kind) for kind in ("exercise", "question"))
    )


def _read_checks(written: Written, lines: Sequence[str], place: Callable[[str], Place]) -> None:
    checks = written.checks
    while written.end < len(lines) and not _STARTS_FOLD.match(line := lines[written.end]):
        text = line.strip()
        if goal := _GOAL.match(line):
            checks.append(Check(place(line), [goal["text"]]))
        elif not checks or _starts_another(lines, written.end):
            break
        elif line[:1].strip() and text[0] not in "`>":
            raise written.error("has a line that is neither a check nor a <details>", _CHECK_FIX, place(line))
        elif text.startswith(">") and not _is_open(checks[-1].expression):
            checks[-1].advice.append(text[1:].removeprefix(" "))
        elif text and checks[-1].advice:
            checks[-1].advice.append(text)
        elif text:
            _add_line(checks[-1], text)
        written.end += 1
    if not checks:
        raise written.error("has no checks", f"List them after the starter. {_CHECK_FIX}")
    for check in checks:
        check.expression = _expression_of(check, written)


def _is_open(code: str) -> bool:
    return bool(code) and not _CODE.match(code)


def _add_line(check: Check, text: str) -> None:
    if _is_open(check.expression):
        check.expression += f"\n{text}"
        return
    # The goal's own text may have a line that starts with code. Only the last such is the expression.
    check.goal += [check.expression] * bool(check.expression) + [text] * (text[0] != "`")
    check.expression = text * (text[0] == "`")


def _expression_of(check: Check, written: Written) -> str:
    if not (code := _CODE.fullmatch(check.expression)) or not code[2].strip():
        raise written.error("has a check with no expression", _CHECK_FIX, check.at)
    try:
        compiled(code[2])
    except (SyntaxError, ValueError) as error:
        fix = "Write one expression that is true when the goal is met, with no 'assert'."
        raise written.error(f"has a check that is not Python: {error.args[0]}", fix, check.at) from None
    return code[2].strip()


def _read_fold(written: Written, lines: Sequence[str]) -> None:
    depth = 0
    for index in range(written.end, len(lines)):
        if _starts_another(lines, index):
            break
        for tag in _FOLD_TAG.finditer(_CODE.sub(lambda code: " " * len(code[0]), lines[index])):
            if depth := depth + (-1 if tag[1] else 1):
                continue
            opening = _OPENING.fullmatch("\n".join([*lines[written.end : index], lines[index][: tag.start()]]))
            if not opening or not opening["title"].strip():
                raise written.error("has a <details> with no title", "Start it with <summary>Hint</summary>.")
            if lines[index][tag.end() :].strip():
                raise written.error("has text after a </details>", "Move that to a line of its own.")
            written.folds.append(Fold(opening["title"].strip(), opening["body"].lstrip(" ").split("\n")))
            written.end = next((n for n in range(index + 1, len(lines)) if lines[n].strip()), len(lines))
            return
    raise written.error("has a <details> that is never closed", "End each hint, and the solution, with </details>.")
