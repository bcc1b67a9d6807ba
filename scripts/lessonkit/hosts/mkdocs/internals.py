"""Every use of another package's internals. tests/test_internals.py fails when one of them moves."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import markdown.extensions.codehilite
import mkdocs.utils
import pymdownx.highlight
from pygments.lexers.special import TextLexer
from pymdownx.snippets import SnippetPreprocessor

from lessonkit.core.problem import Place, Problem
from lessonkit.page.lines import Line, numbered, placed

if TYPE_CHECKING:
    from markdown import Markdown
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.plugins import BasePlugin
    from mkdocs.structure.pages import Page
    from pygments.lexer import Lexer

    from lessonkit.core.files import Workspace

_clean_directory = mkdocs.utils.clean_directory


class EmptyInclude(NamedTuple):
    target: str
    missing: bool
    chain: tuple[Place, ...]
    """The include lines that led here, from the page inwards."""

    @property
    def problem(self) -> Problem:
        message = f"the include '{self.target}' is {'missing' if self.missing else 'empty'}"
        fix = "Check its path from pymdownx.snippets' base_path, and its line range or section."
        return Problem(self.chain[-1], message, fix)


class _TracedIncludes(SnippetPreprocessor):  # type: ignore[misc]
    workspace: Workspace
    report: Callable[[EmptyInclude], None]
    chain: list[Place]

    def parse_snippets(self, lines: list[str], *args: Any, **kwargs: Any) -> Any:
        def follow() -> Iterator[str]:
            for line in lines:
                if isinstance(line, Line):
                    self.chain[-1] = line.at
                yield line

        if not any("8<" in line for line in lines):
            return lines
        self.chain.append(self.chain[-1] if self.chain else Place("mkdocs.yml"))
        try:
            return super().parse_snippets(follow(), *args, **kwargs)
        finally:
            self.chain.pop()

    def get_snippet_path(self, path: str) -> Any:
        for base in self.base_path:
            self.workspace.consult(self.workspace.root / base / path)
        found = super().get_snippet_path(path)
        if not found:
            self.report(EmptyInclude(path, True, tuple(self.chain)))
        return found

    def read_lines(self, path: str) -> list[Line]:
        name = self.workspace.name(path)
        if self.encoding.lower().replace("-", "") != "utf8":
            return numbered(super().read_lines(path), name)
        text = self.workspace.read(name)
        return numbered(text.split("\n") if text else [], name)

    def select_snippet_lines(self, lines: list[str], target: dict[str, Any]) -> Any:
        selected = super().select_snippet_lines(lines, target)
        if not any(line.strip() for line in selected):
            self.report(EmptyInclude(target["path"] + (target["section"] or ""), False, tuple(self.chain)))
        return selected

    def dedent(self, lines: list[str]) -> list[str]:
        pairs = zip(super().dedent(lines), lines, strict=False)
        return [placed(new, old.at) if isinstance(old, Line) else new for new, old in pairs]


def trace_includes(md: Markdown, workspace: Workspace, report: Callable[[EmptyInclude], None]) -> None:
    """Make `--8<--` keep the place of each line, and report an include that gives nothing."""
    if "snippet" in md.preprocessors and type(md.preprocessors["snippet"]) is SnippetPreprocessor:
        includes: Any = md.preprocessors["snippet"]
        includes.__class__ = _TracedIncludes
        includes.workspace, includes.report, includes.chain = workspace, report, []
        # We report these ourselves, with a line.
        includes.check_paths = False


@contextmanager
def lexers_named() -> Iterator[None]:
    """Make highlighters name the lexer that they chose, in place of colouring the text."""

    def name_lexer(code: str, lexer: Lexer, formatter: object) -> str:
        if isinstance(formatter, pymdownx.highlight.InlineHtmlFormatter):
            return html.escape(code)
        text = "".join(value for _, value in TextLexer(**lexer.options).get_tokens(code))
        return f'<div><pre data-lexer="{type(lexer).__name__}"><code>{html.escape(text)}</code></pre></div>'

    modules: list[Any] = [pymdownx.highlight, markdown.extensions.codehilite]
    originals = [module.highlight for module in modules]
    for module in modules:
        module.highlight = name_lexer
    try:
        yield
    finally:
        for module, original in zip(modules, originals, strict=True):
            module.highlight = original


def set_current_page(config: MkDocsConfig, page: Page | None) -> None:
    """Tell the `!relative` tag which page is being rendered."""
    config._current_page = page


def rendered_title(page: Page) -> str | None:
    return page._title_from_render


def set_rendered_title(page: Page, title: str | None) -> None:
    page._title_from_render = title


def point_mermaid2_at(plugin: BasePlugin[Any], address: str) -> None:
    """mermaid2 only accepts a library under docs/, where a build must not write."""
    plugin._javascript = address  # type: ignore[attr-defined]


def clean_site(site_dir: str) -> None:
    """static-i18n turns MkDocs's cleaning off while it builds, and leaves it off after an error."""
    mkdocs.utils.clean_directory = _clean_directory
    _clean_directory(site_dir)
