"""The options of the `lessonkit` plugin in mkdocs.yml."""

from typing import Any

from mkdocs.config import config_options as option
from mkdocs.config.base import Config

from lessonkit.core.problem import UsageError

# The plugin turns these on: pinned heading ids and blocks inside containers depend on them.
REQUIRED_EXTENSIONS = ("attr_list", "pymdownx.superfences")


class OfficialSite(Config):
    base = option.Type(str)
    """An address in which `{language}` stands for the reader's language."""
    languages = option.DictOfItems(option.Type(str), default={})
    """How that site spells each language that it has. Others get the first."""
    pages = option.DictOfItems(option.Type(str))


class Settings(Config):
    official_links = option.ListOfItems(option.SubConfig(OfficialSite), default=[])
    single_language = option.DictOfItems(option.Type(str), default={})
    playground = option.Type(bool, default=True)
    search = option.Type(bool, default=True)


def settings_from(options: dict[str, Any]) -> Settings:
    settings = Settings()
    settings.load_dict({key: value for key, value in options.items() if key != "enabled"})
    errors, warnings = settings.validate()
    if faults := [*errors, *warnings]:
        raise UsageError("\n".join(f"mkdocs.yml: lessonkit option '{key}': {fault}" for key, fault in faults))
    return settings
