"""Search indexes, made again in the background while the preview follows further edits."""

import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from lessonkit.features.search.index import SearchIndexes
from lessonkit.hosts.mkdocs.language_build import LanguageBuild


class Reindexing:
    """One language's. Nothing reaches the site before `move_in`, so one that is overtaken can be dropped."""

    def __init__(self, build: LanguageBuild) -> None:
        self._destination = build.search_folder
        worker = ThreadPoolExecutor(1)
        self.made: Future[TemporaryDirectory[str]] = worker.submit(_index, build.searchable(), build.language)
        worker.shutdown(wait=False)

    def move_in(self) -> None:
        with self.made.result() as folder:
            shutil.rmtree(self._destination)
            shutil.move(Path(folder, "index"), self._destination)


def _index(pages: list[tuple[str, str, str]], language: str) -> TemporaryDirectory[str]:
    folder, indexes = TemporaryDirectory(prefix="lessonkit-"), SearchIndexes()
    indexes.start(pages, language, Path(folder.name, "index"))
    indexes.finish()
    return folder
