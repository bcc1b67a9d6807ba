"""One language's build: its files, its pages, and what the templates get to know."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from lessonkit.features.exports.plain_text import PlainPage, write_plain_text
from lessonkit.features.search.index import SearchIndexes
from lessonkit.features.snippets.replies import RECORDING_SUFFIX, REPLIES_FOLDER, script_names
from lessonkit.features.translations.stamps import SUFFIX as STAMPS_SUFFIX
from lessonkit.hosts.mkdocs.conversions import Conversions, Converted, LessonPage
from lessonkit.hosts.mkdocs.internals import alternates
from lessonkit.hosts.mkdocs.outline import Outline
from lessonkit.hosts.mkdocs.settings import Settings, course_of
from lessonkit.pipeline.cache import Cache
from lessonkit.runtimes.browser.support import download_sizes

_BROWSER_STRINGS = ("code.", "quiz.", "practice.", "run.", "steps.", "search.")


# What editors and merge tools leave behind.
_BACKUP = re.compile(r"(?:~|\.(?:bak|backup|old|orig|rej|save|sw[op]|te?mp)\d*|/#[^/]*#)$")


def is_published(file: File, settings: Settings) -> bool:
    """Scripts, recordings, stamps and strings are a build's input."""
    uri = f"/{file.src_uri.lower()}"
    if file.is_documentation_page():
        return True
    if not settings.playground and uri.startswith("/assets/playground/"):
        return False
    is_input = uri.endswith(script_names("")) and (uri.startswith("/strings/") or f"/{REPLIES_FOLDER}/" in uri)
    return not (is_input or _BACKUP.search(uri) or uri.endswith((RECORDING_SUFFIX, STAMPS_SUFFIX)))


class LanguageBuild:
    def __init__(self, config: MkDocsConfig, settings: Settings, caches: dict[str, Cache[Converted]] | None) -> None:
        self.config, self.settings = config, settings
        options = {name: plugin.config for name, plugin in config.plugins.items() if name in ("i18n", "mermaid2")}
        self.course = course_of(config, {**options, "lessonkit": settings})
        self.languages, self.strings = self.course.languages, self.course.strings
        self.language: str = config.theme["language"]
        self.prefix = self.languages.prefix(self.language)
        cache = None if caches is None else caches.setdefault(self.language, Cache())
        self.conversions = Conversions(config, self.course, self.language, cache)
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
                self.pages.append(self.conversions.adopt(Page(None, file, self.config)))

    def index(self, indexes: SearchIndexes) -> None:
        own = (page for page in self.pages if not page.is_fallback)
        entries = ((str(page.title), page.url or "./", page.rendered.digest.searchable) for page in own)
        indexes.start(entries, self.language, Path(self.config.site_dir, self.prefix, "pagefind"))

    def export(self) -> None:
        config = self.config
        pages = (
            PlainPage(
                page.converted.source.key,
                str(page.title),
                str(page.meta.get("description", "")),
                page.rendered.digest.markdown,
            )
            for page in self.pages
        )
        folder, url = (
            Path(config.site_dir, self.prefix),
            config.site_url + quote(self.prefix) if config.site_url else "",
        )
        write_plain_text(pages, config.site_name, config.site_description or config.site_name, folder, url)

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
            "markdown_url": lambda page: quote(self.prefix + languages.split(page.file.src_uri)[0]),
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
            other = alternates(file).get(language)
            if other is None or (only and only != language):
                yield language, self.languages.prefix(language) or "./", False
            else:
                yield language, other.url, self.languages.split(other.src_uri)[1] == language
