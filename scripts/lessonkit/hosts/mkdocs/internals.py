"""Every use of the internals of MkDocs and its plugins, but for the preview's server. A test fails when one moves."""

import logging
import os
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any

import mkdocs.utils
from jinja2 import Environment
from mkdocs.commands import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.yaml import RelativeDirPlaceholder, _DirPlaceholder

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

# static-i18n handles each event at priority -100.
BEFORE_I18N, AFTER_I18N = -99, -101
PAGE_LOG = logging.getLogger(Page.__module__)

_clean_directory = mkdocs.utils.clean_directory


def current_page(config: MkDocsConfig) -> Page | None:
    return config._current_page


def set_current_page(config: MkDocsConfig, page: Page | None) -> None:
    """Tell the `!relative` tag which page is being rendered."""
    config._current_page = page


def relative_tag(value: object) -> list[str] | None:
    """What a `!relative` tag in mkdocs.yml says, if this value is one."""
    return [type(value).__name__, value.suffix] if isinstance(value, _DirPlaceholder) else None


def path_from(value: Any, page_folder: Path) -> str:
    """A path in mkdocs.yml, as it would be for a page in this folder."""
    return str(page_folder / value.suffix) if isinstance(value, RelativeDirPlaceholder) else os.fspath(value)


def depends_on_page(config: MkDocsConfig) -> bool:
    """Whether an extension has a bare `!relative`, which is resolved once, when the extension is made."""
    return RelativeDirPlaceholder.__name__ in repr(config.mdx_configs)


def rendered_title(page: Page) -> str | None:
    return page._title_from_render


def set_rendered_title(page: Page, title: str | None) -> None:
    page._title_from_render = title


def alternates(file: File) -> dict[str, File]:
    """static-i18n's file for the same page in each language."""
    return getattr(file, "alternates", {})


def never_copy(file: File) -> None:
    """It stays among the files, for links to find."""
    vars(file)["copy_file"] = lambda dirty=False: None


def language_menu(config: MkDocsConfig) -> list[dict[str, str]]:
    """static-i18n puts each page's own in an attribute, which templates prefer to the setting."""
    return getattr(config.extra, "alternate", [])


def point_mermaid2_at(plugin: Any, address: str) -> None:
    """mermaid2 only accepts a library under docs/, where a build must not write."""
    plugin._javascript = address


def clean_site(site_dir: str) -> None:
    """static-i18n turns MkDocs's cleaning off while it builds, and leaves it off after an error."""
    mkdocs.utils.clean_directory = _clean_directory
    _clean_directory(site_dir)


def other_languages(config: MkDocsConfig) -> list[str]:
    i18n: Any = config.plugins.get("i18n")
    return [language for language in i18n.build_languages if language != i18n.current_language] if i18n else []


def skip_other_languages(config: MkDocsConfig, skip: bool) -> None:
    """static-i18n builds them after the default one, unless it believes that it already is doing so."""
    if i18n := config.plugins.get("i18n"):
        vars(i18n)["building"] = skip


def build_only(config: MkDocsConfig, language: str) -> None:
    """Ready the next build as static-i18n does for each other language. There is no way back."""
    skip_other_languages(config, True)
    vars(config.plugins["i18n"])["current_language"] = language
    mkdocs.utils.clean_directory = lambda directory: None


def theme_keys_given(config: MkDocsConfig) -> set[str]:
    """Those that mkdocs.yml gives a value. A loaded theme has merged them with its own defaults."""
    themes = (patch.get("theme") for patch in vars(config)["_Config__user_configs"])
    return {key for theme in themes if isinstance(theme, dict) for key, value in theme.items() if value is not None}


def language_settings(config: MkDocsConfig) -> tuple[dict[str, Any], str | None]:
    """static-i18n builds every language with the one config. It replaces some settings, and edits two in place."""
    edited = deepcopy({key: config[key] for key in ("theme", "extra")}, {id(config): config})
    return {**config, **edited}, getattr(config.plugins.get("i18n"), "current_language", None)


def restore_language(config: MkDocsConfig, settings: tuple[dict[str, Any], str | None]) -> None:
    values, language = settings
    config.data.update(values)
    if i18n := config.plugins.get("i18n"):
        vars(i18n)["current_language"] = language


def populate_page(page: Page, config: MkDocsConfig, files: Files) -> None:
    build._populate_page(page, config, files)


def build_page(page: Page, config: MkDocsConfig, pages: Sequence[File], nav: Navigation, env: Environment) -> None:
    build._build_page(page, config, pages, nav, env)


def render_page(page: Page, config: MkDocsConfig, pages: Sequence[File], nav: Navigation, env: Environment) -> str:
    """The first half of `build_page`."""
    config._current_page, page.active = page, True
    try:
        context = build.get_context(nav, pages, config, page)
        template = env.get_template(page.meta.get("template", "main.html"))
        return template.render(config.plugins.on_page_context(context, page=page, config=config, nav=nav))
    finally:
        config._current_page, page.active = None, False


def build_static_templates(config: MkDocsConfig, files: Files, nav: Navigation, env: Environment) -> None:
    for template in config.theme.static_templates:
        build._build_theme_template(template, env, files, config, nav)


def watched_paths(server: "LiveReloadServer") -> list[str]:
    return list(server._watched_paths)
