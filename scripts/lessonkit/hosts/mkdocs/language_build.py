"""One language's build: its files, its pages, and what the templates get to know."""

import posixpath
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from lessonkit.core.files import Workspace
from lessonkit.core.languages import Languages
from lessonkit.core.strings import Strings
from lessonkit.features.exports.plain_text import markdown_path
from lessonkit.features.snippets.replies import RECORDING_SUFFIX, is_script
from lessonkit.features.translations.stamps import SUFFIX as STAMPS_SUFFIX
from lessonkit.hosts.mkdocs.conversions import Cache, LessonPage, render_ahead
from lessonkit.hosts.mkdocs.outline import Outline
from lessonkit.hosts.mkdocs.settings import Settings
from lessonkit.pipeline.publishing import Renderer
from lessonkit.runtimes.browser.support import download_sizes

_BROWSER_STRINGS = ("code.", "quiz.", "practice.", "run.", "steps.", "search.")


def is_published(file: File, settings: Settings) -> bool:
    """Scripts, recordings, stamps and strings are a build's input."""
    uri = file.src_uri
    if not settings.playground and uri.startswith("assets/playground"):
        return False
    is_strings = posixpath.dirname(uri) == "strings" and uri.endswith(".yml")
    return not (is_script(uri) or is_strings or uri.endswith((RECORDING_SUFFIX, STAMPS_SUFFIX)))


class LanguageBuild:
    def __init__(self, config: MkDocsConfig, settings: Settings, caches: dict[str, Cache]) -> None:
        self.config, self.settings = config, settings
        i18n = config.plugins.get("i18n")
        self.languages = Languages.of(i18n.config if i18n else None, settings.single_language)
        self.language: str = config.theme["language"]
        self.prefix = self.languages.prefix(self.language)
        self.strings = Strings(config, Workspace(Path(config.config_file_path).absolute().parent))
        self._renderer = Renderer(config, settings, self.languages, self.strings, self.language)
        self._cache = caches.setdefault(self.language, Cache())
        self._manuals: list[File] = []
        self.pages: list[LessonPage] = []

    def make_pages(self, files: Files) -> None:
        """A single-language page is built in its own language alone. Links from the others lead there."""
        for file in files.documentation_pages():
            key = self.languages.split(file.src_uri)[0]
            only = self.languages.only_language(key)
            if only and key.partition("/")[2] in ("index.md", "README.md"):
                self._manuals.append(file)
            if only in self.languages.names and only != self.language:
                file.url = self.languages.prefix(only) + file.url.removeprefix(self.prefix)
                file.inclusion = InclusionLevel.EXCLUDED
            elif file.page is None:
                self.pages.append(LessonPage(file, self._renderer, self._cache))

    def render_ahead(self, files: Files) -> None:
        render_ahead(self.pages, files, self._renderer, self._cache)

    def template_globals(self) -> dict[str, Any]:
        languages = self.languages
        return {
            "strings": self.strings.of(self.language),
            "strings_of": self.strings.of,
            "browser_strings": self._browser_strings,
            "language": self.language,
            "languages": languages,
            "prefix": self.prefix,
            "outline": Outline(self.pages, languages),
            "manuals": [(file.url, languages.split(file.src_uri)[1]) for file in self._manuals],
            "versions_of": self._versions,
            "markdown_url": lambda page: quote(markdown_path(page, languages, self.language)),
            "settings": self.settings,
            "download_sizes": download_sizes,
        }

    def _browser_strings(self, language: str) -> dict[str, str]:
        """Controls in a page are in its text's language, and search is in the reader's."""
        own, ours = self.strings.of(language), self.strings.of(self.language)
        return {
            key: ours[key] if key.startswith("search.") else own[key] for key in own if key.startswith(_BROWSER_STRINGS)
        }

    def _versions(self, file: File) -> Iterable[tuple[str, str, bool]]:
        """For each language: where its reader goes, and whether that is this page, written in it."""
        only = self.languages.only_language(self.languages.split(file.src_uri)[0])
        for language in self.languages.names:
            other = getattr(file, "alternates", {}).get(language)
            if other is None or (only and only != language):
                yield language, self.languages.prefix(language) or "./", False
            else:
                yield language, other.url, self.languages.split(other.src_uri)[1] == language
