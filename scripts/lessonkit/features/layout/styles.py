"""The Markdown extension that makes a page a lesson: diagrams, snippet panels, official links and notices."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from markdown.util import HTML_PLACEHOLDER_RE

from lessonkit.core.problem import collecting
from lessonkit.features.diagrams.figure import figure, is_live
from lessonkit.features.links.official import SCHEME, OfficialLinks
from lessonkit.features.snippets.panels import Panels
from lessonkit.page.fences import Fence
from lessonkit.page.syntax import kind_of, lexer_name
from lessonkit.page.trace import AFTER_FENCES, Step, Tracer

_COMMENT = re.compile(r"^[ \t]*<!--.*?-->", re.DOTALL | re.MULTILINE)
_STYLED_LISTS = ("objectives", "traps", "summary")
_WIDE_TABLE_COLUMNS = 4


@dataclass
class PageParts:
    """What the extension needs to know about the page being rendered."""

    panels: Panels
    official: OfficialLinks
    mermaid_config: Mapping[str, Any]
    notices: Mapping[str, str] = field(default_factory=dict)
    """HTML to show under a heading, by the heading's id."""
    has_live_diagram: bool = False


class LessonExtension(Extension, Treeprocessor):
    parts: PageParts

    def __init__(self, tracer: Tracer) -> None:
        super().__init__()
        self.tracer = tracer

    def extendMarkdown(self, md: Markdown) -> None:
        self.md = md
        md.preprocessors.register(Step(self._replace_blocks), "lessonkit-blocks", AFTER_FENCES - 0.2)
        # After headings have their ids (5), and before MkDocs resolves links (0).
        md.treeprocessors.register(self, "lessonkit-tree", 4)

    def _replace_blocks(self, lines: list[str]) -> list[str]:
        trace, blocks, done = self.tracer.trace, self.md.htmlStash.rawHtmlBlocks, None
        comments = "".join(_COMMENT.findall("\n".join(lines)))
        commented_out = set(map(int, HTML_PLACEHOLDER_RE.findall(comments)))
        for number, fence in enumerate(trace.fences, 1):
            if fence.stash in commented_out or fence is done:
                continue
            # Code can scroll sideways, so a keyboard must be able to reach it.
            html = str(blocks[fence.stash]).replace("<code>", '<code tabindex="0">', 1)
            with collecting(trace.problems):
                if fence.syntax == "mermaid":
                    html = self._diagram(fence, number)
                elif kind_of(lexer_name(fence.syntax)):
                    html, done = self.parts.panels.around(fence, html), fence.output
                    if done:
                        blocks[done.stash] = self.parts.panels.output_of(fence) if fence.apart else "<!---->"
            blocks[fence.stash] = html
        return lines

    def _diagram(self, fence: Fence, number: int) -> str:
        self.parts.has_live_diagram |= is_live(fence)
        title = self.parts.panels.strings["diagram.title"]
        return figure(fence, f"diagram-{number}", self.parts.mermaid_config, title)

    def run(self, root: Element) -> None:
        trace = self.tracer.trace
        for link in root.iter("a"):
            if (target := link.get("href", "")).startswith(SCHEME):
                link.set("href", "#")
                with collecting(trace.problems):
                    link.set("href", self.parts.official.resolve(target, trace))
        for table in root.iter("table"):
            _label_cells(table)
        children, section = [], ""
        for element in root:
            children.append(element)
            if element.tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
                section = element.get("id", "")
                if notice := self.parts.notices.get(section):
                    children.append(Element("p"))
                    children[-1].text = self.md.htmlStash.store(notice)
            elif element.tag in ("ol", "ul") and section in _STYLED_LISTS:
                element.set("class", section)
                section = ""
        root[:] = children


def _label_cells(table: Element) -> None:
    """On a phone, lesson.css shows each row of a wide table as a card, with these labels."""
    table.set("tabindex", "0")
    headers = ["".join(cell.itertext()) for cell in table.iter("th")]
    if len(headers) >= _WIDE_TABLE_COLUMNS:
        table.set("data-cards", "")
        for row in table.iter("tr"):
            for cell, header in zip(row.iter("td"), headers, strict=False):
                cell.set("data-label", header)
