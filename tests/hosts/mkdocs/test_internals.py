"""Each of these fails when a package moves something that lessonkit.hosts.mkdocs.internals relies on."""

import inspect

import markdown.extensions.codehilite
import pymdownx.highlight
import pytest
from mermaid2.plugin import MarkdownMermaidPlugin
from mkdocs.structure.pages import Page
from mkdocs.utils.yaml import RelativeDirPlaceholder
from mkdocs_static_i18n.plugin import I18n
from pymdownx.snippets import SnippetPreprocessor

from lessonkit.hosts.mkdocs import internals


@pytest.mark.parametrize(
    ("owner", "text"),
    [
        (SnippetPreprocessor.run, "self.parse_snippets("),
        *(
            (SnippetPreprocessor.parse_snippets, text)
            for text in ("self.get_snippet_path(", "self.read_lines(", "self.select_snippet_lines(", "space + l2")
        ),
        (SnippetPreprocessor.extract_section, "self.dedent("),
        (pymdownx.highlight.Highlight.highlight, "highlight(src, lexer, formatter)"),
        (markdown.extensions.codehilite.CodeHilite.hilite, "highlight(self.src, lexer, formatter)"),
        (RelativeDirPlaceholder.value, "_current_page"),
        (Page.render, "self._title_from_render ="),
        (I18n.on_post_build, "utils.clean_directory = lambda"),
    ],
)
def test_is_still_there(owner, text):
    assert text in inspect.getsource(owner)


def test_mermaid2_takes_our_address():
    plugin = MarkdownMermaidPlugin()
    internals.point_mermaid2_at(plugin, "here.js")
    assert plugin.javascript == "here.js"
