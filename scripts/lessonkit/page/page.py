"""A page as a reader gets it, with each part at its source line. It is plain data, and all that features read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from lessonkit.core.course import Source
from lessonkit.core.files import Signature
from lessonkit.core.problem import Place, Problem
from lessonkit.page.fences import Fence
from lessonkit.page.syntax import Kind


@dataclass
class Output:
    fence: Fence
    part: int
    adjacent: bool
    """False if text stands between it and its code."""


@dataclass
class Block:
    code: str
    """What the copy button gives."""
    places: list[Place]
    """Where each line of the code is written."""
    kind: Kind | None
    """None for all but the Python that a reader sees."""
    fence: Fence | None
    """Raw HTML and indented code have neither a fence nor a part."""
    part: int | None
    output: Output | None = None
    starter: bool = False
    """Whether it is where an exercise starts, and so is meant to fall short."""
    skip: str = ""
    """The reason, if another tool's mark leaves it out."""
    continues: bool = False
    """Whether another tool's mark makes it continue the last block that runs."""


@dataclass
class Skip:
    """Something that a reader sees and no check compares."""

    at: Place
    reason: str


@dataclass
class Diagram:
    fence: Fence
    part: int
    structure: list[str] | Problem = field(default_factory=list)
    """Once it is drawn: its kind, boxes and arrows, without their labels."""


@dataclass
class Option:
    at: Place
    right: bool
    text: list[str]
    why: list[str] = field(default_factory=list)
    id: str = ""
    """A hash of its wording."""


@dataclass
class Question:
    at: Place
    id: str
    objective: int
    section: str
    stem: list[str]
    options: list[Option]
    shared_ids: list[str] | None = None
    """Once a translation is published: the ids of the original's options, where its own stand for them."""
    stale: bool = False
    """Once a translation is published: whether its original has changed, so that its key can't be trusted."""

    @property
    def option_ids(self) -> list[str]:
        """What a reader's picks are kept by."""
        return self.shared_ids or [option.id for option in self.options]

    @property
    def wording(self) -> list[str]:
        """A translation's own ids, which tell when it alone has reworded an option."""
        return [option.id for option in self.options] if self.shared_ids else []

    @property
    def attributes(self) -> str:
        """Those of its HTML that a script grades by."""
        wording = f' data-wording="{" ".join(self.wording)}"' * bool(self.wording)
        return f'data-id="{self.id}" data-key="{self.key}" data-options="{" ".join(self.option_ids)}"{wording}'

    @property
    def key(self) -> str:
        """The answer key: 1 for each right option, in the order written."""
        return "".join(str(int(option.right)) for option in self.options)


@dataclass
class Check:
    at: Place
    goal: list[str]
    expression: str = ""
    advice: list[str] = field(default_factory=list)


@dataclass
class Exercise:
    at: Place
    id: str
    checks: list[Check]
    hints: int
    starter: int
    """The number of its fence, like the solution."""
    solution: int


@dataclass
class Link:
    tag: str
    written: str
    address: str
    places: list[Place]


@dataclass
class Tab:
    at: Place | None
    empty: bool


@dataclass
class Section:
    """A heading and all up to the next one. A page's first section is what comes before any."""

    at: Place
    id: str = ""
    level: int = 0
    part: int = 0
    blocks: list[Block] = field(default_factory=list)
    diagrams: list[Diagram] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    exercises: list[Exercise] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    tab_sets: list[list[Tab]] = field(default_factory=list)


@dataclass
class Page:
    source: Source
    parts: list[str] = field(default_factory=list)
    """Its HTML. Each heading and fence is a part of its own, which a feature can replace."""
    sections: list[Section] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    objectives: list[str] = field(default_factory=list)
    markdown: str = ""
    """With its includes in place, and no markers."""
    inputs: dict[str, Signature] = field(default_factory=dict)
    """Every file that it was made from, or that was looked for."""
    failures: list[Problem] = field(default_factory=list)
    """Why it can't be read at all."""
    problems: list[Problem] = field(default_factory=list)
    """Mistakes in its front matter, questions, exercises and diagrams."""
    broken_blocks: list[Problem] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)
    """What looks like Python or its output, and is marked as neither."""
    broken_includes: list[Problem] = field(default_factory=list)
    broken_links: list[Problem] = field(default_factory=list)

    @property
    def html(self) -> str:
        return "".join(self.parts)

    @property
    def blocks(self) -> list[Block]:
        return [block for section in self.sections for block in section.blocks]

    @property
    def diagrams(self) -> list[Diagram]:
        return [diagram for section in self.sections for diagram in section.diagrams]

    @property
    def questions(self) -> list[Question]:
        return [question for section in self.sections for question in section.questions]

    @property
    def exercises(self) -> list[Exercise]:
        return [exercise for section in self.sections for exercise in section.exercises]

    @property
    def links(self) -> list[Link]:
        return [link for section in self.sections for link in section.links]


ReadPages = Callable[[Iterable[Source]], dict[Source, Page]]
