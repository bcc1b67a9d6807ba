"""Readies a Page for readers: what goes around its snippets and under its headings."""

from dataclasses import dataclass
from pathlib import Path

from lessonkit.core.problem import Problem, collecting
from lessonkit.features.diagrams.figure import is_live
from lessonkit.features.layout.styles import finish_code
from lessonkit.features.snippets.download import Download
from lessonkit.features.snippets.panels import Panels
from lessonkit.features.translations.notices import Original, add_notices
from lessonkit.page.page import Page
from lessonkit.pipeline.digest import Digest, digest_of
from lessonkit.pipeline.reading import Reader


@dataclass
class Published:
    """Templates know it as `page.rendered`."""

    language: str
    problems: list[Problem]
    """Any of these stops a build."""
    notice: str
    digest: Digest
    has_live_diagram: bool
    has_runnable: bool
    download: Download | None
    files: dict[str, Path]
    """Those that its blocks name, by their path from the page."""


def publish(page: Page, reader: Reader, original: Original | None) -> Published:
    """`original` is that of a page in another language's site."""
    course, language, notice = reader.course, page.source.language or reader.language, ""
    problems = [*page.failures, *page.problems, *page.broken_includes, *reader.official.unknown(page)]
    finish_code(page)
    panels = Panels(page, course, course.strings.of(language))
    panels.add(problems)
    if original:
        with collecting(problems):
            notice = add_notices(page, course, reader.language, original)
    digest = digest_of(page, reader.official.in_markdown(page.markdown))
    live, download = any(map(is_live, page.diagrams)), panels.download if panels.download.examples else None
    return Published(language, problems, notice, digest, live, panels.has_runnable, download, panels.files)
