"""`[text](official:NAME)`: an address that is written once and follows the reader's language."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown

from lessonkit.core.course import Course
from lessonkit.core.problem import Problem, suggest
from lessonkit.page.internals import AFTER_IDS
from lessonkit.page.page import Page
from lessonkit.page.tracer import register

_SCHEME = "official:"
_LINK = re.compile(rf"(?:(?<=\]\()|(?<=\]: )){_SCHEME}[^\s)]+")
_NOWHERE = "#"


class OfficialLinks(Extension):
    def __init__(self, course: Course, language: str) -> None:
        super().__init__()
        self._addresses: dict[str, str] = {}
        for site in course.official_links:
            spelling = site["languages"].get(language) or next(iter(site["languages"].values()), language)
            base = site["base"].replace("{language}", spelling)
            self._addresses.update({name: base + page for name, page in site["pages"].items()})

    def extendMarkdown(self, md: Markdown) -> None:
        register(md.treeprocessors, self._resolve_all, AFTER_IDS)

    def in_markdown(self, text: str) -> str:
        return _LINK.sub(lambda link: self._resolve(link[0]) or link[0], text) if _SCHEME in text else text

    def unknown(self, page: Page) -> Iterator[Problem]:
        for link in page.links:
            if link.written.startswith(_SCHEME) and link.address == _NOWHERE:
                name = link.written.removeprefix(_SCHEME).partition("#")[0]
                fix = f"{suggest(name, self._addresses)} They are listed under official_links in mkdocs.yml."
                yield Problem(link.places[0], f"unknown official link '{name}'", fix)

    def _resolve_all(self, root: Element) -> None:
        for link in root.iter("a"):
            if (target := link.get("href", "")).startswith(_SCHEME):
                link.set("href", self._resolve(target) or _NOWHERE)

    def _resolve(self, link: str) -> str | None:
        name, mark, fragment = link.removeprefix(_SCHEME).partition("#")
        return self._addresses[name] + mark + fragment if name in self._addresses else None
