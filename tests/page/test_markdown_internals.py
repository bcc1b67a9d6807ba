"""Each of these fails when a package moves something that page/internals.py relies on."""

import inspect

import markdown.extensions.codehilite
import pymdownx.highlight
import pytest
from markdown import Markdown
from markdown.extensions import attr_list, toc
from markdown.treeprocessors import build_treeprocessors
from pygments.formatters.html import HtmlFormatter
from pymdownx import snippets, superfences
from pymdownx.snippets import SnippetPreprocessor

from lessonkit.page import internals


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
        (pymdownx.highlight.Highlight.get_lexer, "get_lexer_by_name("),
        (markdown.extensions.codehilite.CodeHilite.hilite, "highlight(self.src, lexer, formatter)"),
        (HtmlFormatter, "t2c = self.ttype2class = {Token: ''}\n        c2s = self.class2style = {}"),
        (snippets, '"snippet", 32)'),
        (superfences, '"fenced_code_block", 25)'),
        (build_treeprocessors, "'inline', 20)"),
        (attr_list, "'attr_list', 8)"),
        (toc, "'toc', 5)"),
    ],
)
def test_is_still_there(owner, text):
    assert text in inspect.getsource(owner)


def test_a_placeholder_leads_to_its_html():
    md = Markdown()
    placeholders = [md.htmlStash.store(html) for html in ("<a>", "<b>")]
    assert internals.stash(md)[internals.stash_index(f"  {placeholders[1]}")] == "<b>"
