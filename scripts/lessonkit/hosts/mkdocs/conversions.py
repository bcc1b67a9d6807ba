"""Pages that are rendered ahead on every core, and under `mkdocs serve` only when what they read changed."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from html import unescape
from pathlib import Path

from markdown.util import get_installed_extensions
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from lessonkit.core.files import signature
from lessonkit.core.parallel import map_in_order
from lessonkit.hosts.mkdocs import internals
from lessonkit.page.lines import tidy_start
from lessonkit.pipeline.publishing import Rendered, Renderer

# These packages' extensions depend on nothing but the page and its includes. Others might on anything.
_PURE_PACKAGES = ("markdown", "pymdownx", "material", "lessonkit")


@dataclass
class Cache:
    """The rendered pages of one language. It lives in memory, so there is nothing on disk to go bad."""

    conditions: str = ""
    pages: dict[str, Rendered] = field(default_factory=dict)


class LessonPage(Page):
    rendered: Rendered

    def __init__(self, file: File, renderer: Renderer, cache: Cache) -> None:
        super().__init__(None, file, renderer.config)
        self._renderer, self._cache = renderer, cache

    @property
    def is_fallback(self) -> bool:
        """Whether this is the original, shown in place of a missing translation."""
        return self.rendered.language != self._renderer.language

    def read_source(self, config: MkDocsConfig) -> None:
        try:
            super().read_source(config)
        except UnicodeDecodeError:
            # Rendering reads the file too, and reports this with its line.
            self.markdown, self.meta = "", {}
        if not self.meta and (markdown := tidy_start(self.markdown or "")).startswith("---"):
            self.markdown, self.meta = get_data(markdown)

    def render(self, config: MkDocsConfig, files: Files) -> None:
        rendered = self._cache.pages.get(self.file.src_uri)
        # Another plugin may have changed the Markdown since it was rendered ahead.
        if not rendered or rendered.markdown != (self.markdown or "").rstrip("\n"):
            rendered = self._renderer.render(self, files)
        self.rendered, self.content, self.toc = rendered, rendered.html, rendered.toc
        self.present_anchor_ids = rendered.anchors
        self.links_to_anchors = {files.src_uris[uri]: links for uri, links in rendered.links_to_anchors.items()}
        # A title from the heading is HTML, and one from front matter is text. Make both text.
        internals.set_rendered_title(self, rendered.title and unescape(rendered.title))
        for level, message in rendered.log:
            logging.getLogger(Page.__module__).log(level, message)


def render_ahead(pages: Sequence[LessonPage], files: Files, renderer: Renderer, cache: Cache) -> None:
    config = renderer.config
    if not all(map(_is_pure, config.markdown_extensions)):
        cache.pages.clear()
        return
    conditions = _conditions(files, renderer)
    kept = cache.pages.items() if cache.conditions == conditions else ()
    cache.conditions = conditions
    cache.pages = {
        uri: page for uri, page in kept if all(signature(file) == state for file, state in page.consulted.items())
    }

    def render(page: LessonPage) -> Rendered:
        page.read_source(config)
        return renderer.render(page, files)

    stale = [page for page in pages if page.file.src_uri not in cache.pages]
    # The first page loads what the workers will share, such as Mermaid. The longest needs the most of it.
    stale.sort(key=lambda page: signature(Path(page.file.abs_src_path or "")) or (0,), reverse=True)
    cache.pages.update(zip((page.file.src_uri for page in stale), map_in_order(render, stale), strict=True))


def _is_pure(extension: object) -> bool:
    name = extension if isinstance(extension, str) else type(extension).__module__
    installed = {point.name: point.module for point in get_installed_extensions()}
    return installed.get(name, name).partition(".")[0] in _PURE_PACKAGES


def _conditions(files: Files, renderer: Renderer) -> str:
    """Everything besides its own files that a page's HTML depends on."""
    config, languages = renderer.config, renderer.languages
    links = [
        (file.src_uri, file.url, file.inclusion, [each.src_uri for each in getattr(file, "alternates", {}).values()])
        for file in files
    ]
    return json.dumps(
        [
            links,
            config.markdown_extensions,
            config.mdx_configs,
            config.validation,
            renderer.settings,
            renderer.mermaid_config,
            vars(languages),
            [renderer.strings.of(language) for language in {renderer.language: 0, **languages.names}],
        ],
        default=_describe,
    )


def _describe(value: object) -> object:
    """A value that is made anew each time mkdocs.yml is loaded, in terms that stay the same."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if type(value).__name__.endswith("DirPlaceholder"):
        return [type(value).__name__, getattr(value, "suffix", "")]
    return repr(value)
