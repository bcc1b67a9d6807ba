"""Files that set-up puts in the package: third-party code, and in a wheel the theme."""

from pathlib import Path

_VENDOR = Path(__file__).parents[1] / "vendor"

MERMAID = _VENDOR / "mermaid.min.js"
MODULES = _VENDOR / "modules"
RUNTIME = _VENDOR / "runtime"
RUNTIME_MODULES = _VENDOR / "runtime-modules.txt"
THEME = _VENDOR / "theme" if (_VENDOR / "theme").is_dir() else Path(__file__).parents[3] / "overrides"
