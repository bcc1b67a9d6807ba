"""Builds a site into a temporary folder, keeping what is needed to trace a link back to its Markdown."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.pages import Page

from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.hosts.mkdocs.configuration import load_config
from lessonkit.hosts.mkdocs.plugin import LessonkitPlugin
from lessonkit.hosts.mkdocs.project import Project, is_relevant

WRITTEN = "data-written"
"""The attribute that holds a link's target as the author wrote it, before MkDocs made it an address."""


@dataclass
class BuiltSite:
    folder: Path
    url: str
    sources: dict[str, str]
    """For each HTML file made from Markdown, that page's path inside the docs folder."""
    problems: list[Problem]
    unbuilt: dict[str, str]
    """The same, for pages that were left out to save time."""

    @property
    def mount(self) -> str:
        return urlsplit(self.url).path or "/"


class _KeepWritten(Extension, Treeprocessor):
    def extendMarkdown(self, md: Markdown) -> None:
        md.treeprocessors.register(self, "lessonkit-written", 7)

    def run(self, root: Element) -> None:
        for element in root.iter():
            if target := element.get("href") or element.get("src"):
                element.set(WRITTEN, target)


class _Sources(BasePlugin):  # type: ignore[type-arg]
    def __init__(self, only: Collection[str] | None) -> None:
        self.only = only
        self.by_file: dict[str, str] = {}
        self.unbuilt: dict[str, str] = {}

    # After static-i18n has chosen this language's files, and before lessonkit makes pages of them.
    @event_priority(-100.5)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files.documentation_pages():
            if self.only is not None and file.src_uri not in self.only:
                file.inclusion = InclusionLevel.EXCLUDED
                self.unbuilt[file.dest_uri] = file.src_uri

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        self.by_file[page.file.dest_uri] = page.file.src_uri


@contextmanager
def built_site(project: Project, only: Collection[str] | None) -> Iterator[BuiltSite]:
    """`only` names the pages to build, by their path inside the docs folder. None builds them all."""

    def keep(plugin: str) -> bool:
        # Left to itself, mermaid2 asks a CDN for its library.
        return is_relevant(plugin) and (plugin != "mermaid2" or project.uses_lessonkit)

    config, _ = load_config(project.config_file, keep, project.absent)
    config.markdown_extensions.append(_KeepWritten())  # type: ignore[arg-type]
    sources = config.plugins["lessonkit-sources"] = _Sources(only)
    problems: list[Problem] = []
    if isinstance(ours := config.plugins.get("lessonkit"), LessonkitPlugin):
        ours.config.search = False
        ours.take_problem = problems.append
    with tempfile.TemporaryDirectory(prefix="lessonkit-") as config.site_dir:
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        except Exception as error:
            reason = error.__context__ if isinstance(error, MkDocsException) and error.__context__ else error
            fix = "Run `mkdocs build` to see more."
            raise InputError(
                Problem(Place(project.config_file.name), f"the site doesn't build: {reason}", fix)
            ) from None
        finally:
            config.plugins.on_shutdown()
        yield BuiltSite(Path(config.site_dir), config.site_url or "/", sources.by_file, problems, sources.unbuilt)
