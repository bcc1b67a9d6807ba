from xml.etree import ElementTree

import pytest

from sites import block


@pytest.fixture
def run(site):
    site.write("docs/build/ação a.md", block("a = 1", "name=good") + block("1 / 0") + block("a", "skip=why"))
    site.write("docs/broken.md", "```python\n")
    return lambda *arguments: site.run("pytest", "--lessonkit=mkdocs.yml", *arguments).stdout


def test_is_off_without_its_option(site, run):
    assert "no tests ran" in site.run("pytest").stdout


def test_one_item_for_each_snippet_and_each_broken_block(run):
    assert run("--collect-only", "-q").splitlines()[:4] == [
        "docs/broken.md::problem-1",
        *(f"docs/build/ação a.md::{name}" for name in ("good", "block-2", "block-3")),
    ]


def test_selection(run):
    assert "1 passed, 3 deselected" in run("-k", "good")
    assert " 1 failed in" in run("-x")
    assert " 1 passed in" in run("docs/build/ação a.md::good")
    assert "2 failed, 1 passed, 1 skipped" in run()
    assert "passed" not in run("--lf")


def test_xdist_and_junit(site, run):
    assert "2 failed, 1 passed, 1 skipped" in run("-n", "2", "--junit-xml=report.xml")
    failure = ElementTree.parse(site.root / "report.xml").find(".//testcase[@name='block-2']/failure")
    assert failure.text.startswith("docs/build/ação a.md:7: ZeroDivisionError")


def test_baselined_blocks_are_expected_failures_until_they_are_mended_or_gone(site, run):
    site.write("docs/a.md", block("open('a.txt').close()") + block("[][0]"))
    site.lessonkit("baseline")
    assert "1 passed, 1 skipped, 4 xfailed" in run()
    site.write("docs/a.txt", "")
    site.write("docs/a.md", block("open('a.txt').close()", "files=a.txt") + block("1 / 0"))
    printed = run()
    assert "3 failed, 1 passed, 1 skipped, 2 xfailed" in printed
    assert "docs/a.md:3: this block passes now" in printed
    assert "FAILED docs/a.md::block-2" in printed
    assert "FAILED lessonkit-baseline.txt::problem-1" in printed
    site.append("lessonkit-baseline.txt", "=======\n")
    assert "unresolved merge conflict" in site.run("pytest", "--lessonkit=mkdocs.yml").stderr
