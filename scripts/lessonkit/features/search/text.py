"""The part of a page that search covers, as HTML for Pagefind."""

import re
import unicodedata

from selectolax.lexbor import LexborHTMLParser, LexborNode

# search/mark.js passes over the same parts of the page.
_LEFT_OUT = "[data-pagefind-ignore], .headerlink, .question-number, .question-hint, .output .label, .snippet-note"
_INLINE = ["a", "abbr", "b", "code", "del", "em", "i", "ins", "kbd", "mark", "small", "span", "strong", "sub", "sup"]

# Thai, Lao, Tibetan, Burmese, Khmer, kana, Han and Yi. search/words.js has the same ranges.
_UNSPACED = (
    "[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u312f\u31f0-\u31ff\u3400-\u9fff"
    "\ua000-\ua48f\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_ANY_UNSPACED = re.compile(_UNSPACED)
_BESIDE_UNSPACED = re.compile(rf"(?<=\S){_UNSPACED}|(?<={_UNSPACED})\S")
# The invisible character tells the browser which spaces are not the author's.
_SEPARATOR = "\u2063 "


def searchable_html(html: str) -> str:
    tree = LexborHTMLParser(html)
    assert tree.body
    for diagram in tree.css(".diagram")[::-1]:
        diagram.replace_with(f" {_labels(diagram)} ")
    for node in tree.css(_LEFT_OUT)[::-1]:
        node.decompose()
    # Colours split a line of code into many elements, which would only slow the indexer. It skips labels.
    for node in tree.css("pre, .tabbed-labels > label")[::-1]:
        node.replace_with(f" {node.text()} ")
    if _ANY_UNSPACED.search(tree.body.text()):
        _separate_letters(tree.body)
    return tree.body.html or ""


def _labels(diagram: LexborNode) -> str:
    """A diagram may be drawn twice, for narrow and wide screens."""
    drawing = diagram.css_first("svg")
    if drawing is None:
        return ""
    for line in drawing.css("tspan[x]"):
        line.insert_before(" ")
    return " · ".join(label.text().strip() for label in drawing.css("text, foreignObject"))


def _separate_letters(body: LexborNode) -> None:
    """Where words have no spaces, each letter is indexed as a word, and a word is sought as a phrase.

    That needs no dictionary, so the build and the browser can't disagree on where a word ends.
    """
    body.unwrap_tags(_INLINE)
    body.merge_text_nodes()
    for node in [node for node in body.traverse(include_text=True) if node.is_text_node]:
        node.replace_with(_BESIDE_UNSPACED.sub(_separated, node.text_content or ""))


def _separated(letter: re.Match[str]) -> str:
    return letter[0] if unicodedata.category(letter[0]).startswith("M") else _SEPARATOR + letter[0]
