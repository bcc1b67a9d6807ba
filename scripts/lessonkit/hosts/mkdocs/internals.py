"""Every use of the internals of MkDocs and its plugins. Its test fails when one of them moves."""

import logging
import os
from pathlib import Path
from typing import Any

import mkdocs.utils
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page
from mkdocs.utils.yaml import RelativeDirPlaceholder, _DirPlaceholder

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


def theme_keys_given(config: MkDocsConfig) -> set[str]:
    """Those that mkdocs.yml gives a value. A loaded theme has merged them with its own defaults."""
    themes = (patch.get("theme") for patch in vars(config)["_Config__user_configs"])
    return {key for theme in themes if isinstance(theme, dict) for key, value in theme.items() if value is not None}
