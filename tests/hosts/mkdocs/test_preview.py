"""`mkdocs serve` follows an edit page by page, and ends with what a cold build gives."""

import random
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from urllib.request import Request, urlopen

import pytest

from devtools.hosting import free_port
from sites import BIN, ENVIRONMENT, LESSON, ROOT, Site, block, fetch, wait_until

ADDRESS = "modulo-1/primeira-licao/"
REBUILT = "Detected file changes"
_META = ("title", "description", "domain")


@pytest.fixture
def course(tmp_path):
    site = Site.course(tmp_path)
    site.write("part.md", "Included.\n")
    site.write("docs/shown.py", "value = 1\n")
    for name in ("one", "two"):
        text = f'---\norder: 1\n---\n# Page <{name}> & co\n\n--8<-- "part.md"\n\n```text\n--8<-- "docs/shown.py"\n```\n'
        site.write(f"docs/more/{name}.pt.md", text)
    site.write("docs/more/one.en.md", "---\norder: 2\n---\n# One\n")
    site.write("docs/more/data.txt", "1\n")
    return site


@contextmanager
def previewing(site):
    """Gives the address, and a function that waits until the preview equals a cold build."""
    with site.serving() as address:
        [served] = (site.root / "served").glob("mkdocs_*")

        def settle():
            site.run("mkdocs", "build", SITE_URL=address, LESSONKIT_NO_CACHE="1")
            cold, differing = site.files("site"), ["all"]

            def is_equal():
                with suppress(FileNotFoundError):  # A file was being replaced.
                    now = site.files(served)
                    differing[:] = sorted(name for name in {*now, *cold} if now.get(name) != cold.get(name))
                return not differing

            assert "index.html" in cold
            with suppress(AssertionError):
                wait_until(is_equal)
            assert differing == []

        yield address, settle


def save(site, path, text, pick):
    """In one of the ways that editors do."""
    file, way = site.root / path, pick.choice(["in place", "by rename", "twice", "in halves", "with a backup"])
    if way == "by rename":
        site.write(draft := file.with_name(f".{file.name}.tmp"), text)
        draft.replace(file)
        return
    if way == "twice":
        site.write(path, text + "\nA draft.\n")
    elif way == "with a backup":
        shutil.copy(file, f"{file}~")
    with file.open("wb", buffering=0) as stream:
        half = len(text) // 2 if way == "in halves" else 0
        stream.write(text[:half].encode())
        stream.write(text[half:].encode())


def random_edit(site, pick):
    word = f"word{pick.getrandbits(20)}"
    pages = [f"{LESSON}.pt.md", f"{LESSON}.en.md", *(f"docs/more/{name}.md" for name in ("one.pt", "one.en", "two.pt"))]
    path, pattern, new = pick.choice(
        [
            (pick.choice(pages), r"\Z", f"\n{word} " * pick.choice([1, 200]) + "\n"),
            (pick.choice(pages), r"^# .*", f"# {word} & <i>co</i>"),
            (pick.choice(pages), r"^(order|lesson): \d+", rf"\1: {pick.randint(1, 9)}"),
            (pick.choice(pages[2:]), r"^(order: \d+)\n(.*\n)*?---", rf"\1\n{pick.choice(_META)}: {word}\n---"),
            (f"{LESSON}.pt.md", r"^(- \[x\] .*)", rf"\1 {word}"),
            ("docs/more/two.pt.md", r"(\n<!-- lessonkit(.|\n)*)?\Z", "\n" + block("print(1)", "files=data.txt")),
            ("docs/more/two.pt.md", r"(\n<!-- lessonkit(.|\n)*)?\Z", ""),
            ("docs/more/data.txt", r".+", word),
            ("part.md", r".+", word),
            ("docs/shown.py", r"= .+", f"= '{word}'"),
        ]
    )
    save(site, path, re.sub(pattern, new, site.read(path), count=1, flags=re.MULTILINE), pick)


@pytest.mark.parametrize("seed", [1, 2])
def test_random_edits_settle_as_a_cold_build(course, seed):
    pick = random.Random(seed)
    # So that the file is known to be a page's from the start.
    course.append("docs/more/one.pt.md", "\n" + block("print(2)", "files=data.txt"))
    if seed % 2 == 0:
        course.append("mkdocs.yml", "\nnav:\n  - index.md\n  - Named: more/one.md\n  - More: [more/two.md]\n")
    with previewing(course) as (address, settle):
        for _ in range(2):
            for _ in range(15):
                random_edit(course, pick)
                fetch(address + pick.choice(["", "en/", "es/"]) + pick.choice(["", ADDRESS, "more/two/"]))
            settle()
    assert "Updating the pages" in course.read("serve.log")


def test_edits_to_pages_and_includes_need_no_whole_build(course):
    with previewing(course) as (_, settle):
        course.edit(f"{LESSON}.pt.md", "repete", "executa")
        course.edit("docs/more/two.pt.md", "# Page", "# Renamed")
        course.write("part.md", "Included anew.\n")
        course.write("docs/shown.py", "value = 2\n")
        course.write("docs/more/.two.pt.md.swp", "litter")
        settle()
    assert REBUILT not in course.read("serve.log")


def test_a_page_follows_its_script(course):
    shutil.copytree(ROOT / "tests/formats/replies-v2/docs", course.root / "docs/scripted")
    with previewing(course) as (address, settle):
        assert "Sunny." in fetch(address + "scripted/")
        course.edit("docs/scripted/replies/client.yml", "Sunny.", "Cloudy.")
        settle()
        assert "Cloudy." in fetch(address + "scripted/")
    assert REBUILT not in course.read("serve.log")


def test_a_sites_own_template_may_show_any_page(course):
    listing = "{% for each in outline.pages %}{{ each.content | length }} {% endfor %}"
    course.write("overrides/main.html", f'{{% extends "base.html" %}}{{% block footer %}}{listing}{{% endblock %}}')
    with previewing(course) as (_, settle):
        course.append("docs/more/two.pt.md", "\nLonger.\n")
        settle()


def test_a_site_with_a_hook_is_built_whole(course):
    course.write("hook.py", "def on_page_markdown(markdown, **_):\n    return markdown\n")
    course.append("mkdocs.yml", "\nhooks: [hook.py]\n")
    with course.serving() as address:
        course.append("docs/more/two.pt.md", "\nHooked.\n")
        wait_until(lambda: "Hooked." in fetch(address + "es/more/two/"))
    assert REBUILT in course.read("serve.log")


def test_files_that_give_no_event_are_followed(course):
    (course.root / "docs/more").rename(course.root / "elsewhere")
    (course.root / "docs/more").symlink_to(course.root / "elsewhere")
    with course.serving() as address:
        course.append("elsewhere/two.pt.md", '\nLinked.\n\n--8<-- "later/part.md"\n')
        wait_until(lambda: "later/part.md" in fetch(address + "more/two/"))
        course.write("later/part.md", "Now it exists.\n")
        wait_until(lambda: "Now it exists." in fetch(address + "more/two/"))


def test_the_preview_recovers_from_a_failed_build(course):
    settings = course.read("mkdocs.yml")
    with course.serving() as address:
        course.write("mkdocs.yml", "site_name: [")
        wait_until(lambda: "The build failed" in course.read("serve.log"))
        course.append("docs/more/two.pt.md", "\nMeanwhile.\n")
        course.write("mkdocs.yml", settings)
        wait_until(lambda: "Meanwhile." in fetch(address + "more/two/"))


def test_a_clean_preview_follows_edits_and_can_be_stopped(course):
    address = f"127.0.0.1:{free_port()}"
    command = [BIN / "mkdocs", "serve", "--livereload", "--clean", "-a", address]
    with subprocess.Popen(command, cwd=course.root, env=ENVIRONMENT) as server:
        try:
            wait_until(lambda: fetch(f"http://{address}/"))
            course.append("docs/more/two.pt.md", "\nClean.\n")
            wait_until(lambda: "Clean." in fetch(f"http://{address}/more/two/"))
            server.terminate()
            assert server.wait(20) == 0
        finally:
            server.kill()


def test_a_browser_is_told_to_reload_until_its_page_is_fresh(course):
    def watch(address, page, text):
        while text not in (html := fetch(address + page)):
            epoch = re.search(r"livereload\((\d+),", html)[1]
            with urlopen(
                Request(f"{address}livereload/{epoch}/1", headers={"Referer": address + page}), None, 20
            ) as poll:
                assert int(poll.read()) > int(epoch)

    with course.serving() as address, ThreadPoolExecutor() as pool:
        browsers = [pool.submit(watch, address, page, "Retitled") for page in ("more/two/", "es/", "en/more/one/")]
        course.edit("docs/more/two.pt.md", "# Page", "# Retitled")
        assert [browser.result() for browser in browsers] == [None] * 3
