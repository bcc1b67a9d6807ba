"""One language's finished build, kept so that single pages can be converted and written again."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.nav import Navigation

from lessonkit.hosts.mkdocs import internals, reach
from lessonkit.hosts.mkdocs.conversions import LessonPage
from lessonkit.hosts.mkdocs.language_build import LanguageBuild


class KeptLanguage:
    """Each method that writes gives the files that it changed."""

    def __init__(self, build: LanguageBuild, files: Files, nav: Navigation, env: Environment, is_preview: bool) -> None:
        self.build, self.files, self._nav, self._env = build, files, nav, env
        self._config = config = build.config
        self.is_traced = (
            is_preview
            and build.conversions.conditions is not None
            and reach.has_known_plugins(config)
            and not (config.strict or config.extra_templates)
            and all(file.inclusion is not InclusionLevel.DRAFT for file in files)
        )
        """Whether we know all that an edit can reach. If not, nothing here may be used."""
        self._settings = internals.language_settings(config) if self.is_traced else ({}, None)
        self._documents = files.documentation_pages()

    @contextmanager
    def resumed(self, under_way: list[LanguageBuild]) -> Iterator[None]:
        """The other methods need this. `under_way` is where the plugin looks for the current build."""
        internals.restore_language(self._config, self._settings)
        under_way.append(self.build)
        try:
            yield
        finally:
            under_way.pop()

    def convert(self, page: LessonPage) -> None:
        self.build.forget_title(page)
        internals.populate_page(page, self._config, self.files)
        self.build.conversions.finish(self.files)
        self.build.check_icons([page], self._env)
        self.build.escape_title(page)

    def write(self, page: LessonPage) -> set[str]:
        destination = page.file.abs_dest_path
        with self._drafting() as (draft, changed):
            page.file.abs_dest_path = str(draft / page.file.dest_uri)
            try:
                internals.build_page(page, self._config, self._documents, self._nav, self._env)
            finally:
                page.file.abs_dest_path = destination
        return changed

    def export_page(self, page: LessonPage) -> set[str]:
        with self._drafting() as (draft, changed):
            self.build.export_page(page, draft)
        return changed

    def export_lists(self) -> set[str]:
        with self._drafting() as (draft, changed):
            self.build.export_lists(draft)
        return changed

    def check_anchors(self, page: LessonPage, incoming: bool) -> None:
        for each in self.build.pages if incoming else [page]:
            if each is page or page.file in (each.links_to_anchors or ()):
                each.validate_anchor_links(files=self.files, log_level=self._config.validation.links.anchors)

    def write_static_templates(self) -> None:
        internals.build_static_templates(self._config, self.files, self._nav, self._env)

    @contextmanager
    def _drafting(self) -> Iterator[tuple[Path, set[str]]]:
        """Files are made aside and moved in, so that no request gets half of one."""
        changed: set[str] = set()
        with TemporaryDirectory(prefix="lessonkit-") as draft:
            yield Path(draft), changed
            for new in filter(Path.is_file, list(Path(draft).rglob("*"))):
                old = Path(self._config.site_dir, new.relative_to(draft))
                if not old.is_file() or old.read_bytes() != new.read_bytes():
                    old.parent.mkdir(parents=True, exist_ok=True)
                    shutil.move(new, old)
                    changed.add(str(old))
