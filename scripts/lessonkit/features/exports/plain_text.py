"""The site as plain text: each page's Markdown, and an llms.txt for each language."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils import write_file

from lessonkit.core.languages import Languages
from lessonkit.hosts.mkdocs.conversions import LessonPage


def markdown_path(page: LessonPage, languages: Languages, language: str) -> str:
    """Laid out as in the docs folder, so that links between pages keep working."""
    return languages.prefix(language) + languages.split(page.file.src_uri)[0]


def write_exports(pages: Iterable[LessonPage], config: MkDocsConfig, languages: Languages, language: str) -> None:
    prefix = languages.prefix(language)
    lines = [f"# {config.site_name}", "", f"> {config.site_description or config.site_name}", "", "## Pages", ""]
    for page in pages:
        path = markdown_path(page, languages, language)
        write_file(page.rendered.digest.markdown.encode(), str(Path(config.site_dir, path)))
        address = config.site_url + quote(path) if config.site_url else quote(path.removeprefix(prefix))
        description = " ".join(str(page.meta.get("description", "")).split())
        lines.append(f"- [{page.title}]({address}){f': {description}' if description else ''}")
    write_file("\n".join([*lines, ""]).encode(), str(Path(config.site_dir, prefix, "llms.txt")))
