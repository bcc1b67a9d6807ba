"""One language's build: its files, its pages, and what the templates get to know."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from html import unescape
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import copy_file, write_file

from lessonkit.features.exports.plain_text import LISTING, PlainPage, write_listing, write_markdown
from lessonkit.features.snippets.replies import RECORDING_SUFFIX, REPLIES_FOLDER, script_names
from lessonkit.features.translations.stamps import SUFFIX as STAMPS_SUFFIX
from lessonkit.hosts.mkdocs import internals, material
from lessonkit.hosts.mkdocs.browser_data import course_data, first_strings, write_data
from lessonkit.hosts.mkdocs.conversions import Conversions, LessonPage
from lessonkit.hosts.mkdocs.navigation import navigation_for
from lessonkit.hosts.mkdocs.outline import Outline, is_index
from lessonkit.hosts.mkdocs.settings import Settings, course_of
from lessonkit.page.page import Page as ConvertedPage
from lessonkit.runtimes.browser.support import download_sizes

# What editors and merge tools leave behind.
_BACKUP = re.compile(r"(?:~|\.(?:bak|backup|old|orig|rej|save|sw[op]|te?mp)\d*|/#[^/]*#)$")


def is_backup(path: str) -> bool:
    return bool(_BACKUP.search(path.lower()))


def is_published(file: File, settings: Settings) -> bool:
    """Scripts, recordings, stamps and strings are a build's input."""
    uri = f"/{file.src_uri.lower()}"
    if file.is_documentation_page():
        return True
    if not settings.playground and uri.startswith("/assets/playground/"):
        # The practice page exports and imports drafts with the rest of a reader's progress.
        return uri == "/assets/playground/drafts.js"
    is_input = uri.endswith(script_names("")) and (uri.startswith("/strings/") or f"/{REPLIES_FOLDER}/" in uri)
    return not (is_input or is_backup(uri) or uri.endswith((RECORDING_SUFFIX, STAMPS_SUFFIX)))


def sharing_ids(pages: list[LessonPage]) -> list[ConvertedPage]:
    """Only those in which an id of a question or an exercise may be repeated, so that the rest need no loading."""
    ids = [[*(each.id for each in page.rendered.digest.questions), *page.rendered.digest.exercises] for page in pages]
    counts = Counter(chain.from_iterable(ids))
    return [page.converted for page, own in zip(pages, ids, strict=True) if any(counts[each] > 1 for each in own)]


class Built(NamedTuple):
    """What the whole site needs to know of one language."""

    addresses: list[tuple[str, list[tuple[str, str, bool]]]]
    """Of each page that is written in it, with that page's versions."""
    has_live_diagram: bool
    has_runnable: bool


class LanguageBuild:
    def __init__(self, config: MkDocsConfig, settings: Settings) -> None:
        self.config, self.settings = config, settings
        options = {name: plugin.config for name, plugin in config.plugins.items() if name in ("i18n", "mermaid2")}
        self.course = course_of(config, {**options, "lessonkit": settings})
        self.languages, self.strings = self.course.languages, self.course.strings
        self.language: str = config.theme["language"]
        self.prefix = self.languages.prefix(self.language)
        self.conversions = Conversions(config, self.course, self.language)
        self._manuals: list[File] = []
        self.static_paths: set[str] = set()
        self.pages: list[LessonPage] = []
        self.listed_only: dict[str, Page] = {}
        """Those that are in this language's menu and built in another, by their file."""
        self._given_titles: dict[str, str] = {}
        self.search_folder = Path(config.site_dir, self.prefix, "pagefind")
        self.has_search = settings.search and not material.has_own_search(config)
        self.has_own_navigation = False
        self._has_our_palette = material.use_our_palette(config, self.strings.of(self.language))

    def place_files(self, files: Files, written: set[str]) -> None:
        """`written` are the paths that the default language's build fills, perhaps at this very moment."""
        for file in (file for file in files if file.inclusion.is_included() and not file.is_documentation_page()):
            self.static_paths.add(file.dest_uri)
            if file.dest_uri in written:
                internals.never_copy(file)
        self._place_manuals(files)

    def _place_manuals(self, files: Files) -> None:
        """A single-language page is built in its own language alone. Links from the others lead there."""
        for file in files.documentation_pages():
            key = self.languages.split(file.src_uri)[0]
            only = self.languages.only_language(key)
            if only in self.languages.names and only != self.language:
                if is_index(key.partition("/")[2]):
                    self._manuals.append(file)
                file.url = self.languages.prefix(only) + file.url.removeprefix(self.prefix)
                file.inclusion = InclusionLevel.EXCLUDED

    def adopt_pages(self, files: Files) -> None:
        """Those of another class are a plugin's, such as a blog's posts."""
        for file in files.documentation_pages(inclusion=InclusionLevel.all):
            if type(file.page) is not Page:
                continue
            if not file.inclusion.is_excluded():
                self.pages.append(self.conversions.adopt(file.page))
            elif self.has_own_navigation and self.languages.only_language(self.languages.split(file.src_uri)[0]):
                # It is built in another language, and this one's menu needs its title.
                file.page.read_source(self.config)
                self.listed_only[os.path.abspath(str(file.abs_src_path))] = file.page
        self.conversions.begin(files)

    def check_icons(self, pages: Iterable[LessonPage], environment: Environment) -> None:
        for page in pages:
            if problem := material.missing_icon(page, environment, self.course):
                page.rendered.problems.append(problem)
                del page.meta["icon"]

    def prepare_for_templates(self) -> None:
        for page in self.pages:
            self.escape_title(page)
        self.outline = Outline(self.pages, self.languages, self.has_own_navigation)

    def escape_title(self, page: Page) -> None:
        """Material prints titles as they are, and ours are text."""
        if "title" in vars(page):
            self._given_titles[page.file.src_uri] = vars(page)["title"]
        page.title = escape(page.title)
        if "title" in page.meta:
            page.meta["title"] = escape(page.meta["title"])

    def forget_title(self, page: Page) -> None:
        """Before a page is read again. Only a title from `nav:` stays."""
        del page.title
        if page.file.src_uri in self._given_titles:
            page.title = self._given_titles[page.file.src_uri]

    def navigation(self, page: Page, given: Navigation) -> Navigation:
        if self.has_own_navigation:
            return given
        strings, languages = self.strings.of(self.language), self.languages
        manuals = (
            Link(escape(f"{strings['nav.manual']} ({languages.names[languages.split(file.src_uri)[1]]})"), file.url)
            for file in self._manuals
        )
        home: Page | Link | None = self.outline.home
        # The site's name is already at the top of the menu.
        if not home or home.title == escape(self.config.site_name):
            home = Link(escape(strings["nav.home"]), self.prefix or "./")
        return navigation_for(page, self.outline, home, manuals, "navigation.tabs" in self.config.theme["features"])

    def point_language_menu(self, page: Page) -> None:
        """static-i18n would point it at pages that aren't built, and from a home page at the host's root."""
        addresses = {language: address for language, address, _ in self.versions(page.file)}
        for option in internals.language_menu(self.config):
            option["link"] = addresses.get(option["lang"], option["link"])

    def searchable(self) -> list[tuple[str, str, str]]:
        own = (page for page in self.pages if not page.is_fallback)
        return [(unescape(str(page.title)), page.url or "./", page.rendered.digest.searchable) for page in own]

    def summary(self) -> Built:
        return Built(
            [(page.url, [*self.versions(page.file)]) for page in self.pages if not page.is_fallback],
            any(page.rendered.has_live_diagram for page in self.pages),
            any(page.rendered.has_runnable for page in self.pages),
        )

    def export(self) -> None:
        site = Path(self.config.site_dir)
        for language in {self.language, *(page.rendered.language for page in self.pages)}:
            write_data(self.strings.of(language), str(site), f"strings/{language}")
        self.export_lists(site)
        for page in self.pages:
            self.export_page(page, site)

    def export_lists(self, site: Path) -> None:
        config = self.config
        pages = (
            PlainPage(page.source.key, unescape(str(page.title)), str(page.meta.get("description", "")))
            for page in self.pages
        )
        url = config.site_url + quote(self.prefix) if config.site_url else ""
        if self.prefix + LISTING not in self.static_paths:
            summary = config.site_description or config.site_name
            write_listing(pages, config.site_name, summary, site / self.prefix, url)
        write_data(course_data(self.outline.pages), str(site), f"course/{self.language}")

    def export_page(self, page: LessonPage, site: Path) -> None:
        write_markdown(page.source.key, page.rendered.digest.markdown, site / self.prefix)
        beside = (site / page.file.dest_uri).parent
        if download := page.rendered.download:
            write_file(download.content(), str(beside / download.file_name))
        for path, file in page.rendered.files.items():
            copy_file(str(file), str(beside / path))

    def attachments(self, page: LessonPage) -> set[Path]:
        """What `export_page` puts beside the page, from the site's folder."""
        names = [*page.rendered.files, *([page.rendered.download.file_name] if page.rendered.download else [])]
        return {Path(page.file.dest_uri).parent / name for name in names}

    def template_globals(self) -> dict[str, Any]:
        languages = self.languages
        return {
            "strings": self.strings.of(self.language),
            "strings_of": self.strings.of,
            "browser_strings": lambda language: first_strings(
                self.strings.of(language), self.strings.of(self.language)
            ),
            "language": self.language,
            "languages": languages,
            "prefix": self.prefix,
            "outline": self.outline,
            "versions_of": self.versions,
            "markdown_url": lambda page: quote(self.prefix + languages.split(page.file.src_uri)[0]),
            "has_search": self.has_search,
            "has_our_palette": self._has_our_palette,
            "download_sizes": download_sizes,
        }

    def versions(self, file: File) -> Iterable[tuple[str, str, bool]]:
        """For each language: where its reader goes, and whether that is this page, written in it."""
        only = self.languages.only_language(self.languages.split(file.src_uri)[0])
        for language in self.languages.names:
            other = internals.alternates(file).get(language)
            if other is None or (only and only != language):
                yield language, self.languages.prefix(language) or "./", False
            else:
                yield language, other.url, self.languages.split(other.src_uri)[1] == language
