"""The MkDocs plugin: which part of lessonkit handles each of MkDocs's events."""

import logging
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, MkDocsException, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from lessonkit.core.parallel import collect_seldom
from lessonkit.core.problem import InputError, Problem, UsageError, where_raised
from lessonkit.core.vendored import MERMAID, MODULES
from lessonkit.features.layout.check import repeated_ids
from lessonkit.features.search.index import SearchIndexes
from lessonkit.hosts.mkdocs import internals, material, reach, theme
from lessonkit.hosts.mkdocs.conversions import FIRST, LessonPage
from lessonkit.hosts.mkdocs.frames import make_frames
from lessonkit.hosts.mkdocs.language_build import Built, LanguageBuild, is_published, sharing_ids
from lessonkit.hosts.mkdocs.navigation import shape_of
from lessonkit.hosts.mkdocs.other_languages import OtherLanguages
from lessonkit.hosts.mkdocs.preview.language import KeptLanguage
from lessonkit.hosts.mkdocs.preview.server import PreviewServer
from lessonkit.hosts.mkdocs.preview.site import LiveSite
from lessonkit.hosts.mkdocs.settings import Settings, adapt_markdown
from lessonkit.hosts.mkdocs.staging import Staging, ignore_stops, stop_cleanly
from lessonkit.runtimes.browser.support import ship_runtime

log = get_plugin_logger("lessonkit")

_MERMAID_ADDRESS = "assets/mermaid.min.js"


@contextmanager
def _explained() -> Iterator[None]:
    """MkDocs prints its own kind of error with no traceback."""
    try:
        yield
    except (InputError, UsageError) as error:
        raise PluginError(str(error)) from None


class LessonkitPlugin(BasePlugin[Settings]):
    def __init__(self) -> None:
        self.take_problem: Callable[[Problem], None] | None = None
        """Takes a page's problems. With none set, they fail the build."""
        self._search = SearchIndexes()
        self._builds: list[LanguageBuild] = []
        """Those under way. static-i18n builds each other language inside the default one."""
        self._built: list[Built] = []
        self._others = OtherLanguages()
        self._reported: set[Problem] = set()
        self._command = ""
        self._staging: Staging | None = None
        self._site_dir: str | None = None
        self._kept: list[KeptLanguage] = []
        self._began_at = 0
        self._navigation = Navigation([], [])
        self._first_navigation: list[object] = []

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        if dirty:
            raise PluginError("lessonkit needs every page, and skips unchanged ones itself: drop --dirty.")
        self._command, self._began_at = command, time.time_ns()
        if command != "serve":
            stop_cleanly()
            collect_seldom()
        else:
            self.take_problem = lambda problem: log.warning(str(problem))

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        material.set_defaults(config)
        material.refuse_instant_navigation(config)
        if not self._builds:
            self._staging = None if self.take_problem else Staging(config)
        if mermaid2 := config.plugins.get("mermaid2"):
            mermaid2.config["javascript"] = _MERMAID_ADDRESS
            internals.point_mermaid2_at(mermaid2, _MERMAID_ADDRESS)
        adapt_markdown(config)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if not self._builds:
            self._built, self._kept, self._reported, self._site_dir = [], [], set(), config.site_dir
        theme.hide_material(config)
        self._builds.append(LanguageBuild(config, self.config))
        self._builds[-1].conversions.originals = {page.source: page for page in self._builds[0].pages}

    @event_priority(FIRST)
    def _add_material(self, files: Files, /, *, config: MkDocsConfig) -> None:
        theme.restore_material(files, config)

    def _choose_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        return Files([file for file in files if is_published(file, self.config)])

    @event_priority(internals.AFTER_I18N)
    def _place_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        default, build = self._builds[0], self._builds[-1]
        # Another plugin might make a file differ between languages.
        written = default.static_paths if build is not default and reach.has_known_plugins(config) else set()
        if not written:
            theme.minify(files)
        theme.add_styles(files, config)
        build.place_files(files, written)

    on_files = CombinedEvent(_add_material, _choose_files, _place_files)

    @event_priority(FIRST)
    def _note_navigation(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._first_navigation = shape_of(nav)

    @event_priority(internals.BEFORE_I18N)
    def _choose_navigation(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._builds[-1].has_own_navigation = config.nav is not None or shape_of(nav) != self._first_navigation

    @event_priority(internals.AFTER_I18N)
    def _adopt_pages(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._navigation = nav
        with _explained():
            self._builds[-1].adopt_pages(files)

    on_nav = CombinedEvent(_note_navigation, _choose_navigation, _adopt_pages)

    @event_priority(FIRST)
    def _finish_pages(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        build = self._builds[-1]
        with _explained():
            build.conversions.finish(files)
        theme.use_our_templates(env, config)
        build.check_icons(build.pages, env)
        self._report(build.pages)
        self._built.append(build.summary())
        build.prepare_for_templates()
        if build.has_search:
            self._search.start(build.searchable(), build.language, build.search_folder, build.conversions.store)
        template_globals: dict[str, Any] = env.globals
        template_globals.update(build.template_globals(), built_languages=self._built)
        self._kept.append(KeptLanguage(build, files, self._navigation, env, self._command == "serve"))

    @event_priority(-FIRST)
    def _make_frames(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        make_frames(self._builds[-1], files, self._navigation, env)
        if self._staging and len(self._builds) == 1:
            self._others.start(self._builds[0], self._build_alone)

    on_env = CombinedEvent(_finish_pages, _make_frames)

    def _build_alone(self, build: Callable[[], None]) -> Built:
        """In another language's process, which must leave the default one's folder and indexer alone."""
        inherited, self._search = self._search, SearchIndexes()
        self._staging, self._site_dir, self._others = None, None, OtherLanguages()
        try:
            build()
            self._search.finish()
        finally:
            self._search.abandon()
            self._search = inherited
        return self._built[-1]

    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        if isinstance(page, LessonPage) and page.frame:
            return
        context["nav"] = self._builds[-1].navigation(page, nav)
        self._builds[-1].point_language_menu(page)

    def _export(self, *, config: MkDocsConfig) -> None:
        self._builds[-1].export()
        if self._others.are_under_way:
            # While they go on.
            with _explained():
                self._search.finish()
            self._built += self._others.finish(config)
            self._kept[0].write_static_templates()

    @event_priority(internals.AFTER_I18N)
    def _finish(self, *, config: MkDocsConfig) -> None:
        if len(self._builds) == 1:
            internals.skip_other_languages(config, False)
            self._finish_site(Path(config.site_dir))
        self._builds.pop()

    @event_priority(-FIRST)
    def _move_in(self, *, config: MkDocsConfig) -> None:
        if self._staging and not self._builds:
            if self._command == "build":
                ignore_stops()
            self._staging.finish()

    on_post_build = CombinedEvent(_export, _finish, _move_in)

    def _finish_site(self, site_dir: Path) -> None:
        if any(language.has_live_diagram for language in self._built):
            shutil.copyfile(MERMAID, site_dir / _MERMAID_ADDRESS)
        if any(language.has_runnable for language in self._built):
            ship_runtime(site_dir)
        shutil.copytree(MODULES, site_dir / "assets/vendor", dirs_exist_ok=True)
        with _explained():
            self._search.finish()

    @event_priority(FIRST)
    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: object) -> LiveReloadServer:
        """First, so that other plugins are given ours."""
        server = PreviewServer(server, lambda: LiveSite(self._kept, self._builds, self._report_anew), self._began_at)
        if config.theme.custom_dir:
            server.watch(config.theme.custom_dir)
        return server

    def on_build_error(self, *, error: Exception) -> None:
        self._discard()
        if not isinstance(error, MkDocsException) and not log.isEnabledFor(logging.DEBUG):
            what = error if isinstance(error, InputError | UsageError) else f"{error!r}. {where_raised(error)}"
            raise Abort(f"The build failed: {what}\nFor a traceback, add --verbose.") from error

    def on_shutdown(self) -> None:
        if self._builds or (self._staging and not self._staging.is_finished):
            self._discard()

    def _discard(self) -> None:
        """Leave nothing that looks publishable."""
        self._others.stop()
        self._search.abandon()
        self._builds.clear()
        if self._staging:
            self._staging.discard()
        elif self._site_dir:
            internals.clean_site(self._site_dir)

    def _report_anew(self, edited: list[LessonPage], pages: list[LessonPage]) -> None:
        """A mistake that an edit leaves in its page is said again."""
        paths = {page.source.path for page in edited if not page.is_fallback}
        self._reported = {problem for problem in self._reported if problem.at.path not in paths}
        self._report(pages)

    def _report(self, pages: list[LessonPage]) -> None:
        found = {problem for page in pages for problem in page.rendered.problems}
        problems = sorted({*found, *repeated_ids(sharing_ids(pages))} - self._reported)
        self._reported.update(problems)
        if self.take_problem:
            for problem in problems:
                self.take_problem(problem)
        elif problems:
            raise PluginError("\n".join(map(str, problems)))
