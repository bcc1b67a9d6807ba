"""An index is made again only when its pages' words change."""

import subprocess

import pytest

from lessonkit.core.store import Store
from lessonkit.features.search.index import SearchIndexes
from sites import Site

PAGE = ("Title", "a/", "<body>one</body>")


@pytest.mark.parametrize("after", [PAGE, ("Other", *PAGE[1:]), ("Title", "b/", PAGE[2]), (*PAGE[:2], "<p>two</p>")])
def test_a_kept_index_equals_a_new_one(tmp_path, monkeypatch, after):
    def index(name, page, store):
        indexes = SearchIndexes()
        indexes.start([page], "en", tmp_path / name, store)
        indexes.finish()
        return Site(tmp_path).files(name)

    index("first", PAGE, Store(tmp_path))
    new, started, start = index("new", after, None), [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *given, **more: started.append(given) or start(*given, **more))
    assert index("kept", after, Store(tmp_path)) == new
    assert len(started) == (after != PAGE)
