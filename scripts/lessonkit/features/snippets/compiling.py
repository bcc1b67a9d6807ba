"""Checks a fragment's syntax, and runs none of it."""

import ast
import re
import warnings

from lessonkit.core.problem import Cause, Problem, Why
from lessonkit.features.snippets.sessions import examples_of
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.syntax import Kind

# What a fragment may have been cut from: a module, or a loop in either kind of function.
_SURROUNDINGS = ("", "async def f():\n while f: pass", "def f():\n while f: pass")
_OUT_OF_PLACE = re.compile(r"outside|not properly in loop|inside async function|only allowed at module level")
_INDENTED = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]+[^\s#]")
_FIX = "Fix the code. If it isn't meant to be Python, put <!-- lessonkit: leave_out --> above the block."


def syntax_problem(snippet: Snippet) -> Problem | None:
    pieces = [(1, snippet.code)]
    if snippet.kind is Kind.SESSION:
        examples = (each for each in examples_of(snippet) if each.runs)
        shows_error = re.compile(r"^(?:Syntax|Indentation|Tab)Error", re.MULTILINE).search
        pieces = [(each.line, each.source) for each in examples if not shows_error("\n".join(each.shown))]
    for first, code in pieces:
        try:
            error = _error_in(code)
        except (RecursionError, MemoryError):
            return Problem(snippet.place(first), "the code is nested too deeply to compile", _FIX)
        if error and snippet.options.raises not in (kind.__name__ for kind in type(error).__mro__):
            line = first + (error.lineno or 1) - 1
            text = "".join(snippet.code.split("\n")[line - 1 : line]).strip()
            message = f"{type(error).__name__}: {error.msg}"
            return Problem(snippet.place(line), message, _FIX, text, cause=Cause(Why.SYNTAX))
    return None


def _error_in(code: str) -> SyntaxError | None:
    opening = "if 1:\n" * bool(_INDENTED.match(code))
    with warnings.catch_warnings(action="ignore"):
        try:
            body = ast.parse(opening + code).body
        except SyntaxError as error:
            error.lineno = max(1, (error.lineno or 1) - bool(opening))
            return error
        except ValueError as error:
            return SyntaxError(str(error))
        if opening:
            ast.increment_lineno(ast.Module(body, []), -1)
        errors = []
        for surrounding in _SURROUNDINGS:
            try:
                compile(_inside(surrounding, body), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            except SyntaxError as error:
                errors.append(error)
            else:
                return None
    return next((error for error in errors if not _OUT_OF_PLACE.search(error.msg)), errors[0])


def _inside(surrounding: str, body: list[ast.stmt]) -> ast.Module:
    if not surrounding:
        return ast.Module(body, [])
    # The fragment's `nonlocal` names belong to a function further out.
    nodes = (node for statement in body for node in ast.walk(statement))
    names = [name for node in nodes if isinstance(node, ast.Nonlocal) for name in node.names]
    module = ast.parse(f"def outer():\n {' = '.join([*names, 'None'])}\n " + surrounding.replace("\n", "\n "))
    next(node for node in ast.walk(module) if isinstance(node, ast.While)).body = body
    return module
