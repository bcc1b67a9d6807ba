"""A Mermaid fence as HTML whose text is never smaller than 12 px."""

import json
import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, tostring

from lessonkit.core.problem import Problem
from lessonkit.core.store import Store, digest
from lessonkit.features.diagrams.engine import DiagramError, Drawing, draw
from lessonkit.features.diagrams.layout import Layout, draw_for_desktop, measured, narrow_layout, wide_layout
from lessonkit.features.diagrams.markup import undrawn_html
from lessonkit.features.diagrams.paint import paint
from lessonkit.features.diagrams.settings import DESKTOP_PX
from lessonkit.page.page import Diagram, Page
from lessonkit.page.syntax import is_misspelt

_NARROWEST_COLUMN_PX = 240
# The widths at which diagrams/style.css swaps a narrow drawing for a wide one.
_SWAP_WIDTHS = (400, 500, 600, 680, 730, 760)

_LIVE = re.compile(r"^\s*%%\s*live\s*$", re.MULTILINE | re.IGNORECASE)
# mermaid2 adds the library to a page that has this class. In noscript, Material can't see it and call a CDN.
_LIVE_START = """<noscript><div class="mermaid"></div></noscript><script>
addEventListener("DOMContentLoaded", async () => {
  const source = document.getElementById("NAME-live");
  source.innerHTML = (await mermaid.render("NAME", source.textContent)).svg;
  source.firstElementChild.classList.remove("mermaid");
});
</script>"""


def is_live(diagram: Diagram) -> bool:
    return _LIVE.search(diagram.fence.text) is not None


def draw_diagrams(page: Page, config: Mapping[str, Any], default_title: str | None, store: Store | None = None) -> None:
    """Note each diagram's structure, or why it has none. Given a title, also put its figure in the page."""
    for diagram in page.diagrams:
        text, name = diagram.fence.text, f"diagram-{diagram.fence.number}"
        key = digest("diagram", text, name, repr(config), repr(default_title))
        try:
            if kept := store and store.get(key):
                diagram.structure, figure = json.loads(kept)
            else:
                drawing = draw_for_desktop(text, name, config)
                diagram.structure, problems = _structure(drawing), list(undrawn_html(diagram.fence, drawing))
                page.problems += problems
                figure = None if default_title is None else _figure(diagram, drawing, config, default_title)
                if store and not problems:
                    store.put(key, json.dumps([diagram.structure, figure]).encode())
            if figure:
                page.parts[diagram.part] = figure
        except DiagramError as error:
            at, line = diagram.fence.line(error.line)
            message = f"the diagram can't be drawn: {error}"
            diagram.structure = Problem(at, message, "Correct the Mermaid syntax.", line.strip())
            page.problems.append(diagram.structure)


def misspelt_diagrams(page: Page) -> Iterator[Problem]:
    for fence in (block.fence for block in page.blocks):
        if fence and is_misspelt(fence.syntax, "mermaid"):
            message = f"unknown language '{fence.syntax}', so the diagram is not drawn"
            yield Problem(fence.at, message, "Did you mean 'mermaid'?")


def _figure(diagram: Diagram, drawing: Drawing, config: Mapping[str, Any], default_title: str) -> str:
    text, name = diagram.fence.text, drawing.name
    if is_live(diagram):
        # The browser has only the site's configuration.
        least = measured(draw(text, name, {**config, "output": {"cssVariables": False}})).least_width
        source = f'<div class="live" id="{name}-live" style="min-width:{least}px">{escape(text)}</div>'
        views = source + _LIVE_START.replace("NAME", name)
    else:
        wide = wide_layout(drawing, text, config)
        narrow = narrow_layout(wide, text, config)
        least, views = (narrow or wide).least_width, _views(wide, narrow, default_title)
    # What may scroll must be reachable by keyboard.
    scrolls = ' tabindex="0"' if least > _NARROWEST_COLUMN_PX else ""
    return f'<div class="diagram" data-pagefind-ignore{scrolls}>{views}</div>'


def _views(wide: Layout, narrow: Layout | None, default_title: str) -> str:
    if not narrow:
        return _view(wide, "", default_title)
    # Top-down suits a desktop too. A chart squeezed for a phone does not, even if the wide one must scroll.
    needed = wide.least_width if narrow.is_turned else min(wide.least_width, DESKTOP_PX)
    swap = next((width for width in _SWAP_WIDTHS if width >= needed), None)
    return (_view(wide, f"wide from-{swap}", default_title) if swap else "") + _view(narrow, "narrow", default_title)


def _view(layout: Layout, classes: str, default_title: str) -> str:
    root = layout.drawing.root
    paint(root, layout.marks)
    _describe(layout.drawing, default_title)
    root.set("style", f"{root.get('style', '')}max-width:{max(layout.width, layout.least_width):g}px")
    root.set("width", "100%")
    # Material's script takes the class `mermaid` for its own.
    for name in ("class", "height", "data-mermaid-version"):
        root.attrib.pop(name, None)
    for element in root.iter():
        element.attrib.pop("data-ast", None)
    # mermaid2 reparses any page that spells its name, slowly. A browser reads this spelling the same.
    svg = tostring(root, "unicode").replace("mermaid", "merm&#97;id")
    return f'<div class="{classes}" style="min-width:{layout.least_width}px">{svg}</div>'


def _describe(drawing: Drawing, default_title: str) -> None:
    root = drawing.root
    labels = "; ".join(" ".join(" ".join(text.itertext()).split()) for text in root.iter("text"))
    for attribute, tag, text in (("aria-describedby", "desc", labels), ("aria-labelledby", "title", default_title)):
        if attribute not in root.attrib:
            root.insert(0, Element(tag, id=f"{drawing.name}-{tag}"))
            root[0].text = text
            root.set(attribute, root[0].attrib["id"])


def _structure(drawing: Drawing) -> list[str]:
    """A diagram's kind, and its boxes and arrows, without their labels."""
    parts = [element.attrib["data-ast"] for element in drawing.root.iterfind(".//*[@data-ast]")]
    # Elsewhere, as in a pie chart, a part is named by its label.
    named = drawing.kind in ("flowchart", "sequence", "stateDiagram", "class", "er")
    return [drawing.kind, *sorted(part if named else part.partition(":")[0] for part in parts)]
