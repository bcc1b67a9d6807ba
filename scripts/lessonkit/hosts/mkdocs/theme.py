"""Puts our templates and assets over Material's."""

import re
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_theme_dir

from lessonkit.core.languages import LOCALE
from lessonkit.core.strings import theme_folders
from lessonkit.core.vendored import THEME


class _CompiledTemplates(jinja2.BytecodeCache):
    """Each language, and each rebuild, gets a new environment. Jinja checks these against the source."""

    def __init__(self) -> None:
        self._compiled: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._compiled:
            bucket.bytecode_from_string(self._compiled[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()


_compiled = _CompiledTemplates()


def _folders(config: MkDocsConfig) -> list[Path]:
    return theme_folders(Path(config.theme.custom_dir) if config.theme.custom_dir else None)


def use_our_assets(config: MkDocsConfig) -> None:
    """MkDocs would list Material's 14,000 icons for each language, and copy scripts that we don't load."""
    if config.theme.name != "material":
        raise PluginError("The lessonkit plugin needs `theme: {name: material}` in mkdocs.yml.")
    config.theme.dirs = [str(folder) for folder in _folders(config)]
    config.theme["font"] = False


def add_stylesheet(files: Files, config: MkDocsConfig) -> None:
    material = Path(get_theme_dir("material"))
    for sheet in material.glob("assets/stylesheets/main.*.min.css"):
        files.append(File(sheet.relative_to(material).as_posix(), str(material), config.site_dir, False))


def _nearest_language(name: str) -> str | None:
    """Material's words for a locale that it lacks, such as pt-PT: those of pt, or else of en."""
    folder, _, locale = name.removesuffix(".html").rpartition("/")
    if folder != "partials/languages" or not LOCALE.fullmatch(locale):
        return None
    shorter = re.sub(r"[-_]?[^-_]+$", "", locale) or "en"
    return (
        f'{{% import "{folder}/{shorter}.html" as base %}}{{% macro t(key) %}}'
        f'{{{{ "{locale.replace("_", "-")}" if key == "language" else base.t(key) }}}}{{% endmacro %}}'
    )


def use_our_templates(environment: jinja2.Environment, config: MkDocsConfig) -> None:
    files = jinja2.FileSystemLoader([*_folders(config), get_theme_dir("material")])
    environment.loader = jinja2.ChoiceLoader([files, jinja2.FunctionLoader(_nearest_language)])
    environment.bytecode_cache = _compiled


def join_styles(files: Files, config: MkDocsConfig) -> None:
    """Each feature keeps a stylesheet of its own, and a reader gets them in one request."""
    styles = [
        files.get_file_from_path(f"assets/{each.parent.name}/style.css")
        for each in sorted(THEME.glob("assets/*/style.css"))
    ]
    for file in filter(None, styles):
        files.remove(file)
    if "assets/lesson.css" not in files.src_uris:
        joined = "\n".join(file.content_string for file in styles if file)
        files.append(File.generated(config, "assets/lesson.css", content=joined))
