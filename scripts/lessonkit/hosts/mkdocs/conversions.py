"""The conversion inside a build: once for each page, on every core, and only after a change."""

from functools import cached_property, partial
from typing import Any, NamedTuple, cast

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import pages
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_markdown_title, get_relative_url

from lessonkit.core.course import Course, Source
from lessonkit.core.parallel import map_in_order
from lessonkit.core.store import digest
from lessonkit.features.translations.notices import Original
from lessonkit.hosts.mkdocs import internals
from lessonkit.hosts.mkdocs.conditions import conditions_of, lifetime_of, store_of
from lessonkit.hosts.mkdocs.known import works_in_parallel
from lessonkit.hosts.mkdocs.rendering import Rendering, extension_modules, generated_text, read_source
from lessonkit.page.page import Page
from lessonkit.pipeline.page_cache import Load, PageCache, as_it_is
from lessonkit.pipeline.publishing import Published, publish
from lessonkit.pipeline.reading import Detail, Reader

FIRST = 1000
"""The priority at which to finish, in `on_env`: before any plugin looks at the pages."""


class Converted(NamedTuple):
    """What a build needs of a Page. The rest takes twice as long to load from the cache."""

    html: str
    published: Published | None
    """None on a site that is only checked."""
    rendering: Rendering


class LessonPage(pages.Page):
    source: Source
    load: Load
    rendered: Published
    conversions: "Conversions"
    headings: list[Any]
    """Its table of contents, as plain data."""
    frame = ""

    @cached_property
    def converted(self) -> Page:
        return self.load()

    @property
    def is_fallback(self) -> bool:
        """Whether this is the original, shown in place of a missing translation."""
        return self.rendered.language != self.conversions.language

    def read_source(self, config: MkDocsConfig) -> None:
        read_source(self, config, self.conversions.course)

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.conversions.render(self, files)


class _Job(NamedTuple):
    page: LessonPage
    markdown: str


class Conversions:
    """Those of one language. MkDocs asks for each page after its hooks and plugins have edited the Markdown."""

    def __init__(self, config: MkDocsConfig, course: Course, language: str) -> None:
        self.config, self.course, self.language = config, course, language
        self.originals: dict[Source, LessonPage] = {}
        """The default language's pages, which are built first."""
        self.store = store_of(config, course)
        self._reader = Reader(course, Detail.PUBLISHED, language, self.store)
        self._cache: PageCache[Converted] | None = None
        self._lifetime = ""
        self.conditions: str | None = None
        """What every page depends on. None if a page's `inputs` may not name all its files."""
        # A page's HTML can wait for the others, unless a plugin wants it at once.
        is_parallel = all(map(works_in_parallel, extension_modules(config)))
        self._can_wait = is_parallel and not config.plugins.events["page_content"]
        self._waiting: list[_Job] = []

    def adopt(self, page: Any) -> LessonPage:
        """MkDocs makes the pages that are in its navigation itself, with no way to choose their class."""
        page.__class__, page.conversions, page.source = LessonPage, self, self.course.source(page.file.src_uri)
        return cast(LessonPage, page)

    def begin(self, files: Files) -> None:
        """Once the plugins have had their say on the settings."""
        course, self._lifetime = self.course, lifetime_of(self.config)
        languages = {self.language: 0, **course.languages.names} if course.uses_lessonkit else {}
        strings = [course.strings.of(language) for language in languages]
        self.conditions, self._cache = conditions_of(self.config, course, self.language, strings), None
        if self.store and self.conditions:
            self._cache = PageCache(self.store, course.workspace, self.conditions)

    def render(self, page: LessonPage, files: Files) -> None:
        job = _Job(page, page.markdown or "")
        if self._can_wait and internals.current_page(self.config) is page:
            self._waiting.append(job)
            page.content = ""
            internals.set_rendered_title(page, get_markdown_title(job.markdown))
        else:
            _apply(page, files, *(self._kept(files, job) or self._convert(files, job)))

    def finish(self, files: Files) -> None:
        waiting, self._waiting = self._waiting, []
        done = {id(job): kept for job in waiting if (kept := self._kept(files, job))}
        # The first page loads what the workers will share, such as Mermaid. The longest needs the most of it.
        rest = sorted((job for job in waiting if id(job) not in done), key=lambda job: -len(job.markdown))
        done.update(zip(map(id, rest), map_in_order(partial(self._convert, files), rest), strict=True))
        for job in waiting:
            job.page.markdown = job.markdown
            _apply(job.page, files, *done[id(job)])
        internals.set_current_page(self.config, None)
        if self.store:
            self.store.trim()

    def _kept(self, files: Files, job: _Job) -> tuple[Load, Converted] | None:
        kept = self._cache.get(job.page.file.src_uri, self._given(job)) if self._cache else None
        return kept if kept and kept[1].rendering.links_hold(files) else None

    def _convert(self, files: Files, job: _Job) -> tuple[Load, Converted]:
        page, rendering = job.page, Rendering()
        page.markdown = job.markdown
        internals.set_current_page(self.config, page)
        render = partial(rendering.run, page, self.config, files)
        read = self._reader.read(page.source, render, generated_text(page.file))
        published = publish(read, self._reader, self._original(page)) if self.course.uses_lessonkit else None
        converted = Converted(read.html, published, rendering)
        if self._cache and not (published and published.problems):
            return self._cache.put(page.file.src_uri, self._given(job), read, converted), converted
        return as_it_is(read), converted

    def _given(self, job: _Job) -> str:
        """What one page depends on, besides the files that it reads and those that it links to."""
        file, source = job.page.file, self._original_file(job.page)
        place = [file.url, file.inclusion, file.generated_by or file.abs_src_path, generated_text(file)]
        original = self.originals.get(self.course.source(source.src_uri)) if source else None
        ties = [source and (source.src_uri, source.url), original and original.rendered.digest.questions]
        return digest(self._lifetime, job.markdown, repr([place, ties]))

    def _original_file(self, page: LessonPage) -> File | None:
        languages = self.course.languages
        if not self.course.uses_lessonkit or self.language == languages.default:
            return None
        file = internals.alternates(page.file).get(languages.default)
        return None if not file or languages.only_language(languages.split(file.src_uri)[0]) else file

    def _original(self, page: LessonPage) -> Original | None:
        if not (file := self._original_file(page)):
            return None
        source = self.course.source(file.src_uri)
        original = self.originals.get(source)
        return Original(source, get_relative_url(file.url, page.url), original.converted if original else None)


def _apply(page: LessonPage, files: Files, load: Load, converted: Converted) -> None:
    vars(page).pop("converted", None)
    page.load, page.content, page.headings = load, converted.html, converted.rendering.toc
    if converted.published:
        page.rendered = converted.published
    converted.rendering.apply(page, files)
