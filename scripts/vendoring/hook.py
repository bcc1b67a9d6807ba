"""The build hook that puts third-party JavaScript and the browser's Python runtime in the package."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_INPUTS = (
    "package-lock.json",
    "requirements/browser.txt",
    "scripts/vendoring/hook.py",
    "scripts/vendoring/runtime.mjs",
    "scripts/vendoring/pack.py",
    "scripts/vendoring/bundle.mjs",
    "scripts/vendoring/vendor/*.js",
)
_BROWSER_PYTHON = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--only-binary=:all:")


class VendorHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        vendor = root / "scripts/lessonkit/vendor"
        inputs = sorted(file for pattern in _INPUTS for file in root.glob(pattern))
        stamp = hashlib.sha256(b"".join(file.read_bytes() for file in inputs)).hexdigest()
        if not (vendor / stamp).exists():
            _fill(root, vendor)
            (vendor / stamp).touch()
        if version != "editable":
            build_data["force_include"][str(root / "overrides")] = "lessonkit/vendor/theme"


def _fill(root: Path, vendor: Path) -> None:
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        sys.exit("Building lessonkit from source needs Node 20 or newer, with npm: https://nodejs.org/en/download")
    subprocess.run([npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=root, check=True)
    shutil.rmtree(vendor, ignore_errors=True)
    (vendor / "runtime").mkdir(parents=True)
    subprocess.run([node, root / "scripts/vendoring/bundle.mjs", vendor / "modules"], check=True)
    mermaid = root / "node_modules/mermaid"
    shutil.copy(mermaid / "dist/mermaid.min.js", vendor)
    notices = [(mermaid / name).read_text("utf-8") for name in ("LICENSE", "THIRD_PARTY_NOTICES")]
    (vendor / "mermaid.LICENSE.txt").write_text("\n".join(notices), "utf-8")
    with tempfile.TemporaryDirectory() as packages:
        install = ["install", "--quiet", "--no-deps", "--no-compile", "--target", packages, *_BROWSER_PYTHON]
        subprocess.run([sys.executable, "-m", "pip", *install, "-r", root / "requirements/browser.txt"], check=True)
        subprocess.run([node, root / "scripts/vendoring/runtime.mjs", packages, vendor / "runtime"], check=True)
