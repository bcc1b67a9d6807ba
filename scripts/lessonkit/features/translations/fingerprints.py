"""A fingerprint of what each section of a page says.

It hashes source lines, with no conversion, so that stored stamps hold and the status of a large course is quick.
"""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from markdown.extensions.toc import slugify, unique

from lessonkit.core.course import SplitMeta
from lessonkit.page.fences import FENCE, closes, syntax_of
from lessonkit.page.lines import UNDERLINE, tidy_start

TOP = "top"
"""The id of what comes before the first subheading: front matter, title and introduction."""

_HEADING = re.compile(r"(#{1,6})\s*([^#\s].*?)\s*(?:\{:?\s*#([^\s}]+)[^}]*\})?[\s#]*$")
_NO_TITLE = re.compile(r" {4}|\t|\s*(?:<|[=-]*\s*$)")
_STARTS_PASSAGE = re.compile(r"[ \t>]*(?:[-*+] |\d+\. |\||<!--|[!?=]{3})")


@dataclass
class SectionText:
    id: str
    line: int
    passages: list[str] = field(default_factory=list)
    """Its paragraphs, list items and lines of code, each as one line."""
    code: list[str] = field(default_factory=list)

    @cached_property
    def fingerprint(self) -> str:
        # Spaces count in code alone, so that re-wrapping prose changes nothing.
        words = " ".join(" ".join(self.passages).split())
        return hashlib.sha256("\n".join([words, *self.code]).encode()).hexdigest()[:16]


def sections_of(text: str, split_meta: SplitMeta, underlined: bool = True) -> dict[str, SectionText]:
    text = unicodedata.normalize("NFC", text)
    body, meta = split_meta(tidy_start(text))
    section = SectionText(
        TOP, 1, [f"{key}: {' '.join(str(value).split())}" for key, value in sorted(meta.items(), key=str)]
    )
    sections, ids = {TOP: section}, {TOP}
    fence, continues, in_comment, titled = None, False, False, False
    is_output = False
    for number, (line, below) in enumerate(pairwise([*body.split("\n"), ""]), text.count("\n") - body.count("\n") + 1):
        if fence:
            if fence["ticks"] in line and closes(line, fence):
                fence = None
            elif line.strip() and not is_output:
                # Recorded output is left out: it follows from the code, and --update must not affect this.
                section.code.append(line.expandtabs(4).rstrip()[len(fence["indent"].expandtabs(4)) :])
                section.passages.append(section.code[-1])
            continue
        if (opener := FENCE.match(line)) and "`" not in opener["header"] and not in_comment:
            fence, continues, is_output = opener, False, syntax_of(line) == "output"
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
            section = sections[name] = SectionText(name, number)
        titled = titled or bool(heading)
        words = " ".join(line.lstrip(" \t>").split())
        if words and continues and not heading and not _STARTS_PASSAGE.match(line):
            section.passages[-1] += f" {words}"
        elif words:
            section.passages.append(words)
        continues = bool(words) and not heading and not (underlined and UNDERLINE.fullmatch(line))
    return sections
