"""`lessonkit new`."""

import json
import os
import posixpath
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from string import Template
from textwrap import indent
from typing import Any

import yaml
from markdown.extensions.toc import slugify_unicode
from mkdocs.utils.meta import get_data

from lessonkit.core.course import Course
from lessonkit.core.files import Workspace, folded
from lessonkit.core.languages import LOCALE, Languages
from lessonkit.core.problem import Place, UsageError
from lessonkit.core.vendored import THEME
from lessonkit.features.translations.freshness import Translation
from lessonkit.features.translations.stamps import stamps_path
from lessonkit.hosts.mkdocs.scaffold.wording import WORDS, has_text, languages_of, nearest
from lessonkit.page.lines import tidy_start
from lessonkit.page.reading import read_markdown

_TEMPLATES = Path(__file__).parent
_WORKFLOW = ".github/workflows/publish.yml"
_PAGES = ("index", "practice")
# A folder that is already a project has its own.
_KEPT = (".gitignore", "requirements.txt")


def new_site(folder: Path, languages: Languages | None = None, source: str = "") -> list[str]:
    """`source` is the address from which the workflow installs lessonkit."""
    languages = languages or languages_of(",".join(WORDS))
    original, first = languages.default, WORDS[nearest(languages.default)].folder
    files = {name: _template(name) for name in _KEPT if not (folder / name).exists()}
    files["mkdocs.yml"] = _configuration(languages)
    files[_WORKFLOW] = _template(_WORKFLOW).replace(" || '$source'", f" || '{source}'" if source else "")
    files["overrides/.gitkeep"] = ""
    written = _written_in(languages)
    for code in written:
        words = WORDS[nearest(code)]
        files |= {f"docs/{page}.{code}.md": _template(f"docs/{page}.{nearest(code)}.md") for page in _PAGES}
        files[f"docs/{first}/index.{code}.md"] = _lesson(
            code, first, words.lesson, {"domain": words.module, "lesson": 1}
        )
    files |= {f"overrides/strings/{code}.yml": _strings(code) for code in languages.names if not has_text(code)}
    course = Course(Workspace(folder), Place("mkdocs.yml"), "docs", get_data, languages)
    pages = (*_PAGES, f"{first}/index")
    translations = [(f"{page}.{original}.md", f"{page}.{code}.md") for page in pages for code in written[1:]]
    return _create(course, dict(sorted(files.items())), translations)


def left_to_translate(languages: Languages) -> list[str]:
    """What a new site lacks in each language that we have no text for."""
    notes = []
    for code in (code for code in languages.names if not has_text(code)):
        pages = (
            f"the .{code}.md pages in docs/, and site_name in mkdocs.yml, which are in English too"
            if code == languages.default
            else f"each .{languages.default}.md page in docs/, as a .{code}.md beside it. Until then, it shows as it is"
        )
        notes.append(
            f"lessonkit has no text in {languages.names[code]}. Translate:\n"
            f"  - overrides/strings/{code}.yml, the interface's words, which are in English\n  - {pages}"
        )
    return notes


def _written_in(languages: Languages) -> list[str]:
    """The original first. Another language that we have no text for is left to its translator."""
    return list(dict.fromkeys([languages.default, *filter(has_text, languages.names)]))


def _template(name: str) -> str:
    return (_TEMPLATES / "site" / name).read_text("utf-8")


def _strings(code: str) -> str:
    return (THEME / f"strings/{nearest(code)}.yml").read_text("utf-8")


def _configuration(languages: Languages) -> str:
    entries = []
    for code, name in languages.names.items():
        entry: dict[str, Any] = {"locale": code, "name": name}
        if code == languages.default:
            entry["default"] = True
        elif has_text(code):
            entry["site_name"] = WORDS[nearest(code)].course
        entries.append(entry)
    listed = indent(yaml.safe_dump(entries, allow_unicode=True, sort_keys=False), " " * 8).strip()
    name = WORDS[nearest(languages.default)].course
    return Template(_template("mkdocs.yml")).safe_substitute(name=name, languages=listed)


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
    only = languages.only_language(key)
    codes = [only] if only else _written_in(languages)
    paths = {code: f"{course.docs}/{languages.uri(key, code)}" for code in codes}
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
    return _create(course, files, [(original, languages.uri(key, code)) for code in codes[1:]])


def new_language(course: Course, code: str) -> str:
    if not LOCALE.fullmatch(code):
        raise UsageError(f"'{code}' is not a language code. Write it like fr, pt-PT or zh-Hans.")
    if not course.custom_theme:
        raise UsageError("Strings go in the theme's custom_dir. Add 'custom_dir: overrides' under 'theme:'.")
    path = f"{course.workspace.name(course.custom_theme)}/strings/{code}.yml"
    return _create(course, {path: _strings(code)}, [])[0]


def _neighbours(course: Course, folder: str, language: str) -> list[dict[str, Any]]:
    """The front matter of the pages that a new lesson will be listed with."""
    group = folder.partition("/")[0] + "/"
    sources = (source for source in course.sources if source.key.startswith(group) and source.language == language)
    return [get_data(tidy_start(read_markdown(course.workspace, source.path)))[1] for source in sources]


def _numbers(pages: list[dict[str, Any]], key: str) -> list[int]:
    return [meta[key] for meta in pages if isinstance(meta.get(key), int)]


def _lesson(language: str, folder: str, title: str, position: Mapping[str, Any]) -> str:
    template = _TEMPLATES / f"lesson/index.{nearest(language)}.md"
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
