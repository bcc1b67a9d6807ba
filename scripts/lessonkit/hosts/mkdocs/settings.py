"""What lessonkit takes from mkdocs.yml, and what it adds."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.config import config_options as option
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.meta import get_data

from lessonkit.core.course import Course, Source
from lessonkit.core.defaults import SettingsReader, SiteDefaults, locate_in
from lessonkit.core.files import Workspace
from lessonkit.core.languages import Languages
from lessonkit.core.problem import InputError, Place, UsageError
from lessonkit.hosts.mkdocs import internals

# The plugin turns these on: pinned heading ids and blocks inside containers depend on them.
_REQUIRED_EXTENSIONS = ("attr_list", "pymdownx.superfences")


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
    translatable = option.ListOfItems(option.Type(str), default=[])
    search = option.Type(bool, default=True)


def _settings_from(options: Mapping[str, Any]) -> Settings:
    if isinstance(options, Settings):
        return options
    settings = Settings()
    settings.load_dict({key: value for key, value in options.items() if key != "enabled"})
    errors, warnings = settings.validate()
    if faults := [*errors, *warnings]:
        raise UsageError("\n".join(f"mkdocs.yml: lessonkit option '{key}': {fault}" for key, fault in faults))
    return settings


def course_of(config: MkDocsConfig, plugins: Mapping[str, Mapping[str, Any]]) -> Course:
    """`plugins` holds the options of each enabled plugin, by name."""
    file, settings = Path(config.config_file_path).absolute(), _settings_from(plugins.get("lessonkit", {}))
    try:
        languages = Languages.of(plugins.get("i18n"), settings.single_language)
    except (KeyError, TypeError, AttributeError, StopIteration):
        raise UsageError(
            f"{file.name}: each of the i18n plugin's 'languages' needs a 'locale' and a 'name', "
            "and one needs 'default: true'."
        ) from None
    workspace = Workspace(file.parent)
    return Course(
        workspace=workspace,
        config=Place(file.name),
        docs=workspace.name(config.docs_dir),
        split_meta=get_data,
        languages=languages,
        uses_lessonkit="lessonkit" in plugins,
        playground=settings.playground,
        defaults=_defaults(config, Workspace(file.parent), file.name),
        translatable=settings.translatable,
        official_links=settings.official_links,
        mermaid=dict(plugins.get("mermaid2", {}).get("arguments") or {}),
        include_options=partial(_include_options, config, file.parent),
        custom_theme=Path(config.theme.custom_dir) if config.theme.custom_dir else None,
    )


def _defaults(config: MkDocsConfig, workspace: Workspace, name: str) -> SiteDefaults:
    """A mistake stops everything, since it may be in the setting that keeps blocks from being run."""
    try:
        return SettingsReader(lambda keys: locate_in(workspace.read(name), Place(name), keys)).site(config.extra)
    except InputError as error:
        raise UsageError(str(error)) from None


def _include_options(config: MkDocsConfig, root: Path, source: Source) -> dict[str, Any] | None:
    if "pymdownx.snippets" not in config.markdown_extensions:
        return None
    options = config.mdx_configs.get("pymdownx.snippets", {})
    bases = options.get("base_path", ["."])
    folder = (root / source.path).parent
    return {
        **options,
        "base_path": [internals.path_from(base, folder) for base in (bases if isinstance(bases, list) else [bases])],
    }


def adapt_markdown(config: MkDocsConfig) -> None:
    from pymdownx.superfences import fence_code_format

    config.markdown_extensions += [name for name in _REQUIRED_EXTENSIONS if name not in config.markdown_extensions]
    # Any other formatter for these fences would hand them to a script in the browser.
    fences = config.mdx_configs.setdefault("pymdownx.superfences", {}).setdefault("custom_fences", [])
    fences[:] = [fence for fence in fences if fence["name"] != "mermaid"]
    fences.append({"name": "mermaid", "class": "diagram-source", "format": fence_code_format})
