"""Console sessions: their inputs, and whether the page shows what each of them gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lessonkit.core.problem import InputError, Problem
from lessonkit.features.snippets.snippet import Snippet

_PROMPT = re.compile(r"(?P<indent> *)>>>(?P<source>.*)")
_MORE = re.compile(r" *\.\.\.(?: (.*))?")
_PREAMBLE = re.compile(
    r'\s*(?:#.*|[$%] *python[\d.]*(?: -\w+)*|Python \d\S* .*|\[(?:GCC|Clang|MSC) .*|Type "help".*)?\s*'
)
_DIRECTIVE = re.compile(r"#\s*doctest:([^\n'\"]*)$", re.MULTILINE)
_TRACEBACK = re.compile(r"^Traceback \((?:most recent call|innermost) last\):\s*?\n", re.MULTILINE)
# What a traceback has besides its exceptions. Its frames differ from one console to the next.
_FRAMES = re.compile(r"^(?:[ \t].*|\.\.\.|During handling of the above .*|The above exception was .*)\n", re.MULTILINE)
_FIX = "Make the session show what Python really gives."


@dataclass
class Example:
    line: int
    source: str
    shown: list[str] = field(default_factory=list)

    @property
    def flags(self) -> set[str]:
        return {flag for found in _DIRECTIVE.findall(self.source) for flag in found.replace(",", " ").split()}

    @property
    def runs(self) -> bool:
        return "+SKIP" not in self.flags and bool(re.search(r"(?m)^\s*[^#\s]", self.source))


def examples_of(snippet: Snippet) -> list[Example]:
    """Every line of the session is an input, is shown under one, or is reported."""
    examples: list[Example] = []
    indent = 0

    def error(line: int, message: str, fix: str = _FIX) -> InputError:
        return InputError(Problem(snippet.place(line), message, fix))

    if not any(map(_PROMPT.match, lines := snippet.code.splitlines())):
        raise error(1, "the session has no line that starts with '>>> '")
    for number, line in enumerate(lines, 1):
        if prompt := _PROMPT.match(line):
            if prompt["source"][:1].strip():
                raise error(number, f"line {number} of the session lacks blank after >>>: {line.strip()!r}")
            indent = len(prompt["indent"])
            examples.append(Example(number, prompt["source"][1:] + "\n"))
        elif not examples:
            if not _PREAMBLE.fullmatch(line):
                fix = "Put '>>> ' before it, or move it to a block of its own, which this one can continue."
                raise error(number, "this line is above the session's first prompt, so it is never run", fix)
        elif not examples[-1].shown and (more := _MORE.fullmatch(line)):
            examples[-1].source += f"{more[1] or ''}\n"
        else:
            examples[-1].shown.append(line[indent:] if not line[:indent].strip() else line)
    for example in examples:
        if not example.runs and "+SKIP" not in example.flags and (problem := mismatch(snippet, example, "", [])):
            raise InputError(problem)
    return examples


def mismatch(snippet: Snippet, example: Example, printed: str, errors: list[str]) -> Problem | None:
    """`errors` is the chain of exceptions that it raised, if any."""
    readings = list(_readings(example.shown))
    if any(_shows(shown, printed, errors, example.flags) for shown in readings):
        return None
    first, got = example.source.partition("\n")[0], printed + "".join(errors[-1:])
    shown = _TRACEBACK.sub("", _FRAMES.sub("", readings[-1])) if errors else readings[-1]
    message = f"`>>> {first}` gives {got.strip()!r:.200}, but the page shows {shown.strip()!r:.200}"
    return Problem(snippet.place(example.line), message, _FIX)


def _readings(lines: list[str]) -> Iterator[str]:
    """After a blank line, a comment may be the author's remark, or may be output."""
    yield "".join(f"{line}\n" for line in lines)
    blank = next((index for index, line in enumerate(lines) if not line.strip()), len(lines))
    remarks = ("" if re.fullmatch(r"\s*(#.*|\.\.\.)", line) else line for line in lines[blank:])
    yield "".join(f"{line}\n" for line in [*lines[:blank], *remarks])


def _shows(shown: str, printed: str, errors: list[str], flags: set[str]) -> bool:
    if not errors:
        return _agree(shown, printed, flags)
    above, *tracebacks = _TRACEBACK.split(shown)
    if not tracebacks:
        # With no traceback, the exception comes right after the output, or after a syntax error's pointer.
        lines, count = shown.splitlines(keepends=True), len(printed.splitlines())
        above, tracebacks = "".join(lines[:count]), ["".join(lines[count:])]
    pairs = [
        (_FRAMES.sub("", text).strip(), _FRAMES.sub("", error))
        for text, error in zip(tracebacks[::-1], errors[::-1], strict=False)
    ]
    if "+IGNORE_EXCEPTION_DETAIL" in flags:
        pairs = [(_class_name(text), _class_name(error)) for text, error in pairs]
    return len(tracebacks) <= len(errors) and all(_agree(*pair, flags) for pair in [(above, printed), *pairs])


def _class_name(error: str) -> str:
    return error.partition(":")[0].rpartition(".")[2]


def _agree(shown: str, got: str, flags: set[str]) -> bool:
    import doctest

    def visible(text: str) -> str:
        lines = text.replace(doctest.BLANKLINE_MARKER, "").expandtabs(4).rstrip().split("\n")
        return "".join(f"{line.rstrip()}\n" for line in lines)

    options = doctest.ELLIPSIS * ("-ELLIPSIS" not in flags) | doctest.NORMALIZE_WHITESPACE * (
        "+NORMALIZE_WHITESPACE" in flags
    )
    return doctest.OutputChecker().check_output(visible(shown), visible(got), options | doctest.DONT_ACCEPT_TRUE_FOR_1)
