"""A block's syntax: the programming language that it is written in, and whether that is Python."""

import re
from difflib import SequenceMatcher
from enum import StrEnum
from functools import cache

from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound

_IMPORT = re.compile(r"^[ \t>.]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([\w., \t]+))", re.MULTILINE)
# Pygments colours these as Python, but they are other languages, or not meant to be run.
_LOOKALIKES = {"bazel", "pyi", "sage", "starlark"}
_PYTHON_LEXERS = {"PythonLexer", "Python2Lexer", "NumPyLexer", "IPython3Lexer", "IPythonLexer"}

LOOKALIKE = "not Python"


class Kind(StrEnum):
    PROGRAM = "program"
    SESSION = "session"


@cache
def lexer_name(syntax: str) -> str | None:
    if syntax in _LOOKALIKES:
        return LOOKALIKE
    try:
        return find_lexer_class_by_name(syntax).__name__
    except ClassNotFound:
        return None


def kind_of(lexer: str | None) -> Kind | None:
    return Kind.SESSION if lexer == "PythonConsoleLexer" else Kind.PROGRAM if lexer in _PYTHON_LEXERS else None


def is_session(code: str) -> bool:
    return re.match(r"(?:\s*#.*\n)*\s*>>>", code) is not None


def is_misspelt(syntax: str, name: str) -> bool:
    if syntax == name or lexer_name(syntax):
        return False
    return sorted(syntax) == sorted(name) or SequenceMatcher(None, syntax, name).ratio() > 0.8


def imports_of(code: str) -> set[str]:
    names = (name for match in _IMPORT.findall(code) for name in "".join(match).split(","))
    return {name.split()[0].partition(".")[0] for name in names if name.strip()}
