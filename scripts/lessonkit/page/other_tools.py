"""What a page already says about its blocks to other tools that test or run documentation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec

from lessonkit.core.problem import Place
from lessonkit.page.fences import FENCE, Fence
from lessonkit.page.lines import Line
from lessonkit.page.syntax import looks_like_session, means_python

_SETTING = re.compile(r"""([^\s{}="']+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s}]*)))?""")
_COMMENT = re.compile(r"[ \t>]*<!--[-\s;]*(.*?)[-\s]*-->\s*")
_SYBIL = re.compile(r"skip:?[ \t]+(next|start|end)\b.*")
_CODEBLOCKS = re.compile(r"pytest-codeblocks:\s*(.*)|(pytest\.mark\.(?:skip|xfail).*)")
_IMPORT_OR_SKIP = re.compile(r"importorskip\(\W*(\w+)")


@dataclass
class Marks:
    skip: str = ""
    """The reason, which names the tool."""
    continues: bool = False
    is_output: bool = False


def settings_of(fence: Fence) -> dict[str, str]:
    """The words of its header, with or without braces. A bare one has an empty value."""
    opener = FENCE.match(fence.opener)
    return {key.lstrip("."): "".join(value) for key, *value in _SETTING.findall(opener["header"] if opener else "")}


def is_executed(fence: Fence) -> bool:
    """Whether markdown-exec puts its result on the page."""
    return settings_of(fence).get("exec", "no").lower() not in ("no", "off", "false", "0")


def marks_of(lines: Sequence[Line], fences: Sequence[Fence]) -> dict[int, Marks]:
    """By each fence's number. A mark's condition is code, so it is never evaluated, and counts as true."""
    marks: dict[int, Marks] = {}
    whole_file = stretch = upcoming = ""
    pending, before, session_before, sessions = Marks(), Marks(), None, set[str]()
    for item in _comments_and_fences(lines, fences):
        if isinstance(item, str):
            if sybil := _SYBIL.fullmatch(item):
                reason = f"Sybil's '{item}'"
                stretch, upcoming = reason * (sybil[1] == "start"), reason * (sybil[1] == "next")
            elif found := _CODEBLOCKS.fullmatch(item):
                word = found[1] or found[2] or ""
                if word == "skipfile":
                    whole_file = "pytest-codeblocks' 'skipfile'"
                _note_codeblocks(word, pending, before)
            continue
        settings, own, pending = settings_of(item), pending, Marks()
        marks[item.number] = own
        if not own.is_output:
            before = own
        # Sybil passes over blocks that it has no parser for.
        if means_python(item.syntax) or looks_like_session(item.text):
            own.skip = own.skip or _skip_in_header(settings) or upcoming or stretch or whole_file
            own.continues |= "continuation" in settings
            upcoming, session = "", settings.get("session") if is_executed(item) else None
            if session in sessions:
                own.continues = True
                if session != session_before:
                    own.skip = own.skip or f"markdown-exec's session '{session}' has blocks that this can't continue"
            sessions.update([session] if session else [])
            session_before = session if "source" in settings and not own.skip else None
    return marks


def _comments_and_fences(lines: Sequence[Line], fences: Sequence[Fence]) -> Iterator[str | Fence]:
    waiting = list(fences)[::-1]
    end: Place | None = None
    for line in lines:
        if end:
            end = None if line.at == end and FENCE.match(line) else end
        elif waiting and (line.at, line) == (waiting[-1].at, waiting[-1].opener):
            end = waiting[-1].end
            yield waiting.pop()
        elif "<!--" in line and len(line) < 1000 and (comment := _COMMENT.fullmatch(" ".join(line.split()))):
            yield comment[1]
    yield from waiting[::-1]


def _note_codeblocks(word: str, marks: Marks, before: Marks) -> None:
    reason = f"pytest-codeblocks' '{word}'"
    if word == "cont":
        marks.continues, marks.skip = True, marks.skip or before.skip
    elif word.startswith("expected-output"):
        # After `cont` it holds the output of several blocks, and we compare each block's own.
        marks.is_output = True
        marks.skip = before.skip or f"{reason}, which is not compared" * (word != "expected-output" or before.continues)
    elif module := _IMPORT_OR_SKIP.match(word):
        marks.skip = marks.skip if find_spec(module[1]) else reason
    elif word.startswith(("skip", "expect-", "pytest.mark.")):
        marks.skip = reason


def _skip_in_header(settings: dict[str, str]) -> str:
    if (test := settings.get("test", "")).startswith(("skip", "xfail")):
        return f'pytest-examples\' test="{test}"'
    return "pytest-markdown-docs' 'notest'" * ("notest" in settings)
