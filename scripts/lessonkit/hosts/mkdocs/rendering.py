"""MkDocs's own reading and rendering of one page, as the conversion uses them."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import unescape
from typing import Any, cast

from markdown import Extension
from markdown.util import get_installed_extensions
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc

from lessonkit.core.course import Course
from lessonkit.core.problem import InputError
from lessonkit.hosts.mkdocs import internals
from lessonkit.page.lines import tidy_start
from lessonkit.page.reading import read_markdown


def extension_modules(config: MkDocsConfig) -> set[str]:
    """Those that the site's Markdown extensions come from."""
    modules = {point.name: point.module for point in get_installed_extensions()}
    names = (each if isinstance(each, str) else type(each).__module__ for each in config.markdown_extensions)
    return {modules.get(name, name).partition(":")[0] for name in names}


def extension_packages(config: MkDocsConfig) -> set[str]:
    return {module.partition(".")[0] for module in extension_modules(config)}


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


def _target(file: File | None) -> list[object] | None:
    """All that a link takes from the file that it leads to."""
    return [file.src_uri, file.url, file.inclusion.value] if file else None


class _WatchedFiles:
    """Notes each file that a page's links ask for."""

    def __init__(self, files: Files, targets: dict[str, list[object] | None]) -> None:
        self._files, self._targets = files, targets

    def get_file_from_path(self, path: str) -> File | None:
        file = self._files.get_file_from_path(path)
        self._targets[path] = _target(file)
        return file

    def __getattr__(self, name: str) -> Any:
        return getattr(self._files, name)


def _tokens(links: Iterable[AnchorLink]) -> list[Any]:
    return [
        {"name": str(link.title), "id": str(link.id), "level": link.level, "children": _tokens(link.children)}
        for link in links
    ]


@dataclass
class Rendering:
    """What MkDocs learns of a page by rendering it, as a value that can be cached or sent between processes."""

    toc: list[Any] = field(default_factory=list)
    title: str | None = None
    anchors: set[str] | None = None
    links_to_anchors: dict[str, dict[str, str]] = field(default_factory=dict)
    log: list[tuple[int, str]] = field(default_factory=list)
    targets: dict[str, list[object] | None] = field(default_factory=dict)

    def run(self, page: Page, config: MkDocsConfig, files: Files, extensions: Sequence[Extension]) -> str:
        configured = config.markdown_extensions
        config.markdown_extensions = [*configured, *extensions]  # type: ignore[list-item]
        internals.PAGE_LOG.addFilter(self._hold)
        # A quiet command's result may be used by one that says more.
        level = internals.PAGE_LOG.level
        internals.PAGE_LOG.setLevel(min(logging.INFO, internals.PAGE_LOG.getEffectiveLevel()))
        try:
            Page.render(page, config, cast(Files, _WatchedFiles(files, self.targets)))
        finally:
            internals.PAGE_LOG.setLevel(level)
            internals.PAGE_LOG.removeFilter(self._hold)
            config.markdown_extensions = configured
        self.toc, self.title, self.anchors = _tokens(page.toc), internals.rendered_title(page), page.present_anchor_ids
        self.links_to_anchors = {file.src_uri: links for file, links in (page.links_to_anchors or {}).items()}
        return page.content or ""

    def _hold(self, record: logging.LogRecord) -> bool:
        """MkDocs's remarks on a page are held back, and made each time the result is used."""
        self.log.append((record.levelno, record.getMessage()))
        return False

    def links_hold(self, files: Files) -> bool:
        """Whether each link still leads where it did, or still nowhere."""
        return all(_target(files.get_file_from_path(path)) == old for path, old in self.targets.items())

    def apply(self, page: Page, files: Files) -> None:
        page.toc, page.present_anchor_ids = get_toc(self.toc), self.anchors
        page.links_to_anchors = {files.src_uris[uri]: links for uri, links in self.links_to_anchors.items()}
        # A title from the heading is HTML, and one from front matter is text. Make both text.
        internals.set_rendered_title(page, self.title and unescape(self.title))
        for level, message in self.log:
            internals.PAGE_LOG.log(level, message)
