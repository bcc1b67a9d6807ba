"""Renders a page to a value that can be cached, or sent between processes."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markdown import Extension
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents
from mkdocs.utils import get_relative_url

from lessonkit.core.files import Signature, Workspace
from lessonkit.core.languages import Languages
from lessonkit.core.problem import Problem, collecting
from lessonkit.core.strings import Strings
from lessonkit.features.layout.styles import LessonExtension, PageParts
from lessonkit.features.links.official import OfficialLinks
from lessonkit.features.quiz.extension import QuizExtension
from lessonkit.features.snippets.panels import Panels
from lessonkit.features.translations.fingerprints import TOP
from lessonkit.features.translations.freshness import Translation
from lessonkit.features.translations.notices import notice, outdated_notices
from lessonkit.hosts.mkdocs import internals
from lessonkit.hosts.mkdocs.settings import Settings
from lessonkit.page.front_matter import check_front_matter
from lessonkit.page.lines import numbered
from lessonkit.page.trace import Trace, Tracer
from lessonkit.pipeline.digest import Digest, digest_of


@dataclass
class Rendered:
    markdown: str
    """What it was rendered from."""
    consulted: dict[Path, Signature]
    html: str
    toc: TableOfContents
    title: str | None
    anchors: set[str] | None
    links_to_anchors: dict[str, dict[str, str]]
    log: list[tuple[int, str]]
    problems: list[Problem]
    language: str
    notice: str
    digest: Digest
    has_live_diagram: bool
    has_runnable: bool


class Renderer:
    """Renders the pages of one language's build."""

    def __init__(
        self, config: MkDocsConfig, settings: Settings, languages: Languages, strings: Strings, language: str
    ) -> None:
        self.config, self.settings, self.languages = config, settings, languages
        self.strings, self.language = strings, language
        self.workspace = Workspace(Path(config.config_file_path).absolute().parent)
        self.docs = self.workspace.name(config.docs_dir)
        mermaid2 = config.plugins.get("mermaid2")
        self.mermaid_config: Mapping[str, Any] = dict(mermaid2.config["arguments"]) if mermaid2 else {}
        self._official = OfficialLinks(settings, language)
        self._tracer = Tracer(self.workspace)
        self._quiz, self._lesson = QuizExtension(self._tracer), LessonExtension(self._tracer)

    def path(self, page: Page) -> str:
        return f"{self.docs}/{page.file.src_uri}"

    def render(self, page: Page, files: Files) -> Rendered:
        path, problems = self.path(page), list[Problem]()
        self.workspace.consulted = {}
        text = page.markdown or ""
        with collecting(problems):
            text = text if page.file.generated_by else self.workspace.read(path)
            check_front_matter(text, path)
        trace = self._tracer.trace = Trace(numbered(text.split("\n"), path), problems=problems)
        key, written_in = self.languages.split(page.file.src_uri)
        strings = self.strings.of(written_in or self.language)
        notices: dict[str, str] = {}
        with collecting(problems):
            notices = self._notices(page, key, written_in)
        self._quiz.questions, self._quiz.strings = [], strings
        panels = Panels(self.workspace, path, written_in, strings, self.settings.playground)
        parts = self._lesson.parts = PageParts(panels, self._official, self.mermaid_config, notices)
        with _added(self.config, [self._tracer, self._quiz, self._lesson]), _held_log() as log:
            internals.set_current_page(self.config, page)
            Page.render(page, self.config, files)
        problems += [each.problem for each in trace.empty_includes if each.missing or ":" in each.target]
        html = page.content or ""
        return Rendered(
            markdown=(page.markdown or "").rstrip("\n"),
            consulted=self.workspace.consulted,
            html=html,
            toc=page.toc,
            title=internals.rendered_title(page),
            anchors=page.present_anchor_ids,
            links_to_anchors={file.src_uri: links for file, links in (page.links_to_anchors or {}).items()},
            log=log,
            problems=problems,
            language=written_in or self.language,
            notice=notices.get(TOP, ""),
            digest=digest_of(html, trace, self._quiz.questions, self._official),
            has_live_diagram=parts.has_live_diagram,
            has_runnable=panels.any_runnable,
        )

    def _notices(self, page: Page, key: str, written_in: str) -> dict[str, str]:
        default = self.languages.default
        original = getattr(page.file, "alternates", {}).get(default)
        if self.language == default or not original or self.languages.only_language(key):
            return {}
        address, strings = get_relative_url(original.url, page.url), self.strings.of(self.language)
        if written_in != self.language:
            return {TOP: notice("untranslated", address, self.language, strings)}
        translation = Translation(self.workspace, f"{self.docs}/{original.src_uri}", self.path(page), key, written_in)
        return outdated_notices(translation, address, strings)


@contextmanager
def _added(config: MkDocsConfig, extensions: list[Extension]) -> Iterator[None]:
    configured = config.markdown_extensions
    config.markdown_extensions = [*configured, *extensions]  # type: ignore[list-item]
    try:
        yield
    finally:
        config.markdown_extensions = configured


@contextmanager
def _held_log() -> Iterator[list[tuple[int, str]]]:
    """Hold back MkDocs's remarks on a page, so that they are made each time the result is used."""
    held: list[tuple[int, str]] = []

    def hold(record: logging.LogRecord) -> bool:
        held.append((record.levelno, record.getMessage()))
        return False

    logger = logging.getLogger(Page.__module__)
    logger.addFilter(hold)
    try:
        yield held
    finally:
        logger.removeFilter(hold)
