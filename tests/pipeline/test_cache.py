"""The cache changes how long a command takes, and nothing else."""

import logging
import multiprocessing
import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from benchmarks.course import make_course
from lessonkit.core.store import FOLDER
from lessonkit.features.diagrams import figure
from lessonkit.pipeline.page_cache import PageCache
from lessonkit.pipeline.reading import Detail, Reader
from sites import LESSON, ROOT, Site, block, pages_of

EXTRA = (
    '# Extra\n\n--8<-- "part.md"\n\n[a](other.md#top) [b](later.md) ![c](picture.png) [d](folder/) [e](/root)\n\n'
    + block("print(open('data.txt').read())", "files=data.txt")
    + block("import subprocess, helper", "files=helper.py")
    + block("import anthropic", "name=look replies=look")
)


def build_here(site, name):
    config = load_config(str(site.root / "mkdocs.yml"), site_dir=name)
    config.plugins["lessonkit"].config.search = False
    config.plugins["lessonkit"].take_problem = logging.getLogger("mkdocs.structure").warning
    build(config)


@pytest.fixture(scope="module", autouse=True)
def loaded(tmp_path_factory):
    """Code, templates and Mermaid are loaded once, for every forked build."""
    build_here(Site.course(tmp_path_factory.mktemp("loaded")), "site")


def start_build(site, name, cached):
    """A fork, which spares each build the imports. It notes what it converts and what MkDocs says."""

    def run():
        os.chdir(site.root)
        os.environ["LESSONKIT_NO_CACHE"] = "" if cached else "1"
        logger, read = logging.getLogger("mkdocs.structure"), Reader.read
        logger.setLevel(logging.INFO)
        logger.addHandler(logging.FileHandler(f"{name}.log", "w"))
        with open(f"{name}.converted", "w", buffering=1) as converted:
            Reader.read = lambda self, source, *rest: print(source.uri, file=converted) or read(self, source, *rest)
            build_here(site, name)

    process = multiprocessing.get_context("fork").Process(target=run)
    process.start()
    return process


def finish_build(site, name, process):
    process.join()
    assert process.exitcode == 0
    return site.files(name) | {"log": site.read(f"{name}.log")}


def converted_by_build(site):
    finish_build(site, "warm", start_build(site, "warm", cached=True))
    return set(site.read("warm.converted").split())


def same_as_cold(site, why=""):
    builds = {name: start_build(site, name, cached=name == "warm") for name in ("warm", "cold")}
    warm, cold = (finish_build(site, name, process) for name, process in builds.items())
    assert [path for path in {*warm, *cold} if warm.get(path) != cold.get(path)] == [], why
    return cold


@pytest.fixture
def rich(course):
    course.write("part.md", '## Part\n\n--8<-- "inner.md"\n')
    course.write("inner.md", "Inner text.\n")
    course.write("docs/extra.pt.md", EXTRA)
    course.write("docs/extra.en.md", EXTRA)
    course.write("docs/other.pt.md", "# Other {#top}\n")
    course.write("docs/picture.png", "picture")
    course.write("docs/data.txt", "data")
    course.write("docs/helper.py", "x = 1\n")
    shutil.copytree(ROOT / "tests/formats/v1/docs/replies", course.root / "docs/replies")
    return course


def changes_to(site, pick):
    def add(path, text="\n\nMore {}.\n"):
        return lambda: site.append(path, text.format(pick.randrange(1000)))

    def move(old, new):
        return lambda: (site.root / old).rename(site.root / new)

    def edit_in_secret():
        """With the same size and time."""
        file = site.root / "inner.md"
        before = file.stat()
        site.edit("inner.md", "Inner", "Outer")
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    def flip_answer():
        text = site.read(f"{LESSON}.pt.md")
        site.write(f"{LESSON}.pt.md", text.replace("- [x]", "- [X]", 1).replace("- [ ]", "- [x]", 1))

    return {
        "original": add(f"{LESSON}.pt.md"),
        "translation": add(f"{LESSON}.en.md"),
        "answer": flip_answer,
        "diagram": add("docs/extra.pt.md", "\n```mermaid\nflowchart LR\n  a --> b{}\n```\n"),
        "include": add("part.md"),
        "nested include": edit_in_secret,
        "attachment": add("docs/data.txt"),
        "module": add("docs/helper.py", "import yaml  # {}\n"),
        "script": lambda: site.write("docs/replies/look.yml", "replies:\n  - say: Other\n"),
        "recording": (site.root / "docs/replies/look.pt.run.json").unlink,
        "stamps": (site.root / f"{LESSON}.stamps.json").unlink,
        "renamed target": move("docs/other.pt.md", "docs/renamed.pt.md"),
        "new target": lambda: site.write("docs/later.pt.md", "# Later\n"),
        "translated picture": lambda: site.write("docs/picture.en.png", "another"),
        "deleted translation": (site.root / f"{LESSON}.es.md").unlink,
        "mermaid": lambda: site.edit("mkdocs.yml", "minNodeWidth: 0", "minNodeWidth: 150"),
        "addresses": add("mkdocs.yml", "use_directory_urls: false\n"),
        "extension": lambda: site.edit("mkdocs.yml", "permalink: false", "permalink: true"),
        "defaults": add("mkdocs.yml", "extra: {{lessonkit: {{paths: {{extra.md: {{compile: true}}}}}}}}\n"),
        "title": lambda: site.edit(f"{LESSON}.en.md", "\n# ", "\n# New "),
        "no heading": lambda: site.edit("docs/extra.en.md", "# Extra", "Extra"),
        "section": add("docs/extra.pt.md", "\n## Section {}\n"),
        "reading time": add(f"{LESSON}.pt.md", "\n" + "word " * 400),
        "description": lambda: site.edit(f"{LESSON}.pt.md", "description: ", "description: New "),
        "status in the menu": lambda: site.edit(f"{LESSON}.pt.md", "---\n", "---\nstatus: new\n"),
        "new translation": lambda: site.write("docs/extra.es.md", "# Extra\n"),
        "copyright": add("mkdocs.yml", "copyright: Us\n"),
        "feature": lambda: site.edit("mkdocs.yml", "name: material", "name: material\n  features: [navigation.tabs]"),
        "language's name": lambda: site.edit("mkdocs.yml", "name: English", "name: Inglês"),
        "own icon": lambda: site.write("overrides/.icons/material/menu.svg", "<svg></svg>"),
        "strings": lambda: site.write("overrides/strings/pt.yml", "quiz.question: Outra\n"),
        "template": lambda: site.write(
            "overrides/main.html", '{% extends "base.html" %}{% block announce %}New{% endblock %}'
        ),
    }


def test_after_random_changes_a_build_equals_a_cold_one(rich):
    pick = random.Random(int(os.environ.get("LESSONKIT_TEST_SEED", "18")))
    changes, before = changes_to(rich, pick), same_as_cold(rich)
    # The first takes away the buttons that some others change, and the second ends the keeping of frames.
    last = ["defaults", "template"]
    for name in [*pick.sample(sorted(changes.keys() - set(last)), len(changes) - len(last)), *last]:
        changes[name]()
        after = same_as_cold(rich, name)
        assert after != before, name
        before = after


def test_only_what_a_change_reaches_is_converted_again(rich):
    assert "extra.pt.md" in converted_by_build(rich)
    for file in rich.root.glob("docs/**/*.*"):
        file.touch()
    assert converted_by_build(rich) == set()
    rich.write("docs/new.pt.md", "# New\n")
    rich.append("inner.md", "More.\n")
    assert converted_by_build(rich) == {"new.pt.md", "extra.pt.md", "extra.en.md"}


@pytest.mark.usefixtures("new_processes")
def test_a_check_and_a_build_share_it_and_snippets_still_run(course):
    course.write("docs/a.pt.md", "# A\n\n" + block(f"assert not __import__('os').path.exists('{course.root}/flag')"))
    assert course.problems() == []
    assert converted_by_build(course) == set()
    same_as_cold(course)
    course.write("flag", "")
    assert "docs/a.pt.md" in course.only_problem()


def test_a_damaged_foreign_or_unwritable_cache_costs_only_time(course, tmp_path):
    everything, folder, pick = converted_by_build(course), course.root / FOLDER, random.Random(0)
    assert course.read(f"{FOLDER}/.gitignore") == "*\n"
    copy = Site(shutil.copytree(course.root, tmp_path / "copy"))
    assert converted_by_build(copy) == everything
    entries = sorted(folder.glob("[!.]*"))
    contents = [entry.read_bytes() for entry in entries]
    for entry, own, other in zip(entries, contents, contents[1:] + contents[:1], strict=True):
        entry.write_bytes(pick.choice([b"", own[:-9], own[:99] + b"wrong" + own[104:], other]))
    same_as_cold(course)
    assert set(course.read("warm.converted").split()) == everything
    shutil.rmtree(folder)
    folder.write_text("not a folder")
    same_as_cold(course)


def test_two_commands_can_fill_it_at_once(course):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: course.build("-d", name), ["one", "two"]))
    assert course.files("one") == course.files("two")
    assert converted_by_build(course) == set()


UNTRACEABLE = {
    "hook": ("hooks: [hook.py]\n", "hook.py", "import markdown\n"),
    "formatter": (
        "  - pymdownx.superfences:\n      custom_fences: [{name: a, class: a, format: !!python/name:html.escape ''}]\n",
        "unused",
        "",
    ),
    "pictures": ("  - pymdownx.b64\n", "unused", ""),
    "web": ("  - pymdownx.snippets: {url_download: true}\n", "unused", ""),
}


@pytest.mark.parametrize("name", UNTRACEABLE)
def test_what_cannot_be_traced_is_converted_every_time(site, name):
    setting, file, text = UNTRACEABLE[name]
    site.write("mkdocs.yml", "site_name: A\ntheme: material\nplugins: [lessonkit]\nmarkdown_extensions:\n  - toc\n")
    assert [converted_by_build(site), converted_by_build(site)] == [{"index.md"}, set()]
    site.write(file, text)
    site.append("mkdocs.yml", setting)
    assert [converted_by_build(site), converted_by_build(site)] == [{"index.md"}, {"index.md"}]


def test_it_is_never_written_among_the_docs(tmp_path):
    site = Site(tmp_path / "site")
    site.write("mkdocs.yml", "site_name: A\ndocs_dir: .\nsite_dir: ../built\n")
    site.write("index.md", "# A\n")
    assert site.problems("-f", "mkdocs.yml") == []
    assert site.files().keys() == {"mkdocs.yml", "index.md"}


EXTENSION = """
import os
from markdown import Extension

class Noting(Extension):
    def extendMarkdown(self, md):
        with open(f"{__name__}.processes", "a") as log:
            print(os.getpid(), file=log)

makeExtension = Noting
"""


@pytest.mark.parametrize(("name", "is_parallel"), [("mdx_truly_sane_lists", True), ("unheard_of", False)])
def test_a_common_extension_leaves_the_conversion_parallel(tmp_path, name, is_parallel):
    course = Site(make_course(tmp_path, 16))
    course.write(f"{name}.py", EXTENSION)
    course.edit("mkdocs.yml", "markdown_extensions:\n", f"markdown_extensions:\n  - {name}\n")
    course.build(PYTHONPATH=str(tmp_path), LESSONKIT_JOBS="2")
    assert (len(set(course.read(f"{name}.processes").split())) > 1) == is_parallel


def test_a_diagram_is_drawn_once_and_its_mistakes_are_reported_every_time(course, monkeypatch):
    course.write("docs/a.pt.md", block("flowchart LR\n  a[<img src=x>] --> b", language="mermaid"))
    first, drawn, draw = pages_of(course.root, detail=Detail.LESSON), [], figure.draw_for_desktop
    monkeypatch.setattr(figure, "draw_for_desktop", lambda text, *rest: drawn.append(text) or draw(text, *rest))
    monkeypatch.setattr(PageCache, "get", lambda *key: None)
    assert pages_of(course.root, detail=Detail.LESSON) == first
    assert sum(len(page.diagrams) for page in first) > 1
    assert drawn == ["flowchart LR\n  a[<img src=x>] --> b"]
