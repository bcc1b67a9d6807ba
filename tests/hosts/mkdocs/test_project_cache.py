"""A check that doesn't build reads its pages from the cache, and gets what a conversion would give."""

import random

import pytest

from lessonkit.hosts.mkdocs.project import Project
from lessonkit.pipeline.reading import Detail, Reader
from sites import LESSON, block


@pytest.fixture
def read(monkeypatch):
    """Gives the paths of the pages that were converted."""
    converted, convert = [], Reader.read
    monkeypatch.setattr(Reader, "read", lambda *each: converted.append(each[1].path) or convert(*each))

    def pages(site, detail, no_cache):
        monkeypatch.setenv("LESSONKIT_NO_CACHE", no_cache)
        converted.clear()
        project = Project(site.root / "mkdocs.yml")
        return project.read(project.course.sources, detail)

    def read(site, detail=Detail.CODE):
        assert pages(site, detail, "1") == pages(site, detail, "")
        return set(converted)

    return read


def test_after_random_changes_the_pages_equal_those_of_a_conversion(site, read):
    site.write("docs/index.md", '# Home\n\n--8<-- "part.md"\n')
    site.write("docs/other.md", block("a = 1"))
    site.write("part.md", block("b = 1"))
    assert (read(site), read(site)) == ({"docs/index.md", "docs/other.md"}, set())
    changes = [
        (lambda: site.append("part.md", block("c = 1")), {"docs/index.md"}),
        (lambda: site.append("docs/other.md", block("d = 1", "skip=slow")), {"docs/other.md"}),
        (lambda: site.write("docs/new.md", block("e = 1")), {"docs/new.md"}),
        (lambda: site.edit("mkdocs.yml", "  - footnotes\n", ""), None),
        (lambda: site.append("mkdocs.yml", "extra: {lessonkit: {compile: true}}\n"), None),
    ]
    for change, converted in random.Random(18).sample(changes, len(changes)):
        change()
        everything = {f"docs/{file.name}" for file in (site.root / "docs").iterdir()}
        assert (read(site), read(site)) == (converted or everything, set())


def test_each_detail_has_its_own_pages(course, read):
    for detail in (Detail.CODE, Detail.LESSON):
        assert f"{LESSON}.pt.md" in read(course, detail)
    assert read(course, Detail.CODE) == read(course, Detail.LESSON) == set()


def test_pages_are_not_kept_beside_a_hook(site, read):
    site.write("hook.py", "def on_startup(**_): pass")
    site.append("mkdocs.yml", "hooks: [hook.py]\n")
    assert read(site) == read(site) == {"docs/index.md"}


def test_a_verdict_is_never_kept(site, tmp_path):
    site.write("docs/index.md", block(f"import os\nassert not os.path.exists({str(tmp_path / 'flag')!r})"))
    assert site.problems("snippets") == []
    (tmp_path / "flag").touch()
    assert site.only_problem("snippets").startswith("docs/index.md:3: AssertionError")
