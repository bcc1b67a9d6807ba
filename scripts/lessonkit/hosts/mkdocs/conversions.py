"""The conversion inside a build: once for each page, on every core, and under `mkdocs serve` only after a change."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple, cast

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import pages
from mkdocs.structure.files import Files
from mkdocs.utils import get_markdown_title, get_relative_url

from lessonkit.core.course import Course, Source
from lessonkit.core.parallel import map_in_order
from lessonkit.features.translations.notices import Original
from lessonkit.hosts.mkdocs import internals
from lessonkit.hosts.mkdocs.rendering import Rendering, extension_packages, generated_text, read_source
from lessonkit.page.page import Page
from lessonkit.pipeline.cache import Cache
from lessonkit.pipeline.publishing import Published, publish
from lessonkit.pipeline.reading import Detail, Reader

# These packages' extensions depend on nothing but the page and its includes. Others might on anything.
_PURE_PACKAGES = {"markdown", "pymdownx", "material"}
FIRST = 1000
"""The priority at which to finish, in `on_env`: before any plugin looks at the pages."""


class Converted(NamedTuple):
    page: Page
    published: Published | None
    """None on a site that is only checked."""
    rendering: Rendering


class LessonPage(pages.Page):
    converted: Page
    rendered: Published
    conversions: "Conversions"

    @property
    def is_fallback(self) -> bool:
        """Whether this is the original, shown in place of a missing translation."""
        return self.rendered.language != self.conversions.language

    def read_source(self, config: MkDocsConfig) -> None:
        read_source(self, config, self.conversions.course)

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.conversions.render(self, files)


class Conversions:
    """Those of one language. MkDocs asks for each page after its hooks and plugins have edited the Markdown."""

    def __init__(self, config: MkDocsConfig, course: Course, language: str, cache: Cache[Converted] | None) -> None:
        self.config, self.course, self.language = config, course, language
        self.originals: dict[Source, Page] = {}
        """The default language's pages, which are built first."""
        self._reader = Reader(course, Detail.PUBLISHED, language)
        pure = extension_packages(config) <= _PURE_PACKAGES
        self._cache = cache if pure else None
        # A page's HTML can wait for the others, unless a plugin wants it at once.
        self._can_wait = pure and not config.plugins.events["page_content"]
        self._waiting: list[tuple[LessonPage, str]] = []

    def adopt(self, page: Any) -> LessonPage:
        """MkDocs makes the pages that are in its navigation itself, with no way to choose their class."""
        page.__class__, page.conversions = LessonPage, self
        return cast(LessonPage, page)

    def begin(self, files: Files) -> None:
        if self._cache:
            self._cache.begin(self._conditions(files))

    def render(self, page: LessonPage, files: Files) -> None:
        markdown = page.markdown or ""
        if converted := self._cache and self._cache.get(page.file.src_uri, markdown):
            _apply(converted, page, files)
        elif self._can_wait and internals.current_page(self.config) is page:
            self._waiting.append((page, markdown))
            page.content = ""
            internals.set_rendered_title(page, get_markdown_title(markdown))
        else:
            self._keep(self._convert(files, (page, markdown)), page, markdown, files)

    def finish(self, files: Files) -> None:
        # The first page loads what the workers will share, such as Mermaid. The longest needs the most of it.
        waiting = sorted(self._waiting, key=lambda each: -len(each[1]))
        done = dict(
            zip((id(page) for page, _ in waiting), map_in_order(partial(self._convert, files), waiting), strict=True)
        )
        for page, markdown in self._waiting:
            self._keep(done[id(page)], page, markdown, files)
        internals.set_current_page(self.config, None)

    def _keep(self, converted: Converted, page: LessonPage, markdown: str, files: Files) -> None:
        if self._cache:
            self._cache.put(page.file.src_uri, markdown, converted.page.inputs, converted)
        _apply(converted, page, files)

    def _convert(self, files: Files, job: tuple[LessonPage, str]) -> Converted:
        page, rendering = job[0], Rendering()
        page.markdown = job[1]
        internals.set_current_page(self.config, page)
        render = partial(rendering.run, page, self.config, files)
        converted = self._reader.read(self.course.source(page.file.src_uri), render, generated_text(page.file))
        published = publish(converted, self._reader, self._original(page)) if self.course.uses_lessonkit else None
        return Converted(converted, published, rendering)

    def _original(self, page: LessonPage) -> Original | None:
        languages = self.course.languages
        file = internals.alternates(page.file).get(languages.default)
        if not file or self.language == languages.default or languages.only_language(languages.split(file.src_uri)[0]):
            return None
        source = self.course.source(file.src_uri)
        return Original(source, get_relative_url(file.url, page.url), self.originals.get(source))

    def _conditions(self, files: Files) -> str:
        """Everything besides its own files that a page's HTML depends on."""
        config, course = self.config, self.course
        links = [
            (file.src_uri, file.url, file.inclusion, [each.src_uri for each in internals.alternates(file).values()])
            for file in files
        ]
        settings = [course.playground, course.official_links, course.mermaid, vars(course.languages), course.defaults]
        strings = [course.strings.of(language) for language in {self.language: 0, **course.languages.names}]
        markdown = [config.markdown_extensions, config.mdx_configs, config.validation]
        return json.dumps([links, settings, strings, markdown], default=_describe)


def _apply(converted: Converted, page: LessonPage, files: Files) -> None:
    page.converted, page.content = converted.page, converted.page.html
    if converted.published:
        page.rendered = converted.published
    converted.rendering.apply(page, files)


def _describe(value: object) -> object:
    """A value that is made anew each time mkdocs.yml is loaded, in terms that stay the same."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    return internals.relative_tag(value) or repr(value)
