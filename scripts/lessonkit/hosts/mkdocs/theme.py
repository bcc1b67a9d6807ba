"""Puts our templates and assets over Material's."""

import re
from pathlib import Path

import jinja2
import jinja2.ext
import rcssmin
import rjsmin
from jinja2.bccache import Bucket
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_theme_dir

from lessonkit.core.languages import LOCALE
from lessonkit.core.strings import theme_folders
from lessonkit.core.vendored import THEME
from lessonkit.hosts.mkdocs.material import has_own_search


class _CompiledTemplates(jinja2.BytecodeCache):
    """Each language, and each rebuild, gets a new environment. Jinja checks these against the source."""

    def __init__(self) -> None:
        self._compiled: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._compiled:
            bucket.bytecode_from_string(self._compiled[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()


class _Unindented(jinja2.ext.Extension):
    """Material's templates and ours have no text in which indentation counts."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        is_known = filename and any(Path(filename).is_relative_to(each) for each in (get_theme_dir("material"), THEME))
        return re.sub(r"\n[ \t]+", "\n", source) if is_known else source


_NAMED_COLOUR = re.compile(r"(?<=[{}])[^{}]*data-md-color-(?:primary|accent)[^{}]*\{[^{}]*\}")
_STYLES = "assets/lesson.css"
_MINIFIERS = {".css": rcssmin.cssmin, ".js": rjsmin.jsmin}
_compiled = _CompiledTemplates()


def _folders(config: MkDocsConfig) -> list[Path]:
    return theme_folders(Path(config.theme.custom_dir) if config.theme.custom_dir else None)


def hide_material(config: MkDocsConfig) -> None:
    """While MkDocs lists the theme's files, or it would go through Material's 14,000 icons for each language."""
    others = (folder for folder in config.theme.dirs if folder != get_theme_dir("material"))
    config.theme.dirs = list(dict.fromkeys([*map(str, _folders(config)), *others]))


def restore_material(files: Files, config: MkDocsConfig) -> None:
    """Its plugins read its templates, and a site needs some of its files."""
    material = Path(get_theme_dir("material"))
    config.theme.dirs.append(str(material))
    scripts = "**/*.js" if has_own_search(config) else "*.js"
    for pattern in ("stylesheets/*.css", "images/*", f"javascripts/{scripts}"):
        for asset in sorted(material.glob(f"assets/{pattern}")):
            if (uri := asset.relative_to(material).as_posix()) not in files.src_uris:
                files.append(File(uri, str(material), config.site_dir, False))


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
    """Ours take the names of Material's, and reach those under `material/`."""
    environment.loader = jinja2.ChoiceLoader(
        [
            jinja2.FileSystemLoader(config.theme.dirs),
            jinja2.PrefixLoader({"material": jinja2.FileSystemLoader(get_theme_dir("material"))}),
            jinja2.FunctionLoader(_nearest_language),
        ]
    )
    environment.bytecode_cache = _compiled
    environment.add_extension(_Unindented)
    environment.policies["json.dumps_kwargs"] = {"sort_keys": True, "ensure_ascii": False, "separators": (",", ":")}


def add_styles(files: Files, config: MkDocsConfig) -> None:
    """Each feature keeps a stylesheet of its own, and a reader gets them in one request."""
    _add_dark_scheme(files, config)
    features = [f"assets/{each.parent.name}/style.css" for each in sorted(THEME.glob("assets/*/style.css"))]
    parts = [
        files.src_uris[name]
        for name in ([_STYLES] if _STYLES in files.src_uris else features)
        if name in files.src_uris
    ]
    # The 404 page takes the theme's alone, so that file stays.
    joined = "\n".join(file.content_string for file in [files.src_uris["assets/theme.css"], *parts])
    for file in parts:
        files.remove(file)
    files.append(File.generated(config, _STYLES, content=joined))


def minify(files: Files) -> None:
    """A site's own files stay as they are, since no test shows that they would survive it."""
    for source in THEME.glob("assets/**/*.*s"):
        file = files.get_file_from_path(source.relative_to(THEME).as_posix())
        if file and source.suffix in _MINIFIERS and file.abs_src_path and source.samefile(file.abs_src_path):
            file.content_string = _MINIFIERS[source.suffix](source.read_text("utf-8"))


def _add_dark_scheme(files: Files, config: MkDocsConfig) -> None:
    """With our palette, a page needs Material's dark scheme and none of its named colours."""
    for palette in Path(get_theme_dir("material")).glob("assets/stylesheets/palette.*.css"):
        uri = f"assets/stylesheets/{palette.name.replace('palette', 'slate')}"
        files.append(File.generated(config, uri, content=_NAMED_COLOUR.sub("", palette.read_text("utf-8"))))
