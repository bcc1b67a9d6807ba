"""Builds a site into a temporary folder, as `mkdocs build --strict` would, and keeps its pages and complaints."""

import logging
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path

from jinja2 import Environment
from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from lessonkit.core.course import Course
from lessonkit.core.problem import InputError, Problem
from lessonkit.features.links.offline import BuiltSite
from lessonkit.hosts.mkdocs.configuration import Configuration, load_config, place_of
from lessonkit.hosts.mkdocs.conversions import FIRST, Conversions, LessonPage
from lessonkit.hosts.mkdocs.internals import AFTER_I18N
from lessonkit.hosts.mkdocs.plugin import LessonkitPlugin
from lessonkit.hosts.mkdocs.rendering import generated_text
from lessonkit.page.internals import formatters_withheld, lexers_labelled
from lessonkit.page.untraced import note_late_python


class _Collector(BasePlugin):  # type: ignore[type-arg]
    """Keeps each Page. On a site without our plugin, it has them converted too."""

    def __init__(self, course: Course, site: BuiltSite, only: Collection[str] | None) -> None:
        self._course, self._site, self._only = course, site, only
        self._conversions: Conversions | None = None

    # After static-i18n has chosen this language's files, and before lessonkit makes pages of them.
    @event_priority(AFTER_I18N + 0.5)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._conversions = None if self._course.uses_lessonkit else Conversions(config, self._course, "")
        for file in files.documentation_pages():
            if self._only is not None and file.src_uri not in self._only:
                file.inclusion = InclusionLevel.EXCLUDED
                self._site.unbuilt[file.dest_uri] = file.src_uri

    @event_priority(-FIRST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._conversions:
            self._conversions.begin(files)

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._conversions and type(page) is Page and "render" not in vars(page):
            self._conversions.adopt(page)

    @event_priority(FIRST - 1)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._conversions:
            self._conversions.finish(files)
        own = (config.docs_dir, config.theme.custom_dir)
        for file in files:
            if file.is_css() and file.src_dir in own and file.inclusion.is_included():
                self._site.stylesheets[file.dest_uri] = self._course.workspace.name(str(file.abs_src_path))
        checks_includes = config.mdx_configs.get("pymdownx.snippets", {}).get("check_paths")
        for file in files.documentation_pages():
            if isinstance(file.page, LessonPage):
                page = self._site.pages[file.dest_uri] = file.page.converted
                if config.plugins.events["page_content"] and not page.failures:
                    text = generated_text(file) or self._course.workspace.read(page.source.path)
                    note_late_python(page, file.page.content or "", text)
                self._site.problems += [*page.failures, *(page.broken_includes if checks_includes else ())]
            else:
                self._site.untraced[file.dest_uri] = self._course.source(file.src_uri)


@contextmanager
def trial_build(
    file: Path, course: Course, keep_plugin: Callable[[str], bool], only: Collection[str] | None
) -> Iterator[BuiltSite]:
    # Every plugin is loaded, since that checks its options.
    loaded = load_config(file, keep_plugin, load_all=only is None)
    config, plugins = loaded.config, loaded.config.plugins
    with tempfile.TemporaryDirectory(prefix="lessonkit-") as config.site_dir, _warnings() as warnings:
        site = BuiltSite(Path(config.site_dir), config.site_url or "/", problems=_problems_of(loaded, course))
        plugins["lessonkit-collector"] = _Collector(course, site, only)
        if isinstance(ours := plugins.get("lessonkit"), LessonkitPlugin):
            ours.config.search, ours.take_problem = False, site.problems.append
        try:
            with formatters_withheld(), lexers_labelled(coloured=True):
                plugins.on_startup(command="build", dirty=False)
                build(config)
        except Exception as error:
            reason: BaseException = error
            while isinstance(reason, MkDocsException) and reason.__context__:
                reason = reason.__context__
            problem = Problem(course.config, f"the site doesn't build: {reason}", "Run `mkdocs build` to see more.")
            raise InputError(problem) from None
        finally:
            plugins.on_shutdown()
        site.warnings = [record.getMessage() for record in warnings]
        yield site


def _problems_of(loaded: Configuration, course: Course) -> list[Problem]:
    fix = "Correct the setting, or remove it."
    return [
        *(each.problem(course) for each in loaded.absent),
        *(
            Problem(place_of(key, course), f"a strict build stops at '{key}': {warning}", fix)
            for key, warning in loaded.warnings
        ),
    ]


@contextmanager
def _warnings() -> Iterator[list[logging.LogRecord]]:
    logger, handler = logging.getLogger("mkdocs"), BufferingHandler(capacity=10**9)
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.WARNING)
    try:
        yield handler.buffer
    finally:
        logger.setLevel(level)
        logger.removeHandler(handler)
