"""Whether two blocks of code are the same apart from comments, docstrings and human language."""

import ast
import doctest
import json
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String, is_token_subtype
from pygments.util import ClassNotFound

from lessonkit.page.syntax import Kind, is_session

# Words with a space between them, an accent, or punctuation that ends a phrase.
_HUMAN = re.compile(r"[^\W\d_][,.:;!?]?\s|\s[^\W\d_]|[^\x00-\x7f]|^\s*[^\W\d_]+[.:!?]+\s*$")
_SPEAKS = {"print", "input"}
_PROSE_KEYS = {"content", "description", "prompt", "system", "system_prompt", "text", "title"}

Difference = tuple[int, str, str]
"""A line of the translation, what the original has there, and what the translation has."""


class _Spoken(IntEnum):
    """Whether a string in some place is for people, even if it is one word."""

    NO = 0
    GUESSED = 1
    DECLARED = 2
    """So is each item of a list there."""


@dataclass(frozen=True)
class Translatable:
    """What the author says is human language."""

    names: Collection[str] = ()
    """Functions, keyword arguments and keys."""
    strings: Collection[str] = ()

    def has(self, *texts: str) -> bool:
        return any(
            unicodedata.normalize("NFC", each) == unicodedata.normalize("NFC", text).strip()
            for each in self.strings
            for text in texts
        )

    def in_call(self, call: ast.Call) -> _Spoken:
        called = f".{ast.unparse(call.func)}"
        if any(called.endswith(f".{name}") for name in self.names):
            return _Spoken.DECLARED
        return _Spoken(called[1:] in _SPEAKS)

    def under(self, key: object) -> _Spoken:
        return _Spoken.DECLARED if key in self.names else _Spoken(key in _PROSE_KEYS)


_NOTHING = Translatable()


def difference(
    original: str, translated: str, kind: Kind | None, syntax: str, declared: Translatable = _NOTHING
) -> Difference | None:
    if kind:
        # Code that doesn't parse is for the snippet check to report.
        with suppress(SyntaxError, ValueError):
            return _compare(_parse(original, kind), _parse(translated, kind), 1, declared)
    return _token_difference(original, translated, syntax, declared)


def _parse(code: str, kind: Kind) -> ast.Module:
    if kind is Kind.SESSION or is_session(code):
        lines = [""] * (code.count("\n") + 1)
        for example in doctest.DocTestParser().get_examples(code):
            source = example.source.splitlines()
            lines[example.lineno : example.lineno + len(source)] = source
        code = "\n".join(lines)
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [item for item in body if not (isinstance(item, ast.Expr) and _is_text(item.value))]
    return tree


def _is_text(node: object) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _compare(old: Any, new: Any, line: int, declared: Translatable, spoken: _Spoken = _Spoken.NO) -> Difference | None:
    line = getattr(new, "lineno", line)
    if type(old) is not type(new):
        return line, _show(old), _show(new)
    if isinstance(old, list):
        found = next(
            filter(None, (_compare(a, b, line, declared, spoken) for a, b in zip(old, new, strict=False))), None
        )
        if found or len(old) == len(new):
            return found
        extra = new[len(old) : len(old) + 1]
        return getattr(extra[0], "lineno", line) if extra else line, _show(old[len(new) :]), _show(extra)
    if _is_text(old) and _is_text(new):
        return None if spoken or _same_text(old.value, new.value, declared) else (line, _show(old), _show(new))
    if isinstance(old, ast.JoinedStr):
        (old_text, old_values), (new_text, new_values) = _template(old), _template(new)
        words = (str(part.value) for part in (*old.values, *new.values) if isinstance(part, ast.Constant))
        same = old_values == new_values and (spoken or declared.has(*words) or _same_text(old_text, new_text, declared))
        return None if same else (line, _show(old), _show(new))
    if not isinstance(old, ast.AST):
        return None if old == new else (line, repr(old), repr(new))
    if isinstance(old, ast.Dict) and len(old.keys) == len(new.keys):
        for key, a, b in zip(old.keys, old.values, new.values, strict=True):
            if found := _compare(a, b, line, declared, declared.under(getattr(key, "value", None))):
                return found
        return _compare(old.keys, new.keys, line, declared)
    if isinstance(old, ast.keyword):
        if old.arg == "model" and ast.dump(old) != ast.dump(new):
            return line, _show(old), _show(new)
        spoken = declared.under(old.arg)
    elif isinstance(old, ast.Call):
        spoken = declared.in_call(old)
    elif not (
        isinstance(old, ast.IfExp | ast.BinOp) or (spoken is _Spoken.DECLARED and isinstance(old, ast.List | ast.Tuple))
    ):
        spoken = _Spoken.NO
    pairs = ((getattr(old, name, None), getattr(new, name, None)) for name in old._fields)
    return next(filter(None, (_compare(a, b, line, declared, spoken) for a, b in pairs)), None)


def _template(node: ast.JoinedStr) -> tuple[str, list[str]]:
    """An f-string's text, and its values in any order, since word order differs between languages."""
    text = "".join(str(part.value) if isinstance(part, ast.Constant) else "0" for part in node.values)
    return text, sorted(ast.dump(part) for part in node.values if not isinstance(part, ast.Constant))


def _same_text(old: str, new: str, declared: Translatable) -> bool:
    if old == new or declared.has(old, new):
        return True
    if old.lstrip().startswith(("{", "[")):
        with suppress(ValueError):
            old_data, new_data = (ast.parse(repr(json.loads(text)), mode="eval") for text in (old, new))
            return _compare(old_data, new_data, 1, declared) is None
    return bool(_HUMAN.search(old) or _HUMAN.search(new))


def _show(value: Any) -> str:
    if isinstance(value, list):
        return _show(value[0]) if value else "nothing"
    return (
        (ast.unparse(value) or type(value).__name__).partition("\n")[0][:80]
        if isinstance(value, ast.AST)
        else repr(value)
    )


def _token_difference(original: str, translated: str, syntax: str, declared: Translatable) -> Difference | None:
    try:
        lexer = get_lexer_by_name(syntax, stripnl=False)
    except ClassNotFound:
        return None
    if lexer.name in ("Text only", "Text output", "Markdown"):
        return None

    def tokens(code: str) -> list[tuple[int, str, bool]]:
        line, found = 1, []
        for token, text in lexer.get_tokens(code):
            if not is_token_subtype(token, Comment) and text.strip():
                found.append((line, text.strip(), is_token_subtype(token, String)))
            line += text.count("\n")
        return [*found, (max(1, line - 1), "nothing", False)]

    for (_, old, is_text), (line, new, _) in zip(tokens(original), tokens(translated), strict=False):
        is_declared = declared.has(old.strip("'\""), new.strip("'\""))
        if old != new and not (is_text and (is_declared or _same_text(old, new, declared))):
            return line, old, new
    return None
