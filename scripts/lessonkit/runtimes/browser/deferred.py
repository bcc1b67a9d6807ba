"""Does a module's imports only when their names are used. `vendoring/pack.py` took them out of its code.

The SDK imports every type and resource of the API at once, and a program needs about a quarter of them.
"""

import builtins
from collections.abc import Collection, Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

Imports = Mapping[str, tuple[str, str]]
"""By the name that each binds: the module that it comes from, and its name there."""

_namespace_of = vars(ModuleType)["__dict__"].__get__


def defer(module: ModuleType, imports: Imports, importable: Collection[str]) -> None:
    module.__builtins__ = _Builtins(module, imports, importable)  # type: ignore[attr-defined]
    module.__class__ = _Module


class _Builtins(dict[str, Any]):
    """A module's own code looks here for a name that its globals lack."""

    def __init__(self, module: ModuleType, imports: Imports, importable: Collection[str]) -> None:
        self.module, self.imports, self.importable = module, imports, importable

    def __missing__(self, name: str) -> Any:
        return getattr(self.module, name) if name in self.imports else vars(builtins)[name]


class _Module(ModuleType):
    __builtins__: _Builtins

    def __getattr__(self, name: str) -> Any:
        if found := self.__builtins__.imports.get(name):
            source, original = found
            setattr(self, name, value := getattr(__import__(source, fromlist=[original]), original))
            return value
        # The imports would have loaded a package's modules.
        if f"{self.__name__}.{name}" in self.__builtins__.importable:
            return import_module(f"{self.__name__}.{name}")
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """For `vars`, `dir` and `import *`, and for what works out a class's annotations."""
        namespace: dict[str, Any] = _namespace_of(self)
        for name in self.__builtins__.imports:
            getattr(self, name)
        for module in self.__builtins__.importable if "__path__" in namespace else ():
            if module.rpartition(".")[0] == self.__name__:
                import_module(module)
        return namespace
