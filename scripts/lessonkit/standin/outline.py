"""A program's statements and functions. Whole ones are shown, since Python's versions differ on anything finer."""

import ast
import warnings
from collections.abc import Iterable

from lessonkit.standin.account import Lines

_Function = ast.FunctionDef | ast.AsyncFunctionDef


class Outline:
    def __init__(self, sources: list[str]) -> None:
        """Lines are those of the last source."""
        parsed = [_nodes(source) for source in sources]
        self._nodes = [node for nodes in parsed for node in nodes]
        self._functions_for: dict[str, set[str]] = {}
        self._statements = [node for nodes in parsed[-1:] for node in nodes if isinstance(node, ast.stmt)]

    def statements(self, lines: Iterable[int]) -> Lines:
        """The statement at each line. Of one with a body, such as a loop, only the head."""
        return sorted({self._statement(line) for line in lines if line})

    def function(self, line: int) -> Lines:
        """The one that starts at this line, with its decorators."""
        for node in self._statements:
            if isinstance(node, _Function) and line == min(each.lineno for each in (node, *node.decorator_list)):
                return [(line, node.end_lineno or line)]
        return self.statements([line])

    def result_maker(self) -> Lines:
        """The statement that writes a `tool_result`, if there is only one."""
        found = {
            self._statement(node.lineno)
            for statement in self._statements
            for node in ast.walk(statement)
            if isinstance(node, ast.Dict) and any(_is_text(key, "tool_use_id") for key in node.keys)
        }
        return list(found) if len(found) == 1 else []

    def functions_for(self, tool: str) -> set[str]:
        """The names of those that are plainly this tool: by their own, a decorator's or a key in a table."""
        if tool not in self._functions_for:
            self._functions_for[tool] = self._find(tool)
        return self._functions_for[tool]

    def _find(self, tool: str) -> set[str]:
        names = set()
        for node in self._nodes:
            if isinstance(node, _Function):
                given = (each for decorator in node.decorator_list for each in ast.walk(decorator))
                if node.name == tool or any(_is_text(each, tool) for each in given):
                    names.add(node.name)
            elif isinstance(node, ast.Dict):
                pairs = zip(node.keys, node.values, strict=True)
                names |= {value.id for key, value in pairs if _is_text(key, tool) and isinstance(value, ast.Name)}
        defined = {node.name for node in self._nodes if isinstance(node, _Function)}
        return names | {tool} if names & defined else set()

    def _statement(self, line: int) -> tuple[int, int]:
        # The walk goes from the outside in.
        around = [node for node in self._statements if node.lineno <= line <= (node.end_lineno or 0)]
        if not around:
            return line, line
        node = around[-1]
        if not isinstance(node, ast.For | ast.AsyncFor | ast.While | ast.If | ast.With | ast.AsyncWith | ast.Match):
            return (line, line) if hasattr(node, "body") else (node.lineno, node.end_lineno or line)
        head = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr | ast.withitem))
        ends = (each.end_lineno or 0 for part in head for each in ast.walk(part) if isinstance(each, ast.expr))
        return node.lineno, max(ends)


def _is_text(node: ast.AST | None, text: str) -> bool:
    return isinstance(node, ast.Constant) and node.value == text


def _nodes(source: str) -> list[ast.AST]:
    """A console session has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        return []
