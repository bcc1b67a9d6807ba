"""A block of Python that a reader sees."""

import posixpath
import re
from dataclasses import dataclass

from lessonkit.core.problem import Place
from lessonkit.page.fences import Fence, Kind
from lessonkit.page.options import Options

REPLIES_FOLDER = "replies"
RECORDING_SUFFIX = ".run.json"
RECORD_AGAIN = "If the run is right, record it with: lessonkit check snippets --update"

_IMPORT = re.compile(r"^[ \t>.]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([\w., \t]+))", re.MULTILINE)


@dataclass
class Snippet:
    page: str
    language: str
    label: str
    """Its name, or its number on the page."""
    kind: Kind
    code: str
    """What the copy button gives."""
    places: list[Place]
    """Where each line of the code is written."""
    options: Options
    marker_at: Place
    output: Fence | None = None
    earlier: "Snippet | None" = None

    @property
    def id(self) -> str:
        return f"{self.page}::{self.label}"

    @property
    def at(self) -> Place:
        return self.places[0]

    @property
    def chain(self) -> list["Snippet"]:
        """The blocks that it continues, then itself."""
        chain = [self]
        while earlier := chain[-1].earlier:
            chain.append(earlier)
        return chain[::-1]

    def place(self, line: int) -> Place:
        return self.places[max(1, min(line, len(self.places))) - 1]


def imports_of(code: str) -> set[str]:
    names = (name for match in _IMPORT.findall(code) for name in "".join(match).split(","))
    return {name.split()[0].partition(".")[0] for name in names if name.strip()}


def replies_folder(page: str) -> str:
    return posixpath.join(posixpath.dirname(page), REPLIES_FOLDER)


def script_names(replies: str) -> tuple[str, ...]:
    return f"{replies}.yml", f"{replies}.yaml"


def recording_name(name: str, language: str) -> str:
    return f"{name}.{language}{RECORDING_SUFFIX}" if language else f"{name}{RECORDING_SUFFIX}"


def is_script(path: str) -> bool:
    return posixpath.basename(posixpath.dirname(path)) == REPLIES_FOLDER and path.lower().endswith(script_names(""))
