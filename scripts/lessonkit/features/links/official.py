"""`[text](official:NAME)`: an address that is written once and follows the reader's language."""

import re

from lessonkit.core.problem import InputError, Problem, suggest
from lessonkit.hosts.mkdocs.settings import Settings
from lessonkit.page.trace import Trace

SCHEME = "official:"
LINK = re.compile(rf"(?:(?<=\]\()|(?<=\]: )){SCHEME}[^\s)]+")


class OfficialLinks:
    def __init__(self, settings: Settings, language: str) -> None:
        self._addresses = {}
        for site in settings.official_links:
            spelling = site.languages.get(language) or next(iter(site.languages.values()), language)
            base = site.base.replace("{language}", spelling)
            self._addresses.update({name: base + page for name, page in site.pages.items()})

    def resolve(self, link: str, trace: Trace) -> str:
        name, mark, fragment = link.removeprefix(SCHEME).partition("#")
        if name not in self._addresses:
            fix = f"{suggest(name, self._addresses)} They are listed under official_links in mkdocs.yml."
            raise InputError(Problem(trace.mention(link), f"unknown official link '{name}'", fix))
        return self._addresses[name] + mark + fragment
