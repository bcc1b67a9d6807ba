"""A course as every part sees it, whichever tool builds it: its files, languages and settings."""

import posixpath
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lessonkit.core.defaults import SiteDefaults
from lessonkit.core.files import Workspace, folded
from lessonkit.core.languages import Languages
from lessonkit.core.problem import Place, Problem, UsageError, suggest

if TYPE_CHECKING:
    from lessonkit.core.strings import Strings

SplitMeta = Callable[[str], tuple[str, dict[str, Any]]]
"""The host's way to part a page's body from its front matter."""


class Source(NamedTuple):
    """One Markdown file that a reader can see."""

    path: str
    uri: str
    """Its path inside the docs folder."""
    key: str
    """The name that it shares with its translations."""
    language: str


@dataclass
class Course:
    workspace: Workspace
    config: Place
    docs: str
    split_meta: SplitMeta
    languages: Languages = field(default_factory=Languages)
    uses_lessonkit: bool = True
    """False on a site that is only checked, and built without the plugin."""
    playground: bool = True
    defaults: SiteDefaults = field(default_factory=SiteDefaults)
    translatable: Sequence[str] = ()
    """The functions and keywords whose strings are human language."""
    official_links: Sequence[Mapping[str, Any]] = ()
    mermaid: Mapping[str, Any] = field(default_factory=dict)
    include_options: Callable[[Source], Mapping[str, Any] | None] = lambda source: None
    """Those of pymdownx.snippets for a page, if the site uses it."""
    custom_theme: Path | None = None
    gaps: list[Problem] = field(default_factory=list)
    """What the site lists, isn't installed, and could hide blocks."""
    files: dict[str, bool] = field(default_factory=dict)
    """Each file in the docs folder, by path, and whether the site includes it."""
    sources: list[Source] = field(default_factory=list)

    @cached_property
    def strings(self) -> "Strings":
        from lessonkit.core.strings import Strings

        return Strings(Workspace(self.workspace.root), self.custom_theme)

    def source(self, uri: str) -> Source:
        return Source(posixpath.normpath(f"{self.docs}/{uri}"), uri, *self.languages.split(uri))

    def select(self, names: Iterable[str]) -> list[Source]:
        """The pages with these paths, or in these folders. With no names, every page."""
        chosen: dict[Source, None] = {}
        for name in names:
            starts = (Path.cwd(), self.workspace.root, self.workspace.root / self.docs)
            paths = {folded(self.workspace.name(start / name.replace("\\", "/"))) for start in starts}
            folders = tuple(f"{path}/" for path in paths)
            matches = [
                source
                for source in self.sources
                if folded(source.path) in paths
                or folded(f"{self.docs}/{source.key}") in paths
                or folded(source.path).startswith(folders)
            ]
            if not matches:
                raise UsageError(f"No page at '{name}'. {suggest(name, (s.path for s in self.sources))}")
            chosen.update(dict.fromkeys(matches))
        return list(chosen) or self.sources
