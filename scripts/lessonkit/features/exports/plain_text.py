"""The site as plain text: each page's Markdown, and an llms.txt for each language."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote


class PlainPage(NamedTuple):
    key: str
    """Laid out as in the docs folder, so that links between pages keep working."""
    title: str
    description: str
    markdown: str


def write_plain_text(pages: Iterable[PlainPage], name: str, summary: str, folder: Path, url: str) -> None:
    """`folder` and `url` are those of one language. With no `url`, links are relative."""
    lines = [f"# {name}", "", f"> {summary}", "", "## Pages", ""]
    files = {}
    for page in pages:
        files[page.key], description = page.markdown, " ".join(page.description.split())
        lines.append(f"- [{page.title}]({url}{quote(page.key)}){f': {description}' if description else ''}")
    for path, text in (files | {"llms.txt": "\n".join([*lines, ""])}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
