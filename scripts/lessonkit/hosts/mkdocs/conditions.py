"""What in a site's configuration its pages depend on, and whether all of that can be traced."""

import json
import logging
import os
from collections.abc import Mapping
from dataclasses import is_dataclass
from datetime import date
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType

from babel import Locale
from mkdocs.config.defaults import MkDocsConfig

from lessonkit.core.course import Course
from lessonkit.core.files import fingerprint
from lessonkit.core.store import FOLDER, Store, digest
from lessonkit.hosts.mkdocs import internals, known
from lessonkit.hosts.mkdocs.rendering import extension_modules

_RANDOM = os.urandom(16).hex()
# These say where a site goes or which files it has, or are described in another way.
_NOT_SHOWN = {"site_dir", "dev_addr", "strict", "exclude_docs", "draft_docs", "not_in_nav", "plugins", "mdx_configs"}


class _UntraceableError(Exception):
    pass


def store_of(config: MkDocsConfig, course: Course) -> Store | None:
    """None where its folder would be among the files that MkDocs publishes or watches."""
    root = course.workspace.root
    folder, watched = (root / FOLDER).resolve(), (config.docs_dir, config.theme.custom_dir, *config.watch)
    if os.environ.get("LESSONKIT_NO_CACHE") or any(folder.is_relative_to(Path(d).resolve()) for d in watched if d):
        return None
    return Store(root)


def conditions_of(config: MkDocsConfig, course: Course, *more: object) -> str | None:
    """None if an extension, or a function in its options, could depend on anything."""
    modules = extension_modules(config)
    options = {name: dict(own) for name, own in config.mdx_configs.items() if own}
    if not all(isinstance(each, str) for each in config.markdown_extensions):
        return None
    if not all(map(known.is_traceable, modules)) or any(map(_reads_elsewhere, options.values())):
        return None
    if "pymdownx.snippets" in config.markdown_extensions:
        own = options.setdefault("pymdownx.snippets", {})
        own["base_path"] = _bases(own.get("base_path", "."))
    packages = (find_spec(name) for name in sorted({module.partition(".")[0] for module in modules}))
    code = [fingerprint(package.origin) for package in packages if package and package.origin]
    markdown = [config.markdown_extensions, options, code, config.validation, config.use_directory_urls]
    settings = [os.getcwd(), course.config, course.docs, course.uses_lessonkit, course.playground, course.languages]
    settings += [course.defaults, course.translatable, course.official_links, course.mermaid]
    return _described([markdown, settings, internals.PAGE_LOG.isEnabledFor(logging.DEBUG), more])


def theme_conditions(config: MkDocsConfig, conditions: str | None) -> str | None:
    """A page's `conditions`, with every other setting that a template could read."""
    settings = {key: value for key, value in config.items() if key not in _NOT_SHOWN}
    plugins = {name: plugin.config for name, plugin in config.plugins.items()}
    return conditions and _described([conditions, settings, plugins])


def lifetime_of(config: MkDocsConfig) -> str:
    """A hook or an unknown plugin may alter Markdown itself, so pages made beside one end with the process."""
    if not config.hooks and all(map(known.leaves_markdown_alone, config.plugins)):
        return ""
    files = [config.config_file_path, *(getattr(hook, "__file__", "") for hook in config.plugins.values())]
    return digest(_RANDOM, str(os.getpid()), *(fingerprint(file) for file in files if file))


def _reads_elsewhere(options: Mapping[str, object]) -> bool:
    """Includes from the web, or a site's own icons."""
    inner = options.get("options")
    return bool(options.get("url_download") or (isinstance(inner, Mapping) and inner.get("custom_icons")))


def _bases(given: object) -> list[object]:
    """A relative one starts where the command is run."""
    bases = given if isinstance(given, list) else [given]
    return list(dict.fromkeys(os.path.abspath(base) if isinstance(base, str) else base for base in bases))


def _described(value: object) -> str | None:
    try:
        return json.dumps(value, default=_describe)
    except (_UntraceableError, TypeError, ValueError):
        return None


def _describe(value: object) -> object:
    """A value that is made anew each time mkdocs.yml is loaded, in terms that stay the same."""
    if isinstance(value, Mapping):
        return dict(value)
    if is_dataclass(value) and type(value).__module__.startswith("lessonkit."):
        return vars(value)
    if isinstance(value, Locale | date):
        return str(value)
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, FunctionType) and "<" not in value.__qualname__ and known.is_traceable(value.__module__):
        return [value.__module__, value.__qualname__]
    if tag := internals.relative_tag(value):
        return tag
    raise _UntraceableError
