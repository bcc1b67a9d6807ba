"""Reads links from HTML."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lessonkit.core.problem import Problem
from lessonkit.page.labels import WRITTEN
from lessonkit.page.page import Link
from lessonkit.page.trace import Trace, without_code

LINKS = (
    "a[href], link[href], area[href], image[href], [src], [srcset], [imagesrcset], [poster], object[data], "
    'style, [style*="url(" i]'
)
# As the HTML standard reads it: a comma ends an address only at its end, or after a size.
_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)(?:,+(?=\s|$)|[^,]*)")
_CSS_ADDRESS = re.compile(
    r"""/\*.*?\*/|(?:\burl\(|@import(?=\s*["']))\s*(?:"([^"]*)"|'([^']*)'|([^\s)]*))|"[^"\n]*"|'[^'\n]*'""",
    re.DOTALL | re.IGNORECASE,
)
_EMPTY = re.compile(r"""\]\(\s*(?:<\s*>\s*)?\)|\b(?:href|src)\s*=\s*(["'])\s*\1|\]:\s*<>""")


def links_of(node: LexborNode, trace: Trace) -> Iterator[Link]:
    """Without those that Markdown makes, for headings, footnotes and line numbers."""
    attributes = node.attributes
    for address in targets_of(node):
        is_main = address == (attributes.get("href") or attributes.get("src"))
        written = (is_main and attributes.get(WRITTEN)) or address
        if "headerlink" not in (attributes.get("class") or "") and not re.match(r"#(fn(ref\d*)?:|__)", written):
            yield Link(str(node.tag), written, address, trace.mentions(written))


def empty_links(tree: LexborHTMLParser, trace: Trace) -> Iterator[Problem]:
    values = (node.attributes.get("href" if node.tag == "a" else "src") for node in tree.css("a[href], img[src]"))
    if not all(value and value.strip() for value in values):
        for at in [line.at for line in trace.prose if _EMPTY.search(without_code(line))] or [trace.start]:
            yield Problem(at, "this link has no address", "Give it one, or remove the link.")


def targets_of(node: LexborNode) -> Iterator[str]:
    attributes = node.attributes
    for name in ("href", "src", "poster", "data"):
        if target := (attributes.get(name) or "").strip():
            yield target
    yield from _CANDIDATE.findall(attributes.get("srcset") or attributes.get("imagesrcset") or "")
    yield from (
        target for _, target in css_targets(node.text() if node.tag == "style" else attributes.get("style") or "")
    )


def css_targets(css: str) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    line, counted = 1, 0
    for found in _CSS_ADDRESS.finditer(css):
        if (target := "".join(found.groups("")).strip()) and not target.startswith("#"):
            line, counted = line + css.count("\n", counted, found.start()), found.start()
            yield line, target
