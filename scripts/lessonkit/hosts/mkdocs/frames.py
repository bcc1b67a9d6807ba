"""A page's frame is its template's output without its content. It is made on every core, and only after a change."""

from operator import attrgetter
from typing import Any

import jinja2
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

from lessonkit.core.files import fingerprint
from lessonkit.core.parallel import map_in_order
from lessonkit.core.store import digest
from lessonkit.core.vendored import THEME
from lessonkit.hosts.mkdocs import internals, reach
from lessonkit.hosts.mkdocs.conditions import theme_conditions
from lessonkit.hosts.mkdocs.conversions import LessonPage
from lessonkit.hosts.mkdocs.language_build import LanguageBuild
from lessonkit.runtimes.browser.support import download_sizes

SHOWN = (
    *("language", "notice", "problems", "has_runnable"),
    *("digest.minutes", "digest.objectives", "digest.questions", "digest.exercises"),
)
"""All that our templates read of `page.rendered`. A test holds them to it."""

_shown = attrgetter(*SHOWN)
_GAP = digest("the place of a page's content")


class _Template(jinja2.Template):
    def render(self, *context: Any, **more: Any) -> str:
        """A frame serves once, since the preview writes a page again after an edit."""
        page = context[0].get("page") if context else None
        if isinstance(page, LessonPage) and page.frame:
            frame, page.frame = page.frame, ""
            return frame.replace(_gap(page), page.content or "")
        return super().render(*context, **more)


def make_frames(build: LanguageBuild, files: Files, nav: Navigation, environment: jinja2.Environment) -> None:
    """Ahead of MkDocs, which would render one page after another."""
    config, documents = build.config, files.documentation_pages()
    if not reach.has_known_plugins(config) or reach.has_own_templates(config):
        return
    environment.template_class = _Template
    conditions = theme_conditions(config, build.conversions.conditions)
    store, name = build.conversions.store if conditions else None, digest(conditions or "")
    versions = _versions(build, files) if store else {}
    # A template with another suffix would be the site's own.
    pages = [page for page in build.pages if str(page.meta.get("template", ".html")).endswith(".html")]
    if store:
        for page in pages:
            page.frame = (store.get(name + page.file.src_uri, versions[page.file.src_uri]) or b"").decode()

    def make(page: LessonPage) -> str:
        content, page.content = page.content, _gap(page)
        try:
            frame = internals.render_page(page, config, documents, nav, environment)
        except Exception:
            return ""  # MkDocs meets the same error, and names the page.
        finally:
            page.content = content
        if store:
            store.put(name + page.file.src_uri, frame.encode(errors="xmlcharrefreplace"), versions[page.file.src_uri])
        return frame

    missing = [page for page in pages if not page.frame]
    for page, frame in zip(missing, map_in_order(make, missing), strict=True):
        page.frame = frame


def _gap(page: LessonPage) -> str:
    """Material adds a heading to content that has none."""
    return "<h1" * ("<h1" in (page.content or "")) + _GAP


def _versions(build: LanguageBuild, files: Files) -> dict[str, str]:
    """For each page, all that its frame depends on besides the settings."""
    own = {page.file.src_uri: _own(page, build) for page in build.pages}
    icons = [file for file in reach.own_theme_files(build.config) if file.endswith(".svg")]
    templates = [(file, fingerprint(file)) for file in [*sorted(map(str, THEME.rglob("*.html"))), *icons]]
    menus = [
        (file.src_uri, file.url, file.inclusion, file.page and reach.in_menus(file.page))
        for file in files
        if file.page or file.is_documentation_page()
    ]
    is_runnable = any(page.rendered.has_runnable for page in build.pages)
    shared = digest(repr([templates, menus, is_runnable and download_sizes()]))
    course = digest(*own.values())
    return {
        page.file.src_uri: shared + (course if reach.sums_up_course(page, build.outline) else own[page.file.src_uri])
        for page in build.pages
    }


def _own(page: LessonPage, build: LanguageBuild) -> str:
    return digest(repr([_gap(page), page.meta, page.headings, _shown(page.rendered), [*build.versions(page.file)]]))
