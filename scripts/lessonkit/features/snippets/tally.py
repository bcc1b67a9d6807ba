"""What became of a site's blocks."""

from dataclasses import dataclass, field

from lessonkit.core.problem import Place
from lessonkit.page.page import Skip


@dataclass
class Tally:
    counts: dict[str, int] = field(default_factory=lambda: {"passed": 0, "failed": 0, "skipped": 0})
    """Each block is under one name. Other names are here only on a site that has a use for them."""
    aids: dict[str, int] = field(default_factory=dict)
    """Of those that ran, how many had each kind of help."""
    skips: list[Skip] = field(default_factory=list)
    baselined: list[tuple[Place, str]] = field(default_factory=list)
    """Each with its entry's state."""
