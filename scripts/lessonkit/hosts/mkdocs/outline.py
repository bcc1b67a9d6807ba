"""The course's groups and their order, from its folders and front matter."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from markupsafe import escape
from mkdocs.structure.pages import Page

from lessonkit.core.languages import Languages
from lessonkit.hosts.mkdocs.conversions import LessonPage


@dataclass
class Group:
    """The pages in one folder at the top of the docs."""

    title: str
    position: int = 0
    """Its place in the course. A manual has none."""
    pages: list[LessonPage] = field(default_factory=list)
    positions: dict[str, int] = field(default_factory=dict)

    def add(self, page: LessonPage) -> None:
        self.positions[page.file.src_uri] = len(self.pages)
        self.pages.append(page)

    def position_of(self, page: Page) -> int:
        return self.positions.get(page.file.src_uri, 0)


class Outline:
    def __init__(self, pages: Iterable[LessonPage], languages: Languages, has_own_navigation: bool) -> None:
        self._given, self._languages, self._has_own_navigation = list(pages), languages, has_own_navigation
        # MkDocs's own section for the folder has the name that `nav_translations` gives it.
        self._sections = {page.file.src_uri: [*page.ancestors][-1].title for page in self._given if page.parent}
        self.arrange()

    def arrange(self) -> None:
        """Again whenever a page's title or front matter changes."""
        languages, has_own_navigation = self._languages, self._has_own_navigation
        keyed = sorted(((languages.split(page.file.src_uri)[0], page) for page in self._given), key=_position)
        self.pages = [page for _, page in keyed]
        self.home: LessonPage | None = None
        self.practice = next((page for page in self.pages if page.meta.get("template") == "practice.html"), None)
        self.loose = Group("")
        """The other pages that are in no folder."""
        self.group_of: dict[str, Group] = {}
        groups: dict[str, Group] = {}
        for key, page in keyed:
            folder, _, rest = key.partition("/")
            if is_index(key):
                self.home = page
            elif not rest:
                self.loose.add(page)
            else:
                title = page.meta.get("domain") or (page.title if is_index(rest) else None)
                name = self._sections.get(page.file.src_uri, folder.replace("-", " ").capitalize())
                group = groups.setdefault(folder, Group(escape(title or name)))
                group.add(page)
                self.group_of[page.file.src_uri] = group

        self.manuals = [group for folder, group in groups.items() if languages.only_language(f"{folder}/")]
        self.course = [group for folder, group in groups.items() if not languages.only_language(f"{folder}/")]
        for position, group in enumerate(self.course):
            group.position = position
        self.listed = [
            group
            for group in self.course
            if not has_own_navigation or any("lesson" in page.meta for page in group.pages)
        ]
        """The groups on the home page."""
        if not has_own_navigation:
            for page in self.pages:
                page.parent = page.previous_page = page.next_page = None
            manuals = [group.pages for group in self.manuals]
            for sequence in ([page for group in self.course for page in group.pages], *manuals):
                for before, after in pairwise(sequence):
                    before.next_page, after.previous_page = after, before


def is_index(key: str) -> bool:
    return key.rpartition(".")[0] in ("index", "README")


def _position(keyed: tuple[str, LessonPage]) -> tuple[str, bool, int, str]:
    """By folder; in it, its own index first, then by number, then by name, with 2 before 10."""

    def natural(name: str) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold())

    key, page = keyed
    folder, _, rest = key.partition("/") if "/" in key else ("", "", key)
    number = page.meta.get("lesson", page.meta.get("order"))
    return natural(folder), not is_index(rest), number if isinstance(number, int) else 10**9, natural(rest)
