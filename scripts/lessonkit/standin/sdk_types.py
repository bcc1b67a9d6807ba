"""The SDK's types, without the rest of the SDK.

Importing any of them runs `anthropic/__init__.py`, which loads some 4,000 modules. A request needs a fifth of those.
So unless the SDK is loaded already, its files are imported under another name, whose packages are left empty.
"""

import sys
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

_ALIAS = "_lessonkit_anthropic"
# Types import one another in circles, which two threads can't do at once.
_importing = threading.Lock()


@cache
def sdk_type(path: str) -> Any:
    """`path` is its module under `anthropic.types`, then its name: `beta.beta_message.BetaMessage`."""
    module, _, name = path.rpartition(".")
    with _importing:
        if "anthropic" not in sys.modules:
            # A later SDK may take a name from one of the packages.
            with suppress(ImportError, AttributeError):
                return getattr(import_module(f"{_empty_packages()}.types.{module}"), name)
        return getattr(import_module(f"anthropic.types.{module}"), name)


@cache
def _empty_packages() -> str:
    root = sdk_folder()
    for file in (root / "__init__.py", *root.glob("types/**/__init__.py")):
        spec = spec_from_file_location(".".join([_ALIAS, *file.parent.relative_to(root).parts]), file)
        assert spec
        sys.modules[spec.name] = module_from_spec(spec)
    return _ALIAS


def sdk_folder() -> Path:
    spec = find_spec("anthropic")
    assert spec
    return Path(str(spec.origin)).parent
