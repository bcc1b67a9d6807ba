"""Loading any site's mkdocs.yml, also when some of what it lists isn't installed."""

import os
import traceback
from collections.abc import Callable, Collection
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml
from markdown.util import get_installed_extensions
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from mkdocs.plugins import get_plugins
from mkdocs.utils import get_theme_names
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Place, UsageError, where_raised
from lessonkit.core.yaml_limits import check_limits

_ABSENT = object()
_WRONG_FORM = (TypeError, ValueError, AttributeError, LookupError, RecursionError)


@dataclass
class Configuration:
    config: MkDocsConfig
    plugins: dict[str, dict[str, Any]]
    """The options of every enabled plugin, loaded or not."""
    absent: set[str]
    """What it lists that isn't installed."""
    warnings: list[tuple[str, str]]


def load_config(file: Path, keep_plugin: Callable[[str], bool]) -> Configuration:
    try:
        return _load(file, keep_plugin, set())
    except UsageError:
        raise
    except Exception as error:
        # MkDocs and its plugins check few of their options' types, and a hook can raise anything.
        frames = traceback.extract_tb(error.__traceback__)
        if isinstance(error, _WRONG_FORM) and not any(frame.name == "<module>" for frame in frames):
            raise UsageError(f"{file.name}: a setting has the wrong form: {error}") from None
        raise UsageError(f"{file.name}: a hook or plugin failed to load: {error!r}. {where_raised(error)}") from None


def _load(file: Path, keep_plugin: Callable[[str], bool], absent: set[str]) -> Configuration:
    config = MkDocsConfig(config_file_path=str(file))
    raw = _read(file, config, absent)
    try:
        plugins = {name: own for name, own in _by_name(raw.get("plugins")).items() if own.get("enabled", True)}
        extensions = _by_name(raw.get("markdown_extensions"))
    except (TypeError, AttributeError):
        raise UsageError(f"{file.name}: 'plugins' and 'markdown_extensions' must be lists of names.") from None

    installed = get_plugins().keys() if plugins else set()
    known = {name for name in plugins if {name.lstrip("/"), f"material/{name}"} & installed}
    absent.update(f"the plugin '{name}'" for name in plugins.keys() - known)
    raw["plugins"] = {name: dict(own) for name, own in plugins.items() if name in known and keep_plugin(name)}

    short_names = {point.name for point in get_installed_extensions()}
    raw["markdown_extensions"] = {name: own for name, own in extensions.items() if _importable(name, short_names)}
    absent.update(f"the extension '{name}'" for name in extensions.keys() - raw["markdown_extensions"].keys())
    if "pymdownx.snippets" in extensions:
        _anchor_includes(extensions["pymdownx.snippets"], file.parent)

    theme = raw.get("theme")
    name = theme.get("name") if isinstance(theme, dict) else theme
    if name and name not in get_theme_names():
        absent.add(f"the theme '{name}'")
        del raw["theme"]

    config.load_dict({**raw, "strict": False})
    errors, warnings = config.validate()
    if errors:
        raise UsageError("\n".join(f"{file.name}: '{key}': {error}" for key, error in errors))
    return Configuration(config, plugins, absent, warnings)


def _read(file: Path, config: MkDocsConfig, absent: set[str]) -> dict[str, Any]:
    def tolerant(construct: Callable[..., Any]) -> Callable[..., Any]:
        def construct_or_leave_out(loader: yaml.Loader, name: str, node: yaml.Node) -> Any:
            try:
                return construct(loader, name, node)
            except yaml.constructor.ConstructorError:
                absent.add(f"the Python name '{name}'")
                return _ABSENT

        return construct_or_leave_out

    loader = get_yaml_loader(config=config)
    for tag in ("tag:yaml.org,2002:python/name:", "tag:yaml.org,2002:python/object/apply:"):
        loader.add_multi_constructor(tag, tolerant(loader.yaml_multi_constructors[tag]))
    try:
        with file.open("rb") as stream:
            # Names the line of a wrong encoding, which the YAML reader would not.
            check_limits(Workspace(file.parent).read(file.name), Place(file.name))
            raw = yaml_load(stream, loader)
            raw = _without_absent(raw) if absent else raw
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}. Run this beside mkdocs.yml, or name it with -f.") from None
    except InputError as error:
        raise UsageError(str(error)) from None
    except (ConfigurationError, TypeError) as error:
        raise UsageError(f"{file.name}: {error}") from None
    if not isinstance(raw, dict):
        raise UsageError(f"{file.name}: expected 'key: value' lines, such as 'site_name: My course'.")
    return raw


def _without_absent(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_absent(item) for key, item in value.items() if item is not _ABSENT}
    if isinstance(value, list):
        return [_without_absent(item) for item in value if item is not _ABSENT]
    return value


def _by_name(entries: Any) -> dict[str, dict[str, Any]]:
    """MkDocs takes a mapping, or a list of names and one-key mappings."""
    named: dict[str, Any] = {}
    for entry in [entries] if isinstance(entries, dict | str) else entries or []:
        named.update({entry: None} if isinstance(entry, str) else entry.items())
    return {name: {**(options or {})} for name, options in named.items()}


def _importable(extension: str, short_names: Collection[str]) -> bool:
    return extension in short_names or find_spec(extension.replace(":", ".").partition(".")[0]) is not None


def _anchor_includes(options: dict[str, Any], root: Path) -> None:
    """A relative `base_path` starts wherever MkDocs is run: usually beside mkdocs.yml, otherwise here."""
    bases = options.get("base_path", ["."])
    bases = [bases] if isinstance(bases, str | os.PathLike) else bases
    options["base_path"] = [str(root / base) if isinstance(base, str) else base for base in bases]
    options["base_path"] += [base for base in bases if isinstance(base, str)]
