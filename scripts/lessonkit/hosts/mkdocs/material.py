"""Material's settings: our defaults for those that a site leaves out, and the one that can't work."""

from collections.abc import Mapping
from html import escape

from jinja2 import Environment, TemplateNotFound
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from lessonkit.core.course import Course
from lessonkit.core.problem import Place, Problem
from lessonkit.core.yaml_text import YamlText
from lessonkit.hosts.mkdocs import internals
from lessonkit.hosts.mkdocs.conversions import LessonPage
from lessonkit.page.reading import front_matter_of

_OUR_COLOURS = "lessonkit"
_LOGO = "assets/logo.svg"
_FEATURES = (
    "content.code.annotate",
    "content.code.copy",
    "content.tabs.link",
    "navigation.footer",
    "navigation.prune",
    "toc.follow",
)
# Each button is named for what it switches to.
_SCHEMES = (
    ("(prefers-color-scheme)", "default", "material/theme-light-dark", "nav.light"),
    ("(prefers-color-scheme: light)", "default", "material/weather-sunny", "nav.dark"),
    ("(prefers-color-scheme: dark)", "slate", "material/weather-night", "nav.system"),
)


def set_defaults(config: MkDocsConfig) -> None:
    theme, given = config.theme, internals.theme_keys_given(config)
    if theme.name != "material":
        raise PluginError("The lessonkit plugin needs `theme: {name: material}` in mkdocs.yml.")
    # No fonts, since Material's come from another host.
    defaults: dict[str, object] = {"font": False, "features": list(_FEATURES), "favicon": _LOGO, "palette": None}
    if "logo" not in (theme["icon"] or {}):
        defaults["logo"] = _LOGO
    theme.update({key: value for key, value in defaults.items() if key not in given})
    config.extra.setdefault("generator", False)


def use_our_palette(config: MkDocsConfig, strings: Mapping[str, str]) -> bool:
    """Gives whether the site has none of its own."""
    if config.theme["palette"]:
        return False
    config.theme["palette"] = [
        {
            "media": media,
            "scheme": scheme,
            "primary": _OUR_COLOURS,
            "accent": _OUR_COLOURS,
            "toggle": {"icon": icon, "name": escape(strings[name])},
        }
        for media, scheme, icon, name in _SCHEMES
    ]
    return True


def refuse_instant_navigation(config: MkDocsConfig) -> None:
    if "i18n" in config.plugins and "navigation.instant" in (config.theme["features"] or ()):
        raise PluginError(
            "mkdocs.yml: the theme's feature 'navigation.instant' can't work with the i18n plugin: it keeps the header "
            "between pages, so the language menu would lead to the first page that was opened.\n  Remove the feature."
        )


def missing_icon(page: LessonPage, environment: Environment, course: Course) -> Problem | None:
    if not (icon := page.meta.get("icon")):
        return None
    try:
        environment.get_template(f".icons/{icon}.svg")
    except TemplateNotFound:
        at = Place(page.source.path)
        if not page.file.generated_by and (found := front_matter_of(course.workspace.read(at.path))):
            at = YamlText(found[1] or "", Place(at.path, found[0] + 1)).place(["icon"])
        return Problem(at, f"there is no icon '{icon}'", "Name one of Material's, such as material/star.")
    return None


def has_own_search(config: MkDocsConfig) -> bool:
    search = config.plugins.get("material/search")
    return bool(search and search.config["enabled"])
