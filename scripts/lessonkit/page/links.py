"""Reads links from HTML."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lessonkit.core.problem import Problem
from lessonkit.page.labels import WRITTEN
from lessonkit.page.page import Link
from lessonkit.page.trace import Trace

LINKS = "a[href], link[href], area[href], [src], [srcset], [poster], object[data]"
_REFERENCE = re.compile(r"(?<![\w\])])\[[^\[\]\n]*[^\W\d][^\[\]\n]*\]\[[^\[\]\n]*\]")


def links_of(node: LexborNode, trace: Trace) -> Iterator[Link]:
    """Without those that Markdown makes, for headings, footnotes and line numbers."""
    attributes = node.attributes
    for address in targets_of(attributes):
        written = attributes.get(WRITTEN) or address
        if "headerlink" not in (attributes.get("class") or "") and not re.match(r"#(fn(ref\d*)?:|__)", written):
            yield Link(str(node.tag), written, address, trace.mentions(written))


def undefined_references(tree: LexborHTMLParser, trace: Trace) -> Iterator[Problem]:
    """This takes the tree apart."""
    for node in tree.css("pre, code, samp, script, style, svg, nav, .mermaid, .arithmatex")[::-1]:
        node.decompose()
    for text in _REFERENCE.findall(tree.body.text() if tree.body else ""):
        # Its text may hold formatting, but its name is as written.
        name = text[text.index("][") :]
        places = [line.at for line in trace.prose if text in line] or [line.at for line in trace.prose if name in line]
        fix = "Define it with a line '[name]: address', or put the brackets in `code`."
        yield Problem(next(iter(places), trace.start), f"the link {text} is an undefined reference", fix)


def targets_of(attributes: dict[str, str | None]) -> Iterator[str]:
    for name in ("href", "src", "poster", "data"):
        if target := (attributes.get(name) or "").strip():
            yield target
    for candidate in re.split(r",\s+", attributes.get("srcset") or ""):
        yield from candidate.split()[:1]
