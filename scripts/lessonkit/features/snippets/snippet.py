"""A block of Python that a reader sees."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from lessonkit.core.defaults import Defaults
from lessonkit.core.files import Signature
from lessonkit.core.problem import Place
from lessonkit.page.fences import Fence
from lessonkit.page.options import Options
from lessonkit.page.page import Exercise
from lessonkit.page.syntax import Kind
from lessonkit.runtimes.process.awaiting import needs_loop


class Treatment(Enum):
    """What a check does with a snippet."""

    RUN = auto()
    COMPILE = auto()
    SKIP = auto()
    LEAVE_OUT = auto()


class Offer(Enum):
    """Where a reader can run it just as it was tested."""

    PAGE = auto()
    """In the page if a browser can, or else in the download."""
    DOWNLOAD = auto()
    NOTHING = auto()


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
    earlier: "Snippet | None" = field(default=None, repr=False, compare=False)
    exercise: Exercise | None = None
    """The one of which it is the starter or the solution."""
    starter: bool = False
    settings: Defaults = field(default_factory=Defaults)
    """The page's defaults, under what its marker says."""
    preamble: "Snippet | None" = None
    """What runs just before it, unless a block that it continues has already had that."""
    is_preamble: bool = False
    previous: "Snippet | None" = field(default=None, repr=False, compare=False)
    """The block above it on the page, whether it continues that or not."""

    @property
    def id(self) -> str:
        return f"{self.page}::{self.label}"

    @property
    def at(self) -> Place:
        return self.places[0]

    @property
    def treatment(self) -> Treatment:
        if self.options.skip:
            return Treatment.SKIP
        if self.settings.leave_out:
            return Treatment.LEAVE_OUT
        return Treatment.COMPILE if self.settings.compile else Treatment.RUN

    @property
    def awaits(self) -> bool:
        """Whether it may use top-level await, and does."""
        if not self.settings.awaits:
            return False
        return needs_loop(self.code) if self.kind is Kind.PROGRAM else "await " in self.code or "async " in self.code

    @property
    def aids(self) -> list[str]:
        """What it runs with that a reader who copies it wouldn't have."""
        if self.treatment is not Treatment.RUN:
            return []
        preamble = self.settings.preamble and self.settings.preamble.code
        used = {"continued": self.earlier, "with a preamble": preamble, "with top-level await": self.awaits}
        return [name for name, is_used in used.items() if is_used]

    @property
    def offer(self) -> Offer:
        # A download's console can't await.
        if self.treatment is not Treatment.RUN or any(b.kind is Kind.SESSION and b.awaits for b in self.chain):
            return Offer.NOTHING
        return Offer.DOWNLOAD if self.aids else Offer.PAGE

    @property
    def chain(self) -> list["Snippet"]:
        """The blocks that it continues, then itself, each after its preamble."""
        chain: list[Snippet] = []
        block: Snippet | None = self
        while block:
            chain += filter(None, [block, block.preamble])
            block = block.earlier
        return chain[::-1]

    def place(self, line: int) -> Place:
        return self.places[max(1, min(line, len(self.places))) - 1]
