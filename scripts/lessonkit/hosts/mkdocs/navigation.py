"""The menu of a site with no `nav:`, made for each page so that it stays small however long the course is."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from lessonkit.hosts.mkdocs.outline import Group, Outline

_MOST_PAGES, _MOST_GROUPS = 31, 9
_Item = TypeVar("_Item")


def shape_of(items: Iterable[StructureItem]) -> list[object]:
    """To tell whether a plugin has arranged the navigation."""
    return [shape_of(item.children) if isinstance(item, Section) else item for item in items]


def navigation_for(
    page: Page, outline: Outline, home: Page | Link, manuals: Iterable[Link], has_tabs: bool
) -> Navigation:
    """The home page lists every lesson, and the menu those nearby."""
    own = outline.group_of.get(page.file.src_uri)
    near = _around(outline.course, own.position if own else 0, len(outline.course) if has_tabs else _MOST_GROUPS)
    sections = [_section(group, page) for group in (*near, *outline.manuals)]
    loose = _around(outline.loose.pages, outline.loose.position_of(page), _MOST_PAGES)
    navigation = Navigation([home, *sections, *loose, *manuals], [])
    navigation.homepage = home  # type: ignore[assignment]
    return navigation


def _section(group: Group, page: Page) -> Section:
    section = Section(group.title, [*_around(group.pages, group.position_of(page), _MOST_PAGES)])
    if page.file.src_uri in group.positions:
        page.parent, section.active = section, True
    return section


def _around(items: Sequence[_Item], position: int, most: int) -> Sequence[_Item]:
    start = max(0, min(position - most // 2, len(items) - most))
    return items[start : start + most]
