"""What a page's HTML can show of other pages, and so how far an edit reaches."""

import os
from copy import deepcopy
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from lessonkit.core.vendored import THEME
from lessonkit.hosts.mkdocs.outline import Outline

_KNOWN_PLUGINS = {"lessonkit", "lessonkit-collector", "i18n", "mermaid2"}


def has_known_plugins(config: MkDocsConfig) -> bool:
    """Any other plugin, or a hook, might carry something from one page to another."""
    return set(config.plugins) <= _KNOWN_PLUGINS


def own_theme_files(config: MkDocsConfig) -> list[str]:
    """Through links too, as Jinja finds them."""
    folder = Path(config.theme.custom_dir or THEME)
    found = () if folder.samefile(THEME) else os.walk(folder, followlinks=True)
    return sorted(os.path.join(parent, name) for parent, _, names in found for name in names)


def has_own_templates(config: MkDocsConfig) -> bool:
    """They may show anything of any page."""
    return any(file.endswith((".html", ".xml")) for file in own_theme_files(config))


def sums_up_course(page: Page, outline: Outline) -> bool:
    """Such a page shows more of the others than `in_menus`."""
    return page is outline.home or "template" in page.meta


def in_menus(page: Page) -> object:
    """All that other pages' menus, and the course's order, take from a page."""
    return page.title, deepcopy({key: value for key, value in page.meta.items() if key != "description"})
