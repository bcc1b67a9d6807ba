"""What the stylesheet needs to find on a lesson's lists, tables and code."""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown

from lessonkit.page.internals import AFTER_IDS
from lessonkit.page.page import Page
from lessonkit.page.tracer import HEADINGS, register

_STYLED_LISTS = ("objectives", "traps", "summary")
_PLAIN_TOKEN = re.compile(r'<span class="[nw]">([^<]*)</span>')
_WIDE_TABLE_COLUMNS = 4


class StylesExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        register(md.treeprocessors, _style, AFTER_IDS)


def finish_code(page: Page) -> None:
    """Code can scroll sideways, so a keyboard must be able to reach it. A name needs no element of its own."""
    for part in (block.part for block in page.blocks if block.part is not None):
        page.parts[part] = _PLAIN_TOKEN.sub(r"\1", page.parts[part]).replace("<code>", '<code tabindex="0">', 1)


def _style(root: Element) -> None:
    for table in root.iter("table"):
        _label_cells(table)
    section = ""
    for element in root:
        if element.tag in HEADINGS:
            section = element.get("id", "")
        elif element.tag in ("ol", "ul") and section in _STYLED_LISTS:
            element.set("class", section)
            section = ""


def _label_cells(table: Element) -> None:
    """On a phone, layout/style.css shows each row of a wide table as a card, with these labels."""
    table.set("tabindex", "0")
    headers = ["".join(cell.itertext()) for cell in table.iter("th")]
    if len(headers) >= _WIDE_TABLE_COLUMNS:
        table.set("data-cards", "")
        for row in table.iter("tr"):
            for cell, header in zip(row.iter("td"), headers, strict=False):
                cell.set("data-label", header)
