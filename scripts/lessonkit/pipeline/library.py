"""A course's pages, each converted once however many checks read it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

from lessonkit.core.course import Course, Source
from lessonkit.page.page import Page
from lessonkit.pipeline.reading import Detail

if TYPE_CHECKING:
    from lessonkit.features.links.offline import BuiltSite


class Host(Protocol):
    """The tool that builds the site."""

    course: Course

    def read(self, sources: Sequence[Source], detail: Detail) -> list[Page]: ...

    def build(self, only: Collection[str] | None) -> AbstractContextManager[BuiltSite]:
        """Into a temporary folder. `only` names pages by their path inside the docs folder."""


class Library:
    def __init__(self, host: Host, detail: Detail) -> None:
        self._host, self._detail = host, detail
        self._pages: dict[Source, Page] = {}

    def add(self, pages: Iterable[Page]) -> None:
        for page in pages:
            self._pages.setdefault(page.source, page)

    def read(self, sources: Iterable[Source]) -> dict[Source, Page]:
        wanted = dict.fromkeys(sources)
        self.add(self._host.read([source for source in wanted if source not in self._pages], self._detail))
        return {source: self._pages[source] for source in wanted}
