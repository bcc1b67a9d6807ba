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
# Real languages that Pygments doesn't know, a letter or two away from "python".
_NOT_TYPOS = {"jython", "rpython", "mpython", "pyston", "typhon", "pyon", "pylon", "pyconf"}
# What notebooks and other documentation tools call a cell of Python.
_NOTEBOOK = re.compile(r"ipython\d?(-?console)?|ipy(nb)?|code-cell|jupyter(-execute|-python)?|doctest|testcode")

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


def looks_like_session(code: str) -> bool:
    """Also one of IPython, or with text above its first prompt."""
    return re.search(r"(?m)^ *(?:>>>|In \[[\d ]+\]:) +\S", code) is not None


def is_misspelt(syntax: str, name: str) -> bool:
    if syntax == name or lexer_name(syntax):
        return False
    return sorted(syntax) == sorted(name) or SequenceMatcher(None, syntax, name).ratio() > 0.8


def imports_of(code: str) -> set[str]:
    names = (name for match in _IMPORT.findall(code) for name in "".join(match).split(","))
    return {name.split()[0].partition(".")[0] for name in names if name.strip()}


@cache
def is_python(syntax: str) -> bool:
    return kind_of(lexer_name(syntax)) is not None


@cache
def means_python(syntax: str) -> bool:
    if _NOTEBOOK.fullmatch(syntax):
        return True
    if lexer_name(syntax) or syntax in _NOT_TYPOS:
        return is_python(syntax)
    versioned = re.fullmatch(r"(python|py)[\d.]*([-_]?(repl|console|shell|session))?", syntax)
    return bool(versioned) or any(is_misspelt(syntax, name) for name in ("python", "python3", "pycon"))
