"""The files that a block names in `files=`, as the site publishes them for its links and its Run button."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Problem
from lessonkit.features.snippets.running import files_of
from lessonkit.features.snippets.snippet import Snippet

# A host may hide, unpack, run or add to such a file, and a browser would take some for one of the site's pages.
_NOT_SERVED_AS_IT_IS = re.compile(r"^[._]|\.(?:[sx]?html?|xml|svgz?|gz|tgz|br|zst|php|cgi)$", re.IGNORECASE)


class Attachment(NamedTuple):
    name: str
    """Its path in the folder where the block runs."""
    file: Path
    size: int
    digest: str

    @property
    def path(self) -> str:
        """From its page. The content decides it, so two files never collide and no cache has an old one."""
        last = PurePosixPath(self.name).name
        return f"file-{self.digest}/{'data.bin' if _NOT_SERVED_AS_IT_IS.search(last) else last}"

    def for_browser(self) -> dict[str, Any]:
        return {"name": self.name, "address": quote(self.path), "size": self.size}


def attachments_of(snippet: Snippet, workspace: Workspace) -> list[Attachment]:
    attachments = []
    for name, path in files_of(snippet, workspace).items():
        workspace.consult(file := Path(path))
        try:
            with file.open("rb") as content:
                attachments.append(
                    Attachment(name, file, file.stat().st_size, hashlib.file_digest(content, "sha256").hexdigest()[:16])
                )
        except OSError as error:
            problem = Problem(snippet.marker_at, f"'{name}' can't be read: {error.strerror}", "Check its access.")
            raise InputError(problem) from None
    return attachments


def links_html(attachments: Iterable[Attachment], strings: Mapping[str, str]) -> str:
    links = ", ".join(
        f'<a href="{quote(each.path)}" download="{escape(PurePosixPath(each.name).name)}">{escape(each.name)}</a>'
        for each in attachments
    )
    return links and f'<p class="snippet-note snippet-files">{escape(strings["code.files"])} {links}</p>'
