"""Keeps a snippet's Python plain: it must not find loaded a submodule that it forgot to import."""

import sys

# Run with -c, since -m would load modules of its own first. `main` gets the names that were there from the start.
_LAUNCH = "import sys; plain = set(sys.modules); from lessonkit.runtimes.process.{} import main; main(plain)"


def command(module: str) -> list[str]:
    return [sys.executable, "-P", "-c", _LAUNCH.format(module)]


def forget_all_but(plain: set[str]) -> None:
    """Code that has a module keeps working. Whoever imports it next loads it anew."""
    for name in sys.modules.keys() - plain:
        module = sys.modules.pop(name)
        parent, _, attribute = name.rpartition(".")
        if parent in plain and vars(sys.modules[parent]).get(attribute) is module:
            delattr(sys.modules[parent], attribute)
