"""A fingerprint of what each section of a page says.

It hashes source lines, with no conversion, so that stored stamps hold and the status of a large course is quick.
"""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from markdown.extensions.toc import slugify, unique

from lessonkit.core.course import SplitMeta
from lessonkit.page.fences import FENCE, closes, syntax_of
from lessonkit.page.lines import UNDERLINE, tidy_start
from lessonkit.page.syntax import is_python

TOP = "top"
"""The id of what comes before the first subheading: front matter, title and introduction."""

_HEADING = re.compile(r"(#{1,6})\s*([^#\s].*?)\s*(?:\{:?\s*#([^\s}]+)[^}]*\})?[\s#]*$")
_NO_TITLE = re.compile(r" {4}|\t|\s*(?:<|[=-]*\s*$)")
_SKIP = re.compile(r"<!--.*lessonkit.*\bskip=.*-->$", re.IGNORECASE)
_STARTS_PASSAGE = re.compile(r"[ \t>]*(?:[-*+] |\d+\. |\||<!--|[!?=]{3})")


@dataclass
class SectionText:
    id: str
    line: int
    passages: list[str] = field(default_factory=list)
    """Its paragraphs, list items and lines of code, each as one line."""
    code: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    by_hand: list[str] = field(default_factory=list)
    """The lines of output that no run records."""

    @cached_property
    def fingerprint(self) -> str:
        # Spaces count in code alone, so that re-wrapping prose changes nothing.
        words = " ".join(" ".join(self.passages).split())
        return hashlib.sha256("\n".join([words, *self.code]).encode()).hexdigest()[:16]

    def in_full(self, expand: Callable[[list[str]], list[str]]) -> "SectionText | None":
        """With its includes and its hand-written output, if it has any. `expand` puts includes in place."""
        parts = [self]
        if any("8<" in line for line in self.lines):
            parts = list(sections_of("\n".join(expand(self.lines)), lambda text: (text, {})).values())
        elif not self.by_hand:
            return None
        passages = [line for part in parts for line in (*part.passages, *part.by_hand)]
        return SectionText(
            self.id, self.line, passages, [line for part in parts for line in (*part.code, *part.by_hand)]
        )


def sections_of(text: str, split_meta: SplitMeta, underlined: bool = True) -> dict[str, SectionText]:
    text = unicodedata.normalize("NFC", text)
    body, meta = split_meta(tidy_start(text))
    section = SectionText(
        TOP, 1, [f"{key}: {' '.join(str(value).split())}" for key, value in sorted(meta.items(), key=str)]
    )
    sections, ids = {TOP: section}, {TOP}
    fence, continues, in_comment, titled = None, False, False, False
    # Where a fence's lines go. Recorded output goes nowhere: it follows from the code, and --update must not matter.
    targets: list[list[str]] = []
    runs = False
    first = text.count("\n") - body.count("\n") + 1
    for number, (line, below) in enumerate(pairwise([*body.split("\n"), ""]), first):
        section.lines.append(line)
        if fence:
            if fence["ticks"] in line and closes(line, fence):
                fence = None
            elif line.strip():
                for target in targets:
                    target.append(line.expandtabs(4).rstrip()[len(fence["indent"].expandtabs(4)) :])
            continue
        if (opener := FENCE.match(line)) and "`" not in opener["header"] and not in_comment:
            syntax, skipped = syntax_of(line), _SKIP.search("".join(section.passages[-1:]))
            recorded = runs and not skipped
            targets = [section.code, section.passages] if syntax != "output" else [] if recorded else [section.by_hand]
            fence, continues, runs = opener, False, not skipped and syntax != "output" and is_python(syntax)
            section.passages.append(f"```{opener['header'].strip()}")
            continue
        heading = None if in_comment else _HEADING.match(line)
        if (
            underlined
            and UNDERLINE.fullmatch(below)
            and not (heading or in_comment or continues or _NO_TITLE.match(line))
        ):
            heading = _HEADING.match(f"{'#' if below[0] == '=' else '##'} {line}")
        if "<!--" in line or in_comment:
            in_comment = "-->" not in line and (in_comment or line.lstrip().startswith("<!--"))
        if heading and (titled or heading[1] != "#"):
            name = unique(heading[3] or slugify(heading[2], "-"), ids)
            sections[name] = SectionText(name, number, lines=[section.lines.pop()])
            section, runs = sections[name], False
        titled = titled or bool(heading)
        words = " ".join(line.lstrip(" \t>").split())
        if words and continues and not heading and not _STARTS_PASSAGE.match(line):
            section.passages[-1] += f" {words}"
        elif words:
            section.passages.append(words)
        continues = bool(words) and not heading and not (underlined and UNDERLINE.fullmatch(line))
    return sections
