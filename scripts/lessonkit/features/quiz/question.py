"""The syntax of a question.

<!-- question: id=who-hosts objective=2 section=spectrum -->
The scenario, in any Markdown.

- [x] An option.
    > Why it is right.
- [ ] Another.
    > Why it is not.
"""

import re
from collections.abc import Callable, Sequence

from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.page.markers import ID, Marker, read_marker
from lessonkit.page.page import Option, Question

_OPTION = re.compile(r" {0,3}[-*+]\s+\[(?P<mark>[\sxX]?)\]\s+(?P<text>.*)")
_BULLET = r"(?:[-*+\u2010-\u2015\u2212•·]|\w[.)]|\d+[.)])"
_BOX = r"[\[\uff3b]\s*[^\s\d\]]?\s*[\]\uff3d](?![(\[:])"
_NEAR_OPTION = re.compile(rf"\s*{_BOX}|[\s>]*{_BULLET}+\s*(?:{_BOX}|\(\s*[xX]?\s*\)|\[\s*[xX]\b|[xX]?\])")
_ITEM = re.compile(rf" {{0,3}}{_BULLET}\s")
_OPTION_FIX = (
    "Start an option at the left margin with '- [ ] ' or '- [x] ', and each line of its explanation with '    > '."
)
_HEADING = re.compile(r"#{1,6} ")


def read_question(
    lines: Sequence[str], index: int, place: Callable[[str], Place]
) -> tuple[Question | InputError, int] | None:
    """The question that starts at `index`, or what is wrong with it, and the index of the line after it."""
    found = read_marker(lines, index, "question")
    if not found:
        return None
    word, text, end = found
    marker = Marker(place(lines[index]), word, text)
    stem, options, mistyped, after = _read_body(lines, end + 1, place)
    try:
        if not lines[index].startswith("<!--"):
            raise marker.error("a question can't be indented or quoted", "Move it to the left margin.")
        values = marker.values("question", ("id", "objective", "section"))
        if not ID.fullmatch(values.get("id", "")):
            raise marker.error("the question has no usable id", "Add id=NAME, of letters, digits and '-'.")
        if not values.get("objective", "0").isdecimal():
            raise marker.error("'objective' is not a number", "Give its place in the objectives: objective=1.")
        section = values.get("section", "").lstrip("#")
        question = Question(marker.at, values["id"], int(values.get("objective", 0)), section, stem, options)
        if mistyped:
            message = f"question '{question.id}' has a line that is neither an option nor its explanation"
            raise InputError(*(Problem(place(line), message, _OPTION_FIX, line.strip()) for line in mistyped))
        if problems := _faults(question):
            raise InputError(*problems)
    except InputError as error:
        return error, after
    return question, after


def looks_like_an_answer(lines: Sequence[str], index: int) -> bool:
    """A ticked list item with an explanation under it."""
    ticked = "]" in lines[index] and _NEAR_OPTION.match(lines[index]) and re.search(r"\[\s*[xX]\s*\]", lines[index])
    return bool(ticked and _is_explained(lines, index))


def _is_explained(lines: Sequence[str], index: int) -> bool:
    return bool(re.match(r"\s+>", "".join(lines[index + 1 : index + 2])))


def _read_body(
    lines: Sequence[str], index: int, place: Callable[[str], Place]
) -> tuple[list[str], list[Option], list[str], int]:
    """The stem, the options, the lines that seem meant as options, and the index of the line after them all."""
    stem: list[str] = []
    options: list[Option] = []
    mistyped: list[str] = []
    while index < len(lines):
        line, quoted = lines[index], lines[index].lstrip().startswith(">")
        if _HEADING.match(line) or ("<!--" in line and read_marker(lines, index, "question")):
            break
        # Text with an explanation of its own is an option, unless it goes on from the option above.
        explained = line.strip() and not quoted and _is_explained(lines, index)
        if option := _OPTION.match(line):
            options.append(Option(place(line), option["mark"].lower() == "x", [option["text"]]))
        elif _NEAR_OPTION.match(line) or (
            explained and (options[-1].why if options else line[0].strip() and _is_above_option(lines, index))
        ):
            mistyped.append(line)
        elif not options:
            stem.append(line)
        elif line[:1].strip() and not lines[index - 1].strip():
            break
        elif quoted:
            options[-1].why.append(line.lstrip()[1:].removeprefix(" "))
        elif _ITEM.match(line):
            mistyped.append(line)
        else:
            (options[-1].why or options[-1].text).append(line.strip())
        index += 1
    return stem, options, mistyped, index


def _is_above_option(lines: Sequence[str], index: int) -> bool:
    """Whether only an indented quote stands between this line and the next option."""
    rest = (lines[after] for after in range(index + 1, len(lines)))
    return bool(_OPTION.match(next((line for line in rest if not re.match(r"\s+>|\s*$", line)), "")))


def _faults(question: Question) -> list[Problem]:
    def fault(what: str, fix: str, at: Place = question.at) -> None:
        faults.append(Problem(at, f"question '{question.id}' {what}", fix))

    faults: list[Problem] = []
    if not "".join(question.stem).strip():
        fault("asks nothing", "Write the question under its marker.")
    if len(question.options) < 2:
        fault("has fewer than two options", "List them under it as '- [ ] wrong' and '- [x] right'.")
    elif "1" not in question.key:
        fault("has no right answer", "Mark the right option with '- [x]'.")
    for option in question.options:
        if not "".join(option.why).strip():
            fault("has an option with no explanation", "Add an indented '> why' line under it.", option.at)
    return faults
