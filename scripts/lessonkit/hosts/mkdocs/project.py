"""A site as the commands see it: its configuration, languages and pages."""

from __future__ import annotations

import logging
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from markdown import Extension, Markdown
from mkdocs.structure import pages
from mkdocs.structure.files import Files, get_files, set_exclusions
from mkdocs.structure.nav import get_navigation

from lessonkit.core.course import Source
from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import UsageError
from lessonkit.hosts.mkdocs import internals
from lessonkit.hosts.mkdocs.configuration import load_config
from lessonkit.hosts.mkdocs.settings import adapt_markdown, course_of

if TYPE_CHECKING:
    from lessonkit.features.links.offline import BuiltSite
    from lessonkit.page.page import Page
    from lessonkit.pipeline.reading import Detail

# These use the network or take long, and change neither code nor links.
_IRRELEVANT_PLUGINS = {
    "git-authors",
    "git-committers",
    "git-revision-date-localized",
    "info",
    "minify",
    "optimize",
    "privacy",
    "search",
    "social",
}
# These matter to the built HTML alone.
_BUILD_PLUGINS = {"blog", "group", "i18n", "lessonkit", "mermaid2", "meta", "offline", "projects", "tags"}


def _is_relevant(plugin: str) -> bool:
    return plugin.rpartition("/")[2] not in _IRRELEVANT_PLUGINS


def _may_change_markdown(plugin: str) -> bool:
    return _is_relevant(plugin) and plugin.rpartition("/")[2] not in _BUILD_PLUGINS


class Project:
    def __init__(self, config_file: Path) -> None:
        # MkDocs's own remarks on a partial build would only repeat ours, without the line.
        logging.getLogger("mkdocs").setLevel(logging.CRITICAL)
        self._config_file = config_file.absolute()
        loaded = load_config(self._config_file, _may_change_markdown)
        self.absent, self._config = loaded.absent, loaded.config
        self.course = course = course_of(loaded.config, loaded.plugins)
        self._files = self._find_files()
        course.files = {f"{course.docs}/{file.src_uri}": file.inclusion.is_included() for file in self._files}
        sources = (course.source(file.src_uri) for file in self._files.documentation_pages())
        course.sources = sorted(each for each in sources if course.languages.publishes(each.uri))

    def _find_files(self) -> Files:
        """The files after the site's other plugins and hooks have had their say."""
        plugins = self._config.plugins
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
            raise UsageError(f"A plugin or hook of this site failed: {error!r}") from error
        return files

    def read(self, sources: Sequence[Source], detail: Detail) -> list[Page]:
        """Convert pages without building the site around them."""
        from lessonkit.hosts.mkdocs.rendering import generated_text, read_source
        from lessonkit.pipeline.reading import Reader

        config, files, reader = self._config, self._files, Reader(self.course, detail)
        md: Markdown | None = None
        reusable = not internals.depends_on_page(config)

        def read_one(source: Source) -> Page:
            file = files.src_uris[source.uri]

            def render(extensions: Sequence[Extension]) -> str:
                nonlocal md
                page = file.page or pages.Page(None, file, config)
                internals.set_current_page(config, page)
                page = config.plugins.on_pre_page(page, config=config, files=files)
                read_source(page, config, self.course)
                markdown = config.plugins.on_page_markdown(page.markdown or "", page=page, config=config, files=files)
                if not (md and reusable):
                    md = Markdown(
                        extensions=[*config.markdown_extensions, *extensions], extension_configs=config.mdx_configs
                    )
                return md.reset().convert(markdown)

            return reader.read(source, render, generated_text(file))

        return map_in_order(read_one, sources)

    def build(self, only: Collection[str] | None) -> AbstractContextManager[BuiltSite]:
        from lessonkit.hosts.mkdocs.trial_build import trial_build

        # Left to itself, mermaid2 asks a CDN for its library.
        unwanted = () if self.course.uses_lessonkit else ("mermaid2",)
        return trial_build(
            self._config_file, self.course, lambda name: _is_relevant(name) and name not in unwanted, only
        )
