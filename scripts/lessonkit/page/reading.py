"""Reads a page's file, and finds its front matter."""

import re

from lessonkit.core.files import Workspace
from lessonkit.core.problem import Place
from lessonkit.core.yaml_limits import check_limits

_FRONT_MATTER = re.compile(r"(\s*?^---[ \t]*\n)(?:(.*?)^(?:---|\.\.\.)[ \t]*$)?", re.MULTILINE | re.DOTALL)


def read_markdown(workspace: Workspace, path: str) -> str:
    text = workspace.read(path)
    if (found := front_matter_of(text)) and found[1]:
        check_limits(found[1], Place(path, found[0] + 1))
    return text


def front_matter_of(text: str) -> tuple[int, str | None] | None:
    """The line that opens it, and its YAML, which is None if it is never closed."""
    found = _FRONT_MATTER.match(text)
    return (found[1].count("\n"), found[2]) if found else None
