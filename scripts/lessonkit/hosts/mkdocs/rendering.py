"""MkDocs's own reading and rendering of one page, as the conversion uses them."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import unescape

from markdown import Extension
from markdown.util import get_installed_extensions
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents

from lessonkit.core.course import Course
from lessonkit.core.problem import InputError
from lessonkit.hosts.mkdocs import internals
from lessonkit.page.lines import tidy_start
from lessonkit.page.reading import read_markdown


def extension_packages(config: MkDocsConfig) -> set[str]:
    """Those that the site's Markdown extensions come from."""
    modules = {point.name: point.module for point in get_installed_extensions()}
    names = (each if isinstance(each, str) else type(each).__module__ for each in config.markdown_extensions)
    return {modules.get(name, name).partition(".")[0] for name in names}


def generated_text(file: File) -> str | None:
    return file.content_string if file.generated_by else None


def read_source(page: Page, config: MkDocsConfig, course: Course) -> None:
    try:
        if not page.file.generated_by:
            read_markdown(course.workspace, course.workspace.name(str(page.file.abs_src_path)))
        Page.read_source(page, config)
    except InputError:
        # The conversion reads the file too, and reports this with its line.
        page.markdown, page.meta = "", {}
    if course.uses_lessonkit and not page.meta and (markdown := tidy_start(page.markdown or "")).startswith("---"):
        page.markdown, page.meta = course.split_meta(markdown)


@dataclass
class Rendering:
    """What MkDocs learns of a page by rendering it, as a value that can be cached or sent between processes."""

    toc: TableOfContents = field(default_factory=lambda: TableOfContents([]))
    title: str | None = None
    anchors: set[str] | None = None
    links_to_anchors: dict[str, dict[str, str]] = field(default_factory=dict)
    log: list[tuple[int, str]] = field(default_factory=list)

    def run(self, page: Page, config: MkDocsConfig, files: Files, extensions: Sequence[Extension]) -> str:
        configured = config.markdown_extensions
        config.markdown_extensions = [*configured, *extensions]  # type: ignore[list-item]
        internals.PAGE_LOG.addFilter(self._hold)
        try:
            Page.render(page, config, files)
        finally:
            internals.PAGE_LOG.removeFilter(self._hold)
            config.markdown_extensions = configured
        self.toc, self.title, self.anchors = page.toc, internals.rendered_title(page), page.present_anchor_ids
        self.links_to_anchors = {file.src_uri: links for file, links in (page.links_to_anchors or {}).items()}
        return page.content or ""

    def _hold(self, record: logging.LogRecord) -> bool:
        """MkDocs's remarks on a page are held back, and made each time the result is used."""
        self.log.append((record.levelno, record.getMessage()))
        return False

    def apply(self, page: Page, files: Files) -> None:
        page.toc, page.present_anchor_ids = self.toc, self.anchors
        page.links_to_anchors = {files.src_uris[uri]: links for uri, links in self.links_to_anchors.items()}
        # A title from the heading is HTML, and one from front matter is text. Make both text.
        internals.set_rendered_title(page, self.title and unescape(self.title))
        for level, message in self.log:
            internals.PAGE_LOG.log(level, message)
