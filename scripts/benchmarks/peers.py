"""The peers: installed on first use, and set up to build the same Markdown as lessonkit."""

import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import yaml

from benchmarks.measure import BIN, ROOT

_FOLDER = ROOT / ".cache/peers"
_PACKAGES = ("zensical==0.1.6", "pytest-examples==0.0.18", "pytest-xdist", f"anthropic=={version('anthropic')}")
_FEATURES = ["content.code.copy", "content.tabs.link", "navigation.prune"]
LANGUAGES = ("pt", "en", "es")

_EXTENSIONS = """
markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.tabbed: {alternate_style: true}
  - pymdownx.superfences:
      custom_fences:
        - {name: mermaid, class: mermaid, format: !!python/name:FORMAT ""}
"""


def program(name: str) -> Path:
    stamp = _FOLDER / "venv/packages.txt"
    if not stamp.exists() or stamp.read_text() != str(_PACKAGES):
        subprocess.run(
            [BIN / "uv", "venv", "--quiet", "--clear", "--python", BIN / "python", _FOLDER / "venv"], check=True
        )
        install: list[str | Path] = [
            BIN / "uv",
            "pip",
            "install",
            "--quiet",
            "--compile-bytecode",
            "--python",
            _FOLDER / "venv",
        ]
        subprocess.run([*install, *_PACKAGES], check=True)
        stamp.write_text(str(_PACKAGES))
    return _FOLDER / "venv/bin" / name


def stock_site(docs: Path, folder: Path) -> Path:
    """The five site packages, with a local Mermaid 11 and nothing else."""
    library = _FOLDER / "node_modules/mermaid/dist/mermaid.min.js"
    if not library.exists():
        subprocess.run(
            ["npm", "install", "--silent", "--ignore-scripts", "--prefix", _FOLDER, "mermaid@11"], check=True
        )
    shutil.copytree(docs, folder / "docs", ignore=shutil.ignore_patterns("replies", "*.json", "guide", "practice.*"))
    shutil.copy(library, folder / "docs")
    languages = [{"locale": code, "name": code, "default": code == "pt"} for code in LANGUAGES]
    config = {
        "site_name": "Stock",
        "theme": {"name": "material", "font": False, "features": _FEATURES},
        "plugins": ["search", {"mermaid2": {"javascript": library.name}}, {"i18n": {"languages": languages}}],
    }
    (folder / "mkdocs.yml").write_text(
        yaml.dump(config) + _EXTENSIONS.replace("FORMAT", "mermaid2.fence_mermaid_custom")
    )
    return folder


def zensical_sites(docs: Path, folder: Path) -> list[Path]:
    """One site for each language. Zensical leaves diagrams to the browser."""
    for language in LANGUAGES:
        for page in docs.rglob(f"*.{language}.md"):
            if not page.name.startswith("practice"):
                target = folder / language / "docs" / page.relative_to(docs).with_suffix("").with_suffix(".md")
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(page, target)
        extensions = _EXTENSIONS.replace("FORMAT", "pymdownx.superfences.fence_code_format")
        (folder / language / "mkdocs.yml").write_text(
            f"site_name: Zensical\ntheme: {{language: {language}, features: {_FEATURES}}}{extensions}"
        )
    return [folder / language for language in LANGUAGES]
