"""A site as the commands see it: its configuration, languages and pages."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mkdocs.structure.files import Files, get_files, set_exclusions
from mkdocs.structure.nav import get_navigation
from mkdocs.structure.pages import Page

from lessonkit.core.files import Workspace, folded
from lessonkit.core.languages import Languages
from lessonkit.core.problem import UsageError, suggest
from lessonkit.hosts.mkdocs.configuration import load_config
from lessonkit.hosts.mkdocs.settings import Settings, settings_from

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


def is_relevant(plugin: str) -> bool:
    return plugin.rpartition("/")[2] not in _IRRELEVANT_PLUGINS


def _may_change_markdown(plugin: str) -> bool:
    return is_relevant(plugin) and plugin.rpartition("/")[2] not in _BUILD_PLUGINS


@dataclass(frozen=True)
class Source:
    """One Markdown file that a reader can see."""

    path: str
    uri: str
    """Its path inside the docs folder."""
    key: str
    """The name that it shares with its translations."""
    language: str


class Project:
    def __init__(self, config_file: Path) -> None:
        # MkDocs's own remarks on a partial build would only repeat ours, without the line.
        logging.getLogger("mkdocs").setLevel(logging.CRITICAL)
        self.config_file = config_file.absolute()
        self.workspace = Workspace(self.config_file.parent)
        self.absent: set[str] = set()
        self.config, plugins = load_config(self.config_file, _may_change_markdown, self.absent)
        self.uses_lessonkit = "lessonkit" in plugins
        self.settings: Settings = settings_from(plugins.get("lessonkit", {}))
        try:
            self.languages = Languages.of(plugins.get("i18n"), self.settings.single_language)
        except (KeyError, TypeError, AttributeError, StopIteration):
            raise UsageError(
                f"{config_file.name}: each of the i18n plugin's 'languages' needs a 'locale' and a 'name', "
                "and one needs 'default: true'."
            ) from None
        self.docs = self.workspace.name(self.config.docs_dir)

    @cached_property
    def files(self) -> Files:
        """The files after the site's other plugins and hooks have had their say."""
        plugins = self.config.plugins
        try:
            plugins.on_startup(command="build", dirty=False)
            self.config = plugins.on_config(self.config)
            plugins.on_pre_build(config=self.config)
            files = plugins.on_files(get_files(self.config), config=self.config)
            set_exclusions(files, self.config)
            if plugins:
                plugins.on_nav(get_navigation(files, self.config), config=self.config, files=files)
        except Exception as error:
            raise UsageError(f"A plugin or hook of this site failed: {error!r}") from error
        return files

    @cached_property
    def sources(self) -> list[Source]:
        found = []
        for file in self.files.documentation_pages():
            key, language = self.languages.split(file.src_uri)
            if not language or language in self.languages.names:
                found.append(Source(f"{self.docs}/{file.src_uri}", file.src_uri, key, language))
        return sorted(found, key=lambda source: source.path)

    def page(self, source: Source) -> Page:
        file = self.files.src_uris[source.uri]
        return file.page or Page(None, file, self.config)

    def select(self, names: Iterable[str]) -> list[Source]:
        """The pages with these paths, or in these folders. With no names, every page."""
        chosen: dict[Source, None] = {}
        for name in names:
            starts = (Path.cwd(), self.workspace.root, Path(self.config.docs_dir))
            paths = {folded(self.workspace.name(start / name.replace("\\", "/"))) for start in starts}
            folders = tuple(f"{path}/" for path in paths)
            matches = [
                source
                for source in self.sources
                if folded(source.path) in paths
                or folded(f"{self.docs}/{source.key}") in paths
                or folded(source.path).startswith(folders)
            ]
            if not matches:
                raise UsageError(f"No page at '{name}'. {suggest(name, (s.path for s in self.sources))}")
            chosen.update(dict.fromkeys(matches))
        return list(chosen) or self.sources
