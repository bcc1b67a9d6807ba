"""The course's navigation, from its folders and front matter."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from lessonkit.core.languages import Languages
from lessonkit.hosts.mkdocs.conversions import LessonPage

_NEIGHBOURS = 15


@dataclass
class Group:
    """The pages in one folder at the top of the docs."""

    title: str
    pages: list[LessonPage] = field(default_factory=list)
    _positions: dict[str, int] = field(default_factory=dict)

    def add(self, page: LessonPage) -> None:
        self._positions[page.file.src_uri] = len(self.pages)
        self.pages.append(page)

    def around(self, page: LessonPage) -> list[LessonPage]:
        """The pages to list in this page's menu. The home page lists them all."""
        position = self._positions.get(page.file.src_uri, 0)
        return self.pages[max(0, position - _NEIGHBOURS) : position + _NEIGHBOURS + 1]


class Outline:
    def __init__(self, pages: Iterable[LessonPage], languages: Languages) -> None:
        keyed = sorted(((languages.split(page.file.src_uri)[0], page) for page in pages), key=_position)
        self.pages = [page for _, page in keyed]
        self.home: LessonPage | None = None
        self.loose = Group("")
        """The other pages that are in no folder."""
        self.group_of: dict[str, Group] = {}
        groups: dict[str, Group] = {}
        for key, page in keyed:
            page.previous_page = page.next_page = None
            folder, _, rest = key.partition("/")
            if _is_index(key):
                self.home = page
            elif not rest:
                self.loose.add(page)
            else:
                title = page.title if _is_index(rest) else page.meta.get("domain")
                group = groups.setdefault(folder, Group(str(title or folder.replace("-", " ").capitalize())))
                group.add(page)
                self.group_of[page.file.src_uri] = group

        self.course = [group for folder, group in groups.items() if not languages.only_language(f"{folder}/")]
        manuals = [group.pages for folder, group in groups.items() if languages.only_language(f"{folder}/")]
        for sequence in ([page for group in self.course for page in group.pages], *manuals):
            for before, after in pairwise(sequence):
                before.next_page, after.previous_page = after, before


def _is_index(key: str) -> bool:
    return key.rpartition(".")[0] in ("index", "README")


def _position(keyed: tuple[str, LessonPage]) -> tuple[str, bool, int, str]:
    """By folder; in it, its own index first, then by number, then by name, with 2 before 10."""

    def natural(name: str) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold())

    key, page = keyed
    folder, _, rest = key.partition("/") if "/" in key else ("", "", key)
    number = page.meta.get("lesson", page.meta.get("order"))
    return natural(folder), not _is_index(rest), number if isinstance(number, int) else 10**9, natural(rest)
