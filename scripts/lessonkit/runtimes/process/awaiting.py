"""Inside a snippet's process: top-level `await`, on one event loop that lasts through its blocks."""

from __future__ import annotations

import ast
from contextlib import suppress
from itertools import groupby
from types import CoroutineType

TYPE_CHECKING = False
if TYPE_CHECKING:
    import asyncio
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any

_NEED_A_LOOP = {"create_task", "ensure_future", "get_running_loop", "current_task"}
_START_A_LOOP = {"asyncio.run", "anyio.run", "trio.run", "uvloop.run", "run_until_complete", "run_forever", "run_sync"}


def _top_level(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _top_level(child)


def _awaits(tree: ast.AST) -> bool:
    kinds = ast.Await | ast.AsyncFor | ast.AsyncWith
    return any(isinstance(node, kinds) or getattr(node, "is_async", 0) for node in _top_level(tree))


def _calls(tree: ast.AST, names: set[str]) -> bool:
    called = (ast.unparse(node.func) for node in _top_level(tree) if isinstance(node, ast.Call))
    return any(name in names or name.rpartition(".")[2] in names for name in called)


def needs_loop(code: str) -> bool:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        tree = ast.parse(code)
        return _awaits(tree) or _calls(tree, _NEED_A_LOOP)
    return False


class Loop:
    """Code runs inside it only if it has to, since no other loop can start there."""

    def __init__(self) -> None:
        self._runner: asyncio.Runner | None = None

    def execute(self, source: str, file: str, mode: str, flags: int, namespace: dict[str, Any]) -> None:
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        whole = compile(source, file, mode, flags, dont_inherit=True)
        if not needs_loop(source):
            exec(whole, namespace)
            return
        tree: Any = ast.parse(source, file, mode)
        for inside, statements in groupby(tree.body, lambda each: _awaits(each) or not _calls(each, _START_A_LOOP)):
            tree.body = list(statements)
            code = compile(tree, file, mode, flags, dont_inherit=True)
            if inside:
                self._run(code, namespace)
            else:
                exec(code, namespace)

    def _run(self, code: CodeType, namespace: dict[str, Any]) -> None:
        import asyncio
        import contextvars

        async def block() -> None:
            if isinstance(result := eval(code, namespace), CoroutineType):
                await result

        if not self._runner or self._runner.get_loop().is_closed():
            self._runner = asyncio.Runner()
        # asyncio.run() leaves the thread with no loop.
        asyncio.set_event_loop(loop := self._runner.get_loop())
        context = contextvars.copy_context()
        try:
            loop.run_until_complete(loop.create_task(block(), context=context))
        finally:
            # What a block sets, such as decimal's precision, holds after it as its variables do.
            for variable, value in context.items():
                variable.set(value)

    def close(self) -> None:
        """As asyncio.run() ends: the tasks that are left are cancelled."""
        if self._runner and not self._runner.get_loop().is_closed():
            self._runner.close()
