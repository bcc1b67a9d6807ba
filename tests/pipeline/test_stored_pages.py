"""The store's bounds, and the form in which it holds a page."""

import os

import pytest

from lessonkit.core.files import Workspace
from lessonkit.core.store import Store
from lessonkit.pipeline.page_cache import PageCache
from lessonkit.pipeline.plain_data import NotPlainError, decode, encode
from lessonkit.pipeline.reading import Detail
from sites import ROOT, pages_of


def test_what_was_used_longest_ago_goes_first(tmp_path):
    store = Store(tmp_path)
    for key in "abc":
        store.put(key, key.encode())
    (store.folder / "notes.txt").write_text("not ours")
    store.trim(limit=0)
    assert store.get("c") == b"c", "the folder is listed at most once a minute"
    for file in store.folder.iterdir():
        os.utime(file, (0, 0))
    assert store.get("a") == b"a"
    store.trim(limit=5000)
    assert [store.get(key) for key in "abc"] == [b"a", None, None]
    assert (store.folder / "notes.txt").exists()


def test_every_kind_of_page_comes_back_as_it_was(course):
    pages = [*pages_of(ROOT / "tests/page/fence-cases"), *pages_of(course.root, detail=Detail.PUBLISHED)]
    for page in pages:
        one, again = decode(encode([page, page]))
        assert repr(one) == repr(page)
        assert one is again


@pytest.mark.parametrize("content", [b'{"os:system":["true"]}', b'{"core.store:Store":["."]}', b'{"same":3}', b"{"])
def test_nothing_but_our_records_is_made(content):
    with pytest.raises(NotPlainError):
        decode(content)


@pytest.mark.parametrize("is_saved_meanwhile", [False, True])
def test_a_page_is_not_kept_if_a_file_changes_while_it_is_converted(site, is_saved_meanwhile):
    [page], workspace = pages_of(site.root), Workspace(site.root)
    cache = PageCache(Store(site.root), workspace, "")
    workspace.read("docs/index.md")
    if is_saved_meanwhile:
        site.write("docs/index.md", "# Else\n")
    cache.put("index.md", "", page, None)
    assert (cache.get("index.md", "") is None) == is_saved_meanwhile
