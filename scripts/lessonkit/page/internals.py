"""Every use of the internals of Markdown and its extensions. Its test fails when one of them moves."""

import html
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import markdown.extensions.codehilite
import pymdownx.highlight
import pymdownx.superfences
from markdown import Markdown
from markdown.util import HTML_PLACEHOLDER_RE, AtomicString
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name
from pygments.lexers.special import TextLexer
from pymdownx.snippets import SnippetExtension, SnippetPreprocessor

from lessonkit.core.files import Workspace
from lessonkit.core.problem import Place, Problem
from lessonkit.page.formatters import is_harmless, stand_in
from lessonkit.page.labels import LEXER
from lessonkit.page.lines import Line, numbered, placed

# Priorities. Among preprocessors, includes run at 32 and fences between 31.05 and 25.
BEFORE_INCLUDES, AFTER_INCLUDES, AFTER_FENCES = 32.1, 31.9, 24.9
# Among treeprocessors, inline markup runs at 20, attributes at 8, heading ids at 5 and MkDocs's links at 0.
BEFORE_INLINE, AFTER_ATTRIBUTES, AFTER_IDS = 21, 7, 4


def stash(md: Markdown) -> list[Any]:
    """The finished HTML that placeholders in the text stand for."""
    return md.htmlStash.rawHtmlBlocks


def stash_index(line: str) -> int:
    """That of the line's placeholder, or -1."""
    return int(found[1]) if (found := HTML_PLACEHOLDER_RE.search(line)) else -1


def pass_over_placeholders(root: Element) -> None:
    """A third of a lesson's paragraphs are a placeholder alone, in which there is no inline markup to look for."""
    for paragraph in root.iter("p"):
        if paragraph.text and HTML_PLACEHOLDER_RE.fullmatch(paragraph.text):
            paragraph.text = AtomicString(paragraph.text)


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
            # A base may be a file, which then stands for itself.
            if not os.path.isdir(base):
                self.workspace.consult(Path(base))
            self.workspace.consult(Path(os.path.dirname(base) if os.path.isfile(base) else base, path))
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


def expand_includes(lines: list[str], options: Mapping[str, Any], workspace: Workspace) -> list[str]:
    """The includes alone, with no conversion and no download."""
    md = Markdown(extensions=[SnippetExtension(**{**options, "auto_append": [], "url_download": False})])
    trace_includes(md, workspace, lambda empty: None)
    return md.preprocessors["snippet"].run(lines)


@contextmanager
def lexers_labelled(coloured: bool) -> Iterator[None]:
    """Make highlighters name the lexer that they chose. Colours take long, and only a reader needs them."""

    def labelled(code: str, lexer: Lexer, formatter: Any) -> str:
        if isinstance(formatter, pymdownx.highlight.InlineHtmlFormatter):
            return str(highlight(code, lexer, formatter)) if coloured else html.escape(code)
        if coloured:
            # Line numbers may come in a <pre> of their own, before the code's.
            before, tag, after = highlight(code, lexer, formatter).rpartition("<pre")
        else:
            text = "".join(value for _, value in TextLexer(**lexer.options).get_tokens(code))
            before, tag, after = "<div>", "<pre", f"><code>{html.escape(text)}</code></pre></div>"
        return f'{before}{tag} {LEXER}="{type(lexer).__name__}"{after}' if tag else str(after)

    changes: list[tuple[Any, str, Any]] = [
        (pymdownx.highlight, "highlight", labelled),
        (markdown.extensions.codehilite, "highlight", labelled),
        # Both are worked out anew for every block, in a third of the time that colouring it takes.
        (pymdownx.highlight, "get_lexer_by_name", _lexer if coloured else _idle_lexer),
        (HtmlFormatter, "_create_stylesheet", _reuse_stylesheet),
    ]
    with _changed(changes):
        yield


@contextmanager
def formatters_withheld() -> Iterator[None]:
    """No Markdown that is made meanwhile, even by a plugin, hands a block to a formatter that might run it."""
    call = pymdownx.superfences._formatter

    def format_safely(*, src: str, language: str, options: Any, md: Any, _fmt: Any, **rest: Any) -> Any:
        def plainly(code: str, syntax: str) -> str:
            fences = md.preprocessors["fenced_code_block"]
            return str(fences.highlight(code, syntax, {}, md, classes=[], id_value=rest["id_value"], attrs={}))

        if is_harmless(_fmt):
            return call(src=src, language=language, options=options, md=md, _fmt=_fmt, **rest)
        return stand_in(_fmt, src, language or "", options, plainly)

    with _changed([(pymdownx.superfences, "_formatter", format_safely)]):
        yield


@contextmanager
def _changed(changes: list[tuple[Any, str, Any]]) -> Iterator[None]:
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in changes]
    for change in changes:
        setattr(*change)
    try:
        yield
    finally:
        for original in originals:
            setattr(*original)


_lexer_class = cache(find_lexer_class_by_name)
_create_stylesheet: Any = vars(HtmlFormatter)["_create_stylesheet"]
_stylesheets: dict[tuple[object, str], Any] = {}


def _lexer(name: str, **options: Any) -> Any:
    return _lexer_class(name)(**options)


def _idle_lexer(name: str, **options: Any) -> Lexer:
    """One that only has a name and options. Calling its class would compile all its patterns."""
    lexer: Lexer = object.__new__(_lexer_class(name))
    Lexer.__init__(lexer, **options)
    return lexer


def _reuse_stylesheet(formatter: Any) -> None:
    if (key := (formatter.style, formatter.classprefix)) not in _stylesheets:
        _create_stylesheet(formatter)
        _stylesheets[key] = formatter.ttype2class, formatter.class2style
    formatter.ttype2class, formatter.class2style = _stylesheets[key]
