"""Imports the SDK, and most of the standard library, from the bytecode that `vendoring/pack.py` packed.

The SDK has some 4,000 modules. `zipimport` would search for each, and then read it twice.
"""

import marshal
import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from lessonkit.runtimes.browser.deferred import Imports, defer

_ROOT = "/lib/packages"
loaded: list[str] = []
"""The deferred modules that have been loaded. A program can't tell whether that was for it or before it."""


class Importer:
    def __init__(self, modules: dict[str, tuple[str, bytes, Imports | None]]) -> None:
        """`modules` has each one's file, bytecode and, in a package that defers them, imports, by its name."""
        self._modules = modules

    def find_spec(self, name: str, path: Iterable[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name not in self._modules or _is_hidden(name, path):
            return None
        file = f"{_ROOT}/{self._modules[name][0]}"
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        if file.endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(file)]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        # A spec with `has_location` would set this too, and also work out the name of a cache that isn't there.
        module = ModuleType(spec.name)
        module.__file__ = spec.origin
        return module

    def exec_module(self, module: ModuleType) -> None:
        namespace, (_, code, imports) = vars(module), self._modules[module.__name__]
        if imports is not None:
            defer(module, imports, self._modules)
        exec(marshal.loads(code), namespace)
        if imports is not None:
            loaded.append(module.__name__)


def _is_hidden(name: str, path: Iterable[str] | None) -> bool:
    """As in a process, a module in the program's folder comes before the library's."""
    if path:
        return not next(iter(path)).startswith(_ROOT)
    return os.path.exists(f"{name}.py") or os.path.exists(f"{name}/__init__.py")


def install(archive: str) -> None:
    # Only the browser's Python is sure to have Zstandard.
    with open(archive, "rb") as packed:
        modules, files = marshal.loads(import_module("compression.zstd").decompress(packed.read()))
    os.remove(archive)
    # Compiled extensions and packages' metadata have to be real files.
    for name, content in files.items():
        os.makedirs(os.path.dirname(f"{_ROOT}/{name}"), exist_ok=True)
        with open(f"{_ROOT}/{name}", "wb") as file:
            file.write(content)
    sys.path.append(_ROOT)
    sys.meta_path.insert(0, Importer(modules))
    # Each import takes about three locks, against threads that a page doesn't have.
    vars(import_module("importlib._bootstrap")).update(_ModuleLockManager=nullcontext, _lock_unlock_module=id)
