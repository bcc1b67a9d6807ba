"""A Pagefind index for each language, made in the background while the build goes on."""

import subprocess
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pagefind_bin import get_executable

from lessonkit.core.problem import UsageError
from lessonkit.core.store import Store, digest

_NO_WORD = "0" * 40


class _Indexing(NamedTuple):
    process: subprocess.Popen[str]
    folder: tempfile.TemporaryDirectory[str]
    output: Path
    keep: Callable[[Path], None]


class SearchIndexes:
    def __init__(self) -> None:
        self._running: list[_Indexing] = []

    def start(
        self, pages: Sequence[tuple[str, str, str]], language: str, output: Path, store: Store | None = None
    ) -> None:
        """Index pages, each given as its title, its address and its HTML."""
        language = language.replace("_", "-")
        key, version = f"search {language}", digest(*chain.from_iterable(pages))
        if store and store.get_folder(key, version, output):
            return
        folder = tempfile.TemporaryDirectory(prefix="lessonkit-")
        _write_pages(pages, language, Path(folder.name))
        command = [get_executable(), "--site", folder.name, "--output-path", output, "--silent"]
        process = subprocess.Popen(
            command, cwd=folder.name, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        keep = partial(store.put_folder, key, version) if store else lambda output: None
        self._running.append(_Indexing(process, folder, output, keep))

    def finish(self) -> None:
        try:
            for process, _, output, keep in self._running:
                printed = process.communicate()[0]
                if process.returncode:
                    raise UsageError(f"Pagefind could not index the site: {printed}")
                # We have our own dialog, worker and marks.
                for pattern in ("pagefind-*ui.*", "pagefind-highlight.js", "pagefind-worker.js"):
                    for unused in output.glob(pattern):
                        unused.unlink()
                keep(output)
        finally:
            self.abandon()

    def abandon(self) -> None:
        while self._running:
            indexing = self._running.pop()
            with indexing.process:
                indexing.process.kill()
            indexing.folder.cleanup()


def _write_pages(pages: Sequence[tuple[str, str, str]], language: str, folder: Path) -> None:
    for number, (title, address, body) in enumerate(pages):
        meta = {"title": title, "address": address}
        head = "".join(
            f'<meta data-pagefind-meta="{key}[content]" content="{escape(value)}">' for key, value in meta.items()
        )
        (folder / f"{number}.html").write_text(f'<html lang="{language}"><head>{head}</head>{body}</html>', "utf-8")
    if not pages:
        # Pagefind refuses an empty site, and with no index a search would fail instead of finding nothing.
        (folder / "0.html").write_text(f'<html lang="{language}"><body>{_NO_WORD}</body></html>')
