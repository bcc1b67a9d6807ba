"""A Pagefind index for each language, made in the background while the build goes on."""

import subprocess
import tempfile
from collections.abc import Iterable
from html import escape
from pathlib import Path

from pagefind_bin import get_executable

from lessonkit.core.problem import UsageError

_NO_WORD = "0" * 40


class SearchIndexes:
    def __init__(self) -> None:
        self._running: list[tuple[subprocess.Popen[str], tempfile.TemporaryDirectory[str], Path]] = []

    def start(self, pages: Iterable[tuple[str, str, str]], language: str, output: Path) -> None:
        """Index pages, each given as its title, its address and its HTML."""
        language = language.replace("_", "-")
        folder = tempfile.TemporaryDirectory(prefix="lessonkit-")
        for number, (title, address, body) in enumerate(pages):
            meta = {"title": title, "address": address}
            head = "".join(
                f'<meta data-pagefind-meta="{key}[content]" content="{escape(value)}">' for key, value in meta.items()
            )
            html = f'<html lang="{language}"><head>{head}</head>{body}</html>'
            Path(folder.name, f"{number}.html").write_text(html, "utf-8")
        if not any(Path(folder.name).iterdir()):
            # Pagefind refuses an empty site, and with no index a search would fail instead of finding nothing.
            Path(folder.name, "0.html").write_text(f'<html lang="{language}"><body>{_NO_WORD}</body></html>')
        command = [get_executable(), "--site", folder.name, "--output-path", output, "--silent"]
        process = subprocess.Popen(
            command, cwd=folder.name, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self._running.append((process, folder, output))

    def finish(self) -> None:
        try:
            for process, _, output in self._running:
                printed = process.communicate()[0]
                if process.returncode:
                    raise UsageError(f"Pagefind could not index the site: {printed}")
                # We have our own dialog, worker and marks.
                for pattern in ("pagefind-*ui.*", "pagefind-highlight.js", "pagefind-worker.js"):
                    for unused in output.glob(pattern):
                        unused.unlink()
        finally:
            self.abandon()

    def abandon(self) -> None:
        while self._running:
            process, folder, _ = self._running.pop()
            with process:
                process.kill()
            folder.cleanup()
