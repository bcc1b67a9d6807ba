"""A site's languages, and which one a file is written in."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

LOCALE = re.compile(r"[a-z]{2}(-[A-Za-z]{4})?(-[A-Z]{2})?|[a-z]{2}_[A-Z]{2}")
"""What static-i18n takes for a language."""


@dataclass(frozen=True)
class Languages:
    names: dict[str, str] = field(default_factory=dict)
    """The languages that are built, by locale. Empty on a site without static-i18n."""
    default: str = ""
    in_folders: bool = False
    single: dict[str, str] = field(default_factory=dict)
    """Folders that are written in one language and never translated."""

    @classmethod
    def of(cls, i18n: Mapping[str, Any] | None, single: Mapping[str, str]) -> Self:
        """Read the options of the static-i18n plugin."""
        if not i18n:
            return cls()
        built = [entry for entry in i18n["languages"] if entry.get("build", True) and entry["locale"] != "null"]
        return cls(
            {entry["locale"]: entry["name"] for entry in built},
            next(entry["locale"] for entry in built if entry.get("default")),
            i18n.get("docs_structure") == "folder",
            {folder.strip("/") + "/": language for folder, language in single.items()},
        )

    def split(self, uri: str) -> tuple[str, str]:
        """The name that a page's translations share, and the language of this one."""
        key, language = uri, self.default
        if self.names and self.in_folders:
            folder, _, rest = uri.partition("/")
            if rest and LOCALE.fullmatch(folder):
                key, language = rest, folder
        elif self.names:
            stem, extension = posixpath.splitext(uri)
            base, suffix = posixpath.splitext(stem)
            if LOCALE.fullmatch(suffix[1:]):
                key, language = base + extension, suffix[1:]
        return key, self.only_language(key) or language

    def publishes(self, uri: str) -> bool:
        """static-i18n passes over a file that is named for a language which the site doesn't build."""
        return not self.names or replace(self, single={}).split(uri)[1] in self.names

    def only_language(self, key: str) -> str | None:
        return next((language for folder, language in self.single.items() if key.startswith(folder)), None)

    def uri(self, key: str, language: str) -> str:
        """Where the page `key` is written in a language."""
        if not self.names:
            return key
        stem, extension = posixpath.splitext(key)
        return f"{language}/{key}" if self.in_folders else f"{stem}.{language}{extension}"

    def prefix(self, language: str) -> str:
        """The start of every address in a language."""
        return f"{language}/" if self.names and language != self.default else ""
