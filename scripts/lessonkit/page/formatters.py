"""What a check shows in place of a custom fence's formatter, which might run the block."""

from collections.abc import Callable, Mapping
from typing import Any

from lessonkit.page.labels import WITHHELD
from lessonkit.page.syntax import means_python

# These packages' formatters only wrap the text.
_HARMLESS = ("pymdownx", "mermaid2")


def is_harmless(formatter: object) -> bool:
    return _package(formatter) in _HARMLESS


def stand_in(
    formatter: object, code: str, syntax: str, options: Mapping[str, Any], highlight: Callable[[str, str], str]
) -> str:
    if _package(formatter) == "markdown_exec" and syntax != "pyodide":
        if syntax == "pycon":
            # It runs the inputs as a program, and drops the rest.
            lines = (line[4:] * line.startswith((">>> ", "... ")) for line in code.split("\n"))
            code, syntax = "\n".join(lines), "python"
        return highlight(code, syntax) if options.get("source") else f"<div hidden>{highlight(code, syntax)}</div>"
    return highlight(code, syntax) if means_python(syntax) else f'<div {WITHHELD}="">{highlight(code, "text")}</div>'


def _package(formatter: object) -> str:
    """Also that of the function inside a `partial`."""
    return str(getattr(getattr(formatter, "func", formatter), "__module__", "")).partition(".")[0]
