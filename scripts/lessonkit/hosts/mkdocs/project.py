"""A site as the commands see it: its configuration, languages and pages."""

from __future__ import annotations

import logging
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markdown import Extension, Markdown
from mkdocs.structure import pages
from mkdocs.structure.files import Files, get_files, set_exclusions
from mkdocs.structure.nav import get_navigation

from lessonkit.core.course import Source
from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import UsageError, where_raised
from lessonkit.core.store import Store, digest
from lessonkit.hosts.mkdocs import internals
from lessonkit.hosts.mkdocs.configuration import load_config, missing_import
from lessonkit.hosts.mkdocs.known import is_relevant, may_change_markdown
from lessonkit.hosts.mkdocs.settings import adapt_markdown, course_of
from lessonkit.page.internals import formatters_withheld

if TYPE_CHECKING:
    from lessonkit.features.links.offline import BuiltSite
    from lessonkit.hosts.mkdocs.rendering import Rendering
    from lessonkit.page.page import Page
    from lessonkit.pipeline.page_cache import PageCache
    from lessonkit.pipeline.reading import Detail

_PAGE_EVENTS = ("pre_page", "page_read_source", "page_markdown", "page_content")


class Project:
    def __init__(self, config_file: Path) -> None:
        # MkDocs's own remarks on a partial build would only repeat ours, without the line.
        logging.getLogger("mkdocs").setLevel(logging.CRITICAL)
        self._config_file = config_file
        loaded = load_config(self._config_file, may_change_markdown)
        self._config = loaded.config
        self.absent = {str(each) for each in loaded.absent if not each.hides_blocks}
        self.course = course = course_of(loaded.config, loaded.plugins)
        course.gaps = sorted(each.problem(course) for each in loaded.absent if each.hides_blocks)
        self._files = self._find_files()
        course.files = {course.source(file.src_uri).path: file.inclusion.is_included() for file in self._files}
        sources = (course.source(file.src_uri) for file in self._files.documentation_pages())
        course.sources = sorted(each for each in sources if course.languages.publishes(each.uri))

    @formatters_withheld()
    def _find_files(self) -> Files:
        """The files after the site's other plugins and hooks have had their say."""
        plugins = self._config.plugins
        _drop_inventories(plugins.get("mkdocstrings"))
        try:
            plugins.on_startup(command="build", dirty=False)
            if self.course.uses_lessonkit:
                adapt_markdown(self._config)
            config = self._config = plugins.on_config(self._config)
            plugins.on_pre_build(config=config)
            files = plugins.on_files(get_files(config), config=config)
            set_exclusions(files, config)
            if plugins:
                plugins.on_nav(get_navigation(files, config), config=config, files=files)
        except Exception as error:
            raise UsageError(
                missing_import(error, self._config_file)
                or f"A plugin or hook of this site failed: {error!r}. {where_raised(error)}"
            ) from error
        return files

    @formatters_withheld()
    def read(self, sources: Sequence[Source], detail: Detail) -> list[Page]:
        """Convert pages without building the site around them."""
        from lessonkit.hosts.mkdocs.conditions import store_of
        from lessonkit.hosts.mkdocs.rendering import Rendering, extension_packages, generated_text, read_source
        from lessonkit.pipeline.reading import Reader

        config, files, store = self._config, self._files, store_of(self._config, self.course)
        reader, cache = Reader(self.course, detail, store=store), self._cache(store, detail)
        md: Markdown | None = None
        reusable = not internals.depends_on_page(config)
        edits_html = bool(config.plugins.events["page_content"])
        # Other packages' extensions and plugins may count on all that MkDocs does in rendering a page.
        in_full = edits_html or not extension_packages(config) <= {"markdown", "pymdownx"}

        def given(source: Source) -> str:
            file = files.src_uris[source.uri]
            return digest(repr([source, file.url, file.inclusion, generated_text(file)]))

        def kept(source: Source) -> Page | None:
            found = cache.get(source.uri, given(source)) if cache else None
            return found[0]() if found and found[1].links_hold(files) else None

        def read_one(source: Source) -> Page:
            file, rendering = files.src_uris[source.uri], Rendering()
            page = file.page or pages.Page(None, file, config)

            def edit(html: str) -> str:
                page.content = html
                return config.plugins.on_page_content(html, page=page, config=config, files=files)

            def render(extensions: Sequence[Extension]) -> str:
                nonlocal md, page
                internals.set_current_page(config, page)
                page = config.plugins.on_pre_page(page, config=config, files=files)
                read_source(page, config, self.course)
                markdown = config.plugins.on_page_markdown(page.markdown or "", page=page, config=config, files=files)
                if in_full:
                    page.markdown = markdown
                    return rendering.run(page, config, files, extensions)
                if not (md and reusable):
                    md = Markdown(
                        extensions=[*config.markdown_extensions, *extensions], extension_configs=config.mdx_configs
                    )
                return md.reset().convert(markdown)

            read = reader.read(source, render, generated_text(file), edit if edits_html else None)
            if cache:
                cache.put(source.uri, given(source), read, rendering)
            return read

        done = {source: page for source in sources if (page := kept(source))}
        rest = [source for source in sources if source not in done]
        done.update(zip(rest, map_in_order(read_one, rest), strict=True))
        if store and rest:
            store.trim()
        return [done[source] for source in sources]

    def _cache(self, store: Store | None, detail: Detail) -> PageCache[Rendering] | None:
        """None if a hook or a plugin has a hand in the pages."""
        from lessonkit.hosts.mkdocs.conditions import conditions_of, lifetime_of
        from lessonkit.pipeline.page_cache import PageCache

        config = self._config
        if not store or lifetime_of(config) or any(config.plugins.events[event] for event in _PAGE_EVENTS):
            return None
        conditions = conditions_of(config, self.course, detail.name)
        return PageCache(store, self.course.workspace, conditions) if conditions else None

    def build(self, only: Collection[str] | None) -> AbstractContextManager[BuiltSite]:
        from lessonkit.hosts.mkdocs.trial_build import trial_build

        # Left to itself, mermaid2 asks a CDN for its library.
        unwanted = () if self.course.uses_lessonkit else ("mermaid2",)
        return trial_build(
            self._config_file, self.course, lambda name: is_relevant(name) and name not in unwanted, only
        )


def _drop_inventories(mkdocstrings: Any) -> None:
    """It would download them as it starts, for links alone."""
    for handler in mkdocstrings.config["handlers"].values() if mkdocstrings else ():
        for key in ("inventories", "import"):
            (handler or {}).pop(key, None)
