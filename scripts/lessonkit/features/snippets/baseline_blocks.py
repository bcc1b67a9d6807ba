"""Blocks as the baseline knows them: by what they hold, wherever they are. Keys are stored, so they can't change."""

import hashlib
import re
import textwrap
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.features.snippets.baseline_file import one_line
from lessonkit.features.snippets.find import Found
from lessonkit.features.snippets.snippet import Snippet, Treatment
from lessonkit.page.page import Page

_TICKS = re.compile(r"```|~~~")
_BARE_FENCE = re.compile(r"[\s>]*(?:`{3,}|~{3,})\s*")


@dataclass(eq=False)
class Case:
    """A snippet or a broken block, and how it fared."""

    key: str
    page: str
    at: Place
    first_line: str
    snippet: Snippet | None = None
    problems: list[Problem] = field(default_factory=list)
    passes: bool = False
    """False also until it has run."""


def cases_of(found: Found, pages: Collection[Page], workspace: Workspace) -> list[Case]:
    """A problem that is no block's, such as a page that can't be read, has no case: it could hide anything."""
    cases = [
        _case(each.page, each.at, [each.code, each.output.text if each.output else ""], each)
        for each in found.snippets
        if each.treatment in (Treatment.RUN, Treatment.COMPILE)
    ]
    blocks = (block for page in pages for block in page.blocks if block.kind)
    markers = {block.fence.marker.at if block.fence and block.fence.marker else block.places[0] for block in blocks}
    # A block whose marker is wrong never became a snippet.
    of_blocks = markers - {each.marker_at for each in found.snippets}
    of_blocks.update(problem.at for page in pages for problem in page.broken_blocks)
    lines_of = cache(lambda path: workspace.read(path).split("\n"))
    broken: dict[Place, Case] = {}
    for problem in (problem for problem in found.problems if problem.at in of_blocks):
        if (at := problem.at) not in broken:
            try:
                text = "\n".join(_broken_block(lines_of(at.path)[at.line - 1 :]))
            except InputError:
                # A generated page has no file.
                text = problem.message
            broken[at] = _case(at.path, at, [text])
        broken[at].problems.append(problem)
    return [*cases, *broken.values()]


def page_name(path: str) -> str:
    """As an entry has it."""
    return one_line(unicodedata.normalize("NFC", path))


def _case(page: str, at: Place, texts: Iterable[str], snippet: Snippet | None = None) -> Case:
    tidy = [textwrap.dedent("\n".join(map(str.rstrip, text.expandtabs(4).split("\n")))).strip("\n") for text in texts]
    key = hashlib.sha256(unicodedata.normalize("NFC", "\0".join(tidy)).encode(errors="replace")).hexdigest()[:16]
    return Case(key, page_name(page), at, tidy[0].partition("\n")[0], snippet)


def _broken_block(lines: Sequence[str]) -> Sequence[str]:
    """From the line of its problem to its closing fence or, if it has none, to a blank line."""
    fences = (index for index, line in enumerate(lines) if _TICKS.search(line))
    first, second = next(fences, None), next(fences, None)
    blank = next((index for index, line in enumerate(lines) if not line.strip()), len(lines))
    if first is None or first > blank:
        return lines[:blank]
    if first and _BARE_FENCE.fullmatch(lines[first]) and "<!--" not in lines[0]:
        return lines[: first + 1]
    return lines[: second + 1] if second and _BARE_FENCE.fullmatch(lines[second]) else lines[:blank]
