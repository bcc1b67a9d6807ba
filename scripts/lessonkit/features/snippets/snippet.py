"""A block of Python that a reader sees."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lessonkit.core.files import Signature
from lessonkit.core.problem import Place
from lessonkit.page.fences import Fence
from lessonkit.page.options import Options
from lessonkit.page.page import Exercise
from lessonkit.page.syntax import Kind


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
    inputs: Mapping[str, Signature] = field(default_factory=dict)
    """The files that its page was made from."""
    output: Fence | None = None
    earlier: "Snippet | None" = None
    exercise: Exercise | None = None
    """The one of which it is the starter or the solution."""
    starter: bool = False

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
