"""Inside a snippet's process: ways to see what a standard module does, without changing it or loading it early."""

from __future__ import annotations

import os
import sys
from functools import wraps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def before(owner: Any, name: str, note: Callable[..., object]) -> None:
    """Call `note` with the positional arguments of each call."""
    original = getattr(owner, name)

    @wraps(original)
    def observed(*arguments: Any, **keywords: Any) -> Any:
        note(*arguments)
        return original(*arguments, **keywords)

    setattr(owner, name, observed)


def after(owner: Any, name: str, note: Callable[..., object]) -> None:
    """Call `note` with the result and the positional arguments of each call, also of one that raises."""
    original = getattr(owner, name)

    @wraps(original)
    def observed(*arguments: Any, **keywords: Any) -> Any:
        result = None
        try:
            result = original(*arguments, **keywords)
            return result
        finally:
            note(result, *arguments)

    setattr(owner, name, observed)


class OnImport:
    """Calls each function with its module, as soon as that is loaded."""

    def __init__(self, hooks: dict[str, Callable[[Any], None]]) -> None:
        self._hooks = hooks
        sys.meta_path.insert(0, self)
        for name in hooks.keys() & sys.modules.keys():
            hooks[name](sys.modules[name])

    def find_spec(self, name: str, *where: Any) -> Any:
        if name not in self._hooks:
            return None
        spec: Any = next(
            filter(None, (each.find_spec(name, *where) for each in sys.meta_path if not isinstance(each, OnImport))),
            None,
        )
        # The snippet's own folder may have a file of that name.
        if spec and spec.origin and os.path.dirname(spec.origin) != sys.path[0]:
            after(spec.loader, "exec_module", lambda _, module: self._hooks[name](module))
        return spec
