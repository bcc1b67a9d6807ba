"""Loading any site's mkdocs.yml, also when some of what it lists isn't installed."""

import importlib
import os
import re
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import mkdocs
import yaml
from markdown.util import get_installed_extensions
from mkdocs.config import config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from mkdocs.plugins import PluginCollection, get_plugins
from mkdocs.utils import get_theme_names
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

import lessonkit
from lessonkit.core.course import Course
from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Place, Problem, UsageError, where_raised
from lessonkit.core.yaml_limits import check_limits
from lessonkit.hosts.mkdocs.known import may_hide_blocks

Entry = tuple[str, dict[str, Any]]

_ABSENT = object()
_WRONG_FORM = (TypeError, ValueError, AttributeError, LookupError, RecursionError)


class Absent(NamedTuple):
    """Something that mkdocs.yml lists, and that isn't installed."""

    kind: str
    name: str

    def __str__(self) -> str:
        return f"the {self.kind} '{self.name}'"

    @property
    def hides_blocks(self) -> bool:
        return may_hide_blocks(self.kind, self.name)

    def problem(self, course: Course) -> Problem:
        message = f"the site doesn't build: {self} is not installed"
        fix = "Install it beside lessonkit, or remove it."
        return Problem(place_of(self.name, course), message + ", and it could hide blocks" * self.hides_blocks, fix)


@dataclass
class Configuration:
    config: MkDocsConfig
    plugins: dict[str, dict[str, Any]]
    """The options of every enabled plugin, loaded or not."""
    absent: set[Absent]
    warnings: list[tuple[str, str]]


class _Plugins(PluginCollection):
    """A hook may ask for a plugin that we left out. It gets one that is sent no events."""

    def __init__(self, config: MkDocsConfig, listed: list[Entry], keep: Callable[[str], bool]) -> None:
        super().__init__()
        self._config, self._listed, self._idle = config, listed, dict(config.plugins)
        for name, plugin in self._idle.items():
            if name in config.hooks or keep(name):
                self[name] = plugin

    def __missing__(self, key: str) -> Any:
        if key not in self._idle:
            option = config_options.Plugins(theme_key="theme")
            option.pre_validation(self._config, "plugins")
            wanted = [{name: dict(own)} for name, own in self._listed if key.endswith(name.lstrip("/"))]
            self._idle.update(option.run_validation(wanted))
        return self._idle[key]


def place_of(word: str, course: Course) -> Place:
    """The first line of mkdocs.yml that has it, outside a comment."""
    lines, whole = course.workspace.read(course.config.path).split("\n"), rf"[^#]*(?<![\w-]){re.escape(word)}(?![\w-])"
    return Place(course.config.path, next((n for n, line in enumerate(lines, 1) if re.match(whole, line)), 1))


def load_config(file: Path, keep_plugin: Callable[[str], bool], load_all: bool = False) -> Configuration:
    """`file` is as the user gave it. With `load_all`, the plugins that aren't kept have their options checked."""
    try:
        return _load(file, keep_plugin, load_all)
    except UsageError:
        raise
    except Exception as error:
        # MkDocs and its plugins check few of their options' types, and a hook can raise anything.
        frames = traceback.extract_tb(error.__traceback__)
        if isinstance(error, _WRONG_FORM) and not any(frame.name == "<module>" for frame in frames):
            raise UsageError(f"{file.name}: a setting has the wrong form: {error}") from None
        raise UsageError(
            missing_import(error, file)
            or f"{file.name}: a hook or plugin failed to load: {error!r}. {where_raised(error)}"
        ) from None


def missing_import(error: BaseException, file: Path) -> str:
    """Which hook or plugin needs which module, if that is the error."""
    if not (isinstance(error, ModuleNotFoundError) and error.name):
        return ""
    frames = traceback.extract_tb(error.__traceback__)
    # The first frame that is neither ours, MkDocs's nor the import system's.
    around = (*(f"{Path(str(each.__file__)).parent}{os.sep}" for each in (lessonkit, mkdocs, importlib)), "<")
    frame = next((each for each in frames if not each.filename.startswith(around)), frames[-1])
    at = Place(Workspace(file.absolute().parent).name(frame.filename), frame.lineno or 1)
    message = f"this hook or plugin needs the module '{error.name}', which is not installed"
    return str(Problem(at, message, "Install it beside lessonkit, with the site's other requirements."))


def _load(given: Path, keep_plugin: Callable[[str], bool], load_all: bool) -> Configuration:
    file, absent = given.absolute(), set[Absent]()
    config = MkDocsConfig(config_file_path=str(file))
    raw = _read(file, config, absent)
    try:
        listed = list(_ungrouped(_entries(raw.get("plugins"))))
        extensions: dict[str, dict[str, Any]] = {}
        for name, own in _entries(raw.get("markdown_extensions")):
            extensions[name] = own or extensions.get(name, {})
    except (TypeError, AttributeError):
        raise UsageError(f"{file.name}: 'plugins' and 'markdown_extensions' must be lists of names.") from None

    theme = raw.get("theme")
    theme = theme.get("name") if isinstance(theme, dict) else theme
    if theme and theme not in get_theme_names():
        absent.add(Absent("theme", theme))
        del raw["theme"]

    installed = get_plugins().keys() if listed else set()
    plugins = {name: own for name, own in listed if own.get("enabled") is not False}
    listed = [(name, own) for name, own in listed if {name.lstrip("/"), f"{theme}/{name}"} & installed]
    absent.update(Absent("plugin", name) for name in plugins.keys() - dict(listed).keys())
    raw["plugins"] = [{name: dict(own)} for name, own in listed if load_all or keep_plugin(name)]

    short_names = {point.name for point in get_installed_extensions()}
    raw["markdown_extensions"] = {name: own for name, own in extensions.items() if _importable(name, short_names)}
    absent.update(Absent("extension", name) for name in extensions.keys() - raw["markdown_extensions"].keys())
    if "pymdownx.snippets" in extensions:
        _anchor_includes(extensions["pymdownx.snippets"], file.parent)

    # MkDocs lets the docs folder hold its configuration, as long as -f names that by a relative path.
    if os.path.normpath(file.parent / str(raw.get("docs_dir", "docs"))) == os.path.normpath(file.parent):
        config.config_file_path = str(given)
    for name, own in (each for entry in raw["plugins"] for each in entry.items()):
        if name == "mkdocs-jupyter":
            own["execute"] = False
    config.load_dict({**raw, "strict": False})
    errors, warnings = config.validate()
    if errors:
        raise UsageError("\n".join(f"{file.name}: '{key}': {error}" for key, error in errors))
    config.plugins = _Plugins(config, listed, keep_plugin)
    return Configuration(config, plugins, absent, warnings)


def _read(file: Path, config: MkDocsConfig, absent: set[Absent]) -> dict[str, Any]:
    def tolerant(construct: Callable[..., Any]) -> Callable[..., Any]:
        def construct_or_leave_out(loader: yaml.Loader, name: str, node: yaml.Node) -> Any:
            try:
                return construct(loader, name, node)
            except yaml.constructor.ConstructorError:
                absent.add(Absent("Python name", name))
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


def _entries(entries: Any) -> Iterator[Entry]:
    """MkDocs takes a mapping, or a list of names and one-key mappings, in which a name may come twice."""
    for entry in [entries] if isinstance(entries, dict | str) else entries or []:
        for name, options in [(entry, None)] if isinstance(entry, str) else entry.items():
            yield name, {**(options or {})}


def _ungrouped(plugins: Iterable[Entry]) -> Iterator[Entry]:
    """Material's `group` stands for the plugins inside it, when it is enabled."""
    for name, options in plugins:
        if name not in ("group", "material/group"):
            yield name, options
        elif options.get("enabled"):
            yield from _ungrouped(_entries(options.get("plugins")))


def _importable(extension: str, short_names: Collection[str]) -> bool:
    return extension in short_names or find_spec(extension.replace(":", ".").partition(".")[0]) is not None


def _anchor_includes(options: dict[str, Any], root: Path) -> None:
    """A relative `base_path` starts wherever MkDocs is run: usually beside mkdocs.yml, otherwise here."""
    bases = options.get("base_path", ["."])
    bases = [bases] if isinstance(bases, str | os.PathLike) else bases
    options["base_path"] = [str(root / base) if isinstance(base, str) else base for base in bases]
    options["base_path"] += [base for base in bases if isinstance(base, str)]
