"""`lessonkit new`."""

import json
import os
import posixpath
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

from markdown.extensions.toc import slugify_unicode
from mkdocs.utils.meta import get_data

from lessonkit.core.course import Course
from lessonkit.core.files import Workspace, folded
from lessonkit.core.languages import LOCALE, Languages
from lessonkit.core.problem import Place, UsageError
from lessonkit.core.vendored import THEME
from lessonkit.features.translations.freshness import Translation
from lessonkit.features.translations.stamps import stamps_path
from lessonkit.page.lines import tidy_start
from lessonkit.page.reading import read_markdown

_TEMPLATES = Path(__file__).parent
_FIRST_LESSON = "modulo-1/primeira-licao"
_FIRST_TITLES = {"pt": "Primeira lição", "en": "First lesson", "es": "Primera lección"}
_FIRST_DOMAINS = {"pt": "Módulo 1", "en": "Module 1", "es": "Módulo 1"}


def new_site(folder: Path) -> list[str]:
    source = _TEMPLATES / "site"
    found = sorted(file for file in source.rglob("*") if file.is_file())
    files = {file.relative_to(source).as_posix(): file.read_text("utf-8") for file in found}
    if (folder / ".gitignore").exists():
        del files[".gitignore"]
    for language, title in _FIRST_TITLES.items():
        position = {"domain": _FIRST_DOMAINS[language], "lesson": 1}
        files[f"docs/{_FIRST_LESSON}/index.{language}.md"] = _lesson(language, _FIRST_LESSON, title, position)
    course = Course(Workspace(folder), Place("mkdocs.yml"), "docs", get_data, Languages(dict(_FIRST_TITLES), "pt"))
    pages = ("index", "practice", f"{_FIRST_LESSON}/index")
    translations = [(f"{page}.pt.md", f"{page}.{language}.md") for page in pages for language in ("en", "es")]
    return _create(course, files, translations)


def new_lesson(course: Course, written: str, title: str | None) -> list[str]:
    if not course.uses_lessonkit:
        raise UsageError("This site doesn't use the lessonkit plugin. Start one with: lessonkit new site DIR")
    folder = posixpath.normpath(unicodedata.normalize("NFC", written).replace("\\", "/"))
    folder = folder.removeprefix(f"{course.docs}/")
    if re.search(r'^/|(^|/)\.|[:*?"<>|#%]', folder):
        raise UsageError(f"'{written}' can't be a lesson's folder. Give one inside {course.docs}/, as in part-1/loops.")
    name = posixpath.basename(folder).replace("-", " ")
    languages, key = course.languages, f"{folder}/index.md"
    if taken := [
        source.path for source in course.sources if folded(source.key) in (folded(key), folded(f"{folder}.md"))
    ]:
        raise UsageError(f"{taken[0]} already exists. Nothing was written.")
    # A language that we have no text for is left to its translator, unless it is the original's.
    only = languages.only_language(key)
    others = [] if only else [code for code in languages.names if code[:2] in _FIRST_TITLES]
    paths = {code: f"{course.docs}/{languages.uri(key, code)}" for code in [only or languages.default, *others]}
    number = 1 + max(_numbers(_neighbours(course, folder, languages.default), "lesson"), default=0)
    files = {}
    for language, path in paths.items():
        neighbours = _neighbours(course, folder, language)
        domain = next(({"domain": meta["domain"]} for meta in neighbours if "domain" in meta), {})
        position = {**domain, "lesson": number}
        if number <= (total := max(_numbers(neighbours, "lessons"), default=0)):
            position["lessons"] = total
        files[path] = _lesson(language, folder, title or name[:1].upper() + name[1:], position)
    original = languages.uri(key, languages.default)
    return _create(
        course, files, [(original, languages.uri(key, code)) for code in others if code != languages.default]
    )


def new_language(course: Course, code: str) -> str:
    if not LOCALE.fullmatch(code):
        raise UsageError(f"'{code}' is not a language code. Write it like fr, pt-PT or zh-Hans.")
    if not course.custom_theme:
        raise UsageError("Strings go in the theme's custom_dir. Add 'custom_dir: overrides' under 'theme:'.")
    path = f"{course.workspace.name(course.custom_theme)}/strings/{code}.yml"
    nearest = code[:2] if code[:2] in _FIRST_TITLES else "en"
    return _create(course, {path: (THEME / f"strings/{nearest}.yml").read_text("utf-8")}, [])[0]


def _neighbours(course: Course, folder: str, language: str) -> list[dict[str, Any]]:
    """The front matter of the pages that a new lesson will be listed with."""
    group = folder.partition("/")[0] + "/"
    sources = (source for source in course.sources if source.key.startswith(group) and source.language == language)
    return [get_data(tidy_start(read_markdown(course.workspace, source.path)))[1] for source in sources]


def _numbers(pages: list[dict[str, Any]], key: str) -> list[int]:
    return [meta[key] for meta in pages if isinstance(meta.get(key), int)]


def _lesson(language: str, folder: str, title: str, position: Mapping[str, Any]) -> str:
    template = _TEMPLATES / f"lesson/index.{language[:2] if language[:2] in _FIRST_TITLES else 'en'}.md"
    return Template(template.read_text("utf-8")).substitute(
        title=re.sub(r"[\\`*_\[\]{}#]", r"\\\g<0>", " ".join(title.split())).replace("&", "&amp;").replace("<", "&lt;"),
        name=slugify_unicode(folder.replace("/", " "), "-"),
        position="\n".join(f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in position.items()),
    )


def _create(course: Course, files: Mapping[str, str], translations: list[tuple[str, str]]) -> list[str]:
    """Write all the files, or none if one exists. The translations among them start out accepted."""
    pairs = [(course.source(original), course.source(uri)) for original, uri in translations]
    paths = [*files, *dict.fromkeys(stamps_path(original) for original, _ in pairs)]
    if taken := [path for path in paths if os.path.lexists(course.workspace.root / path)]:
        raise UsageError(f"{taken[0]} already exists. Nothing was written.")
    for path, text in files.items():
        course.workspace.write(path, text)
    for translation in (Translation(course, *pair) for pair in pairs):
        translation.accept(translation.original_sections, {})
    return paths
