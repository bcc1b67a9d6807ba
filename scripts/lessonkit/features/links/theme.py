"""Where a link is written when no page's text has it: in the configuration, or in one of the site's templates."""

import re
from contextlib import suppress
from functools import cached_property
from urllib.parse import unquote

from lessonkit.core.course import Course
from lessonkit.core.problem import InputError, Place

_COMMENT = re.compile(r"\s*(?:#|\{#|<!--)")


class ThemeSources:
    def __init__(self, course: Course, mount: str) -> None:
        self._course, self._mount = course, mount
        self._found: dict[str, tuple[Place, str] | None] = {}

    def address(self, target: str) -> str:
        """Without the way to the site's root, which differs from page to page."""
        return re.sub(r"^(?:\.\.?/)+", "", target if target.startswith("//") else target.removeprefix(self._mount))

    def find(self, address: str) -> tuple[Place, str] | None:
        """Its line, and how it is written there."""
        if address not in self._found:
            self._found[address] = self._search(address)
        return self._found[address]

    def _search(self, address: str) -> tuple[Place, str] | None:
        folder, _, rest = address.partition("/")
        names = [address, *[rest] * (folder in self._course.languages.names)]
        for name in filter(None, dict.fromkeys([*names, *map(unquote, names)])):
            whole = re.compile(rf"""(?:^|[\s"'=(\[,}}])(?:\.{{0,2}}/)*{re.escape(name)}(?=$|[\s"'>)\],}}])""")
            for at, line in self._lines:
                if name in line and whole.search(line):
                    return at, name
        return None

    @cached_property
    def _lines(self) -> list[tuple[Place, str]]:
        course, lines = self._course, []
        templates = sorted(course.custom_theme.rglob("*.html")) if course.custom_theme else []
        for path in (course.config.path, *map(course.workspace.name, templates)):
            with suppress(InputError):
                numbered = enumerate(course.workspace.read(path).split("\n"), 1)
                lines += [(Place(path, number), line) for number, line in numbered if not _COMMENT.match(line)]
        return lines
