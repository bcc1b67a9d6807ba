"""Output that a block shows inside itself, as pytest-examples writes it: `#>` comments, or a string, under a print."""

import ast
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO

from lessonkit.core.problem import InputError, Problem
from lessonkit.features.snippets.masking import masked
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.features.snippets.update import NewComment
from lessonkit.features.snippets.wildcards import with_wildcards_of
from lessonkit.page.page import Skip
from lessonkit.page.syntax import Kind
from lessonkit.runtimes.process.run import Run
from lessonkit.standin.wildcard import matches

_QUOTES = ('"""', "'''")
_MAY_HAVE_ONE = re.compile(r"""#>|^\s*(?:"{3}|'{3})\s*$""", re.MULTILINE)
_ADDRESS = re.compile(r"0x[0-9a-fA-F]{8,16}>")
_TOKEN = re.compile(r"""(?<!\w)[bB]?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|\w+|\S""")
# Inside a string, these would end it, or the fence, or be read as an escape or an include.
_UNQUOTABLE = re.compile(r"""\\|"{3}|'{3}|```|~~~|8<""")


@dataclass
class _Comment:
    """All that stands under one statement, or beside it."""

    statement: ast.stmt | None
    first: int
    last: int
    before: str
    """What is on its first line before it: an indent, or code."""
    quotes: str = ""
    shown: list[str] = field(default_factory=list)

    @property
    def span(self) -> range:
        """The lines of its statement."""
        return range(self.statement.lineno, (self.statement.end_lineno or 0) + 1) if self.statement else range(0)


def wrong_comments(snippet: Snippet, run: Run) -> Iterator[tuple[NewComment, str, str]]:
    """For each: the lines that would mend it, what it shows, and what was printed."""
    for comment, printed in _mismatches(snippet, run):
        if printed:
            shown = "\n".join(comment.shown)
            text = with_wildcards_of(shown, masked(_tidy(printed), run.outcome["work"]))
            old = snippet.code.split("\n")[comment.first - 1 : comment.last]
            yield NewComment(snippet.place(comment.first), tuple(old), _written(comment, text)), shown, text
        elif printed is not None:
            fix = "Put it right under the print that gives it, or make it an ordinary comment."
            raise InputError(Problem(snippet.place(comment.first), "nothing prints what this comment shows", fix))


def uncompared(snippet: Snippet, run: Run) -> Skip | None:
    for comment, printed in _mismatches(snippet, run):
        if printed is None:
            reason = "no printed line belongs to this output comment, though the block passes"
            return Skip(snippet.place(comment.first), reason)
    return None


def _mismatches(snippet: Snippet, run: Run) -> Iterator[tuple[_Comment, list[str] | None]]:
    """Each with the lines that its statement printed, or None if that can't be told."""
    if snippet.kind is not Kind.PROGRAM or not _MAY_HAVE_ONE.search(snippet.code):
        return
    lines = run.outcome["stdout"].split("\n")[:-1]
    printers = next((note["lines"] for note in run.outcome["notes"] if note["kind"] == "finished"), [])
    # Another process has written too, or a line was left unfinished, so lines can't be paired with their code.
    paired = len(printers) == len(lines)
    comments, calls = _comments_in(snippet.code)
    joins = any(word.arg == "end" for call in calls for word in call.keywords)
    unclaimed = not paired or bool(set(printers).difference(*(each.span for each in comments)))
    for comment in comments:
        printed = [line for line, at in zip(lines, printers, strict=False) if at in comment.span and paired]
        if printed and _agree(comment, printed):
            continue
        if printed:
            yield comment, None if joins and _tidy(printed).endswith(_tidy(comment.shown)) else printed
        elif _is_print(comment.statement) and paired:
            yield comment, None
        # It stands under a call, or a loop, whose prints are elsewhere.
        elif not any(_agree(comment, lines[start : start + len(comment.shown)]) for start in range(len(lines))):
            # With no output left over, it shows an expression's value, which pytest-examples passes over too.
            yield comment, [] if unclaimed else None


def _is_print(statement: ast.stmt | None) -> bool:
    call = statement.value if isinstance(statement, ast.Expr) else None
    return isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id == "print"


def _comments_in(code: str) -> tuple[list[_Comment], list[ast.Call]]:
    """Also the block's calls."""
    try:
        nodes, tokens = list(ast.walk(ast.parse(code))), list(tokenize.generate_tokens(StringIO(code).readline))
    except (SyntaxError, tokenize.TokenError):
        # The block is meant to raise it.
        return [], []
    # Of the statements that end on a line, the innermost comes last.
    ending = {node.end_lineno or 0: node for node in nodes if isinstance(node, ast.stmt)}
    lines, comments = code.split("\n"), list[_Comment]()
    for token in tokens:
        (first, column), last, text = token.start, token.end[0], token.string
        before = lines[first - 1][:column] if first <= len(lines) else ""
        goes_on = bool(comments) and comments[-1].last == first - 1 and not before.strip()
        quotes = ""
        if token.type == tokenize.COMMENT and (text == "#>" or text.startswith("#> ")):
            shown = [text[3:]]
            above = next((n for n in range(first - 1, 0, -1) if lines[n - 1].strip()), 0)
            statement = ending.get(first if before.strip() else above)
        elif token.type == tokenize.STRING and not before.strip() and last > first:
            quotes, *shown, end = text.split("\n")
            statement, shown = ending.get(first - 1), [line.removeprefix(before) for line in shown]
            if quotes not in _QUOTES or end.strip() != quotes or not (goes_on or _is_print(statement)):
                continue
        else:
            continue
        if not goes_on:
            comments.append(_Comment(statement, first, last, before))
        comment = comments[-1]
        comment.last, comment.quotes = last, comment.quotes or quotes
        comment.shown += shown
    return comments, [node for node in nodes if isinstance(node, ast.Call)]


def _tidy(lines: list[str]) -> str:
    return _ADDRESS.sub("0x0123456789ab>", "\n".join(line.expandtabs(4).rstrip() for line in lines))


def _agree(comment: _Comment, printed: list[str]) -> bool:
    """pytest-examples sorts a set, and lays out a long value with Black."""
    shown, got = _tidy(comment.shown), _tidy(printed)
    if matches(shown, got):
        return True
    if comment.quotes:
        return _words(_sorted_set(shown)) == _words(_sorted_set(got))
    return [*map(_sorted_set, shown.split("\n"))] == [*map(_sorted_set, got.split("\n"))]


def _sorted_set(text: str) -> str:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        if text.startswith("{") and isinstance(value := ast.parse(text, mode="eval").body, ast.Set):
            return "{" + ", ".join(sorted(map(ast.unparse, value.elts))) + "}"
    return text


def _words(text: str) -> list[str]:
    """Without what Black changes: spaces, a comma before a closing bracket, and the kind of quote."""
    words = [re.sub(r"""\\?["']""", "'", word) for word in _TOKEN.findall(text)]
    return [word for word, after in zip(words, [*words[1:], ""], strict=False) if word != "," or after not in [*")]}"]]


def _written(comment: _Comment, text: str) -> tuple[str, ...]:
    """In the form that the author chose."""
    indent, lines = comment.before[: -len(comment.before.lstrip()) or None], text.split("\n")
    if comment.quotes and not comment.before.strip() and not _UNQUOTABLE.search(text):
        return tuple(indent + line for line in (comment.quotes, *lines, comment.quotes))
    return (f"{comment.before}#> {lines[0]}", *(f"{indent}#> {line}" for line in lines[1:]))
