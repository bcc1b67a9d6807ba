"""The site as plain text: each page's Markdown, and an llms.txt for each language."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

LISTING = "llms.txt"


class PlainPage(NamedTuple):
    key: str
    """Laid out as in the docs folder, so that links between pages keep working."""
    title: str
    description: str


def write_markdown(key: str, markdown: str, folder: Path) -> None:
    _write(folder / key, markdown)


def write_listing(pages: Iterable[PlainPage], name: str, summary: str, folder: Path, url: str) -> None:
    """`folder` and `url` are those of one language. With no `url`, links are relative."""
    lines = [f"# {_as_text(name)}", "", f"> {_as_text(summary)}", "", "## Pages", ""]
    for page in pages:
        description = _as_text(page.description)
        lines.append(f"- [{_as_text(page.title)}]({url}{quote(page.key)}){f': {description}' if description else ''}")
    _write(folder / LISTING, "\n".join([*lines, ""]))


def _write(file: Path, text: str) -> None:
    """Where the host names no charset, only a byte order mark tells a browser that plain text is UTF-8."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig"))


def _as_text(text: str) -> str:
    """On one line, with nothing that Markdown would act on. An underscore inside a word is harmless."""
    return re.sub(r"[\\`*\[\]<]|&(?=#?\w+;)|\b_|_\b", r"\\\g<0>", " ".join(text.split()))
