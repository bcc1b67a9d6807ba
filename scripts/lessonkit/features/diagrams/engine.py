"""The official Mermaid, run by QuickJS."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from lessonkit.core.vendored import MERMAID

MAX_SECONDS = 20

# `now` is fixed so that two builds of a Gantt chart are the same.
_BRIDGE = """
var outcome;
function draw(request) {
  const { text, ...options } = JSON.parse(request);
  mermaid.render(options.id, text, { ...options, now: 0 }).then(
    ({ svg }) => { outcome = JSON.stringify({ svg }); },
    (error) => { outcome = JSON.stringify({ error: error.shortMessage ?? error.message, line: error.line }); },
  );
}
"""


class DiagramError(Exception):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Drawing:
    name: str
    """The id of its root, and the start of every other id in it."""
    root: Element

    @property
    def kind(self) -> str:
        return self.root.get("aria-roledescription", "")


@cache
def _context() -> Any:
    import quickjs

    context = quickjs.Context()
    context.eval(MERMAID.read_text("utf-8"))
    context.eval(_BRIDGE)
    context.set_time_limit(MAX_SECONDS)
    return context


def draw(text: str, name: str, config: Mapping[str, Any], available_width: int | None = None) -> Drawing:
    request = {"text": text, "id": name, "config": config}
    context = _context()
    context.set("outcome", json.dumps({"error": f"it takes over {MAX_SECONDS} s to draw"}))
    context.get("draw")(json.dumps(request | ({"availableWidth": available_width} if available_width else {})))
    while context.execute_pending_job():
        pass
    outcome = json.loads(context.get("outcome"))
    if "error" in outcome:
        raise DiagramError(outcome["error"], outcome.get("line") or 1)
    # In HTML, an SVG needs no namespaces.
    svg = outcome["svg"].replace(' xmlns="http://www.w3.org/2000/svg"', "").replace(' xlink:href="', ' href="')
    return Drawing(name, fromstring(svg))
