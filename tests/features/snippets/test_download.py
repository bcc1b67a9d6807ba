"""Which examples offer a download, and what a site publishes for it."""

import io
from contextlib import suppress
from importlib import metadata
from zipfile import BadZipFile, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from downloads import Reader, commands_of, notes_of, zip_of
from lessonkit.core.course import Source
from lessonkit.core.files import Workspace
from lessonkit.core.problem import Place
from lessonkit.features.snippets import requirements
from lessonkit.features.snippets.download import Download
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.options import Options
from lessonkit.page.syntax import Kind
from sites import LESSON, Site, block, wait_until

PAGE = "".join(
    [
        block("print(1)", "name=plain"),
        block("print(2)", "name=more continue"),
        block("import threading\nopen('data/a.csv')", "name=data files=data/a.csv,../outside.txt"),
        block("import claude_agent_sdk", "replies=agent"),
        block("import yaml, pytest_absent, lessonkit", "name=packages"),
        block("print(3)", "name=online network"),
        block("import claude_agent_sdk", 'name=untested skip="a sketch"'),
        block(">>> 1 + 1\n2", "name=console", "pycon"),
    ]
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = Site.course(tmp_path_factory.mktemp("downloads") / "course")
    course.write("docs/a.en.md", PAGE)
    course.write("docs/a.pt.md", PAGE)
    course.write("docs/replies/agent.yml", "replies: [say: {pt: Olá, en: Hello, es: Hola}]")
    for name in ("docs/data/a.csv", "docs/data/not-named.csv", "outside.txt", "not-named.txt"):
        course.write(name, name)
    course.build()
    return course


def test_each_tested_example_with_no_run_button_has_its_commands(built):
    notes = notes_of(built.root / "site/en/a/index.html")
    install = "python3 run.py --install"
    assert [commands_of(note) for note in notes] == [
        ["python3 run.py more"],
        ["python3 run.py data"],
        [install, "python3 run.py agent"],
        [install, "python3 run.py packages"],
        ["python3 run.py online"],
        ["python3 run.py console"],
    ]
    assert commands_of(notes[2], "Windows") == ["py run.py --install", "py run.py agent"]
    assert f"claude-agent-sdk {metadata.version('claude-agent-sdk')}" in notes[2].text()


def test_a_download_holds_what_the_author_named_and_no_more(built):
    with ZipFile(zip_of(built.root / "site/en/a/index.html")) as files:
        assert set(files.namelist()) == {
            *("README.txt", "kit.json", "lessonkit.zip", "requirements.txt", "run.py"),
            *("more/earlier_1.py", "more/snippet.py", "data/snippet.py", "data/data/a.csv", "data/outside.txt"),
            *("agent/snippet.py", "agent.replies.json", "packages/snippet.py", "online/snippet.py"),
            "console/snippet.txt",
        }
        assert files.read("console/snippet.txt") == b">>> 1 + 1\n"
        assert b"Hello" in files.read("agent.replies.json")
        assert b"Hola" not in files.read("agent.replies.json")
        names = ["PyYAML", "anthropic", "claude-agent-sdk", "fastjsonschema"]
        assert files.read("requirements.txt").decode().split() == [f"{n}=={metadata.version(n)}" for n in names]
        assert not any(str(built.root).encode() in files.read(name) for name in files.namelist())
    assert zip_of(built.root / "site/en/a/index.html").stat().st_size < 100_000


def test_an_untranslated_page_offers_the_original_and_other_pages_nothing(built):
    assert sorted(path for path in built.files("site") if path.endswith("kit.zip")) == [
        "a/a-pt-kit.zip",
        "en/a/a-en-kit.zip",
        "es/a/a-pt-kit.zip",
    ]


def test_a_download_has_the_same_bytes_in_every_build(built, tmp_path):
    built.write("outside.txt", "outside.txt")
    built.build("-d", tmp_path, LESSONKIT_JOBS="1", TZ="Asia/Tokyo")
    assert (tmp_path / "a/a-pt-kit.zip").read_bytes() == (built.root / "site/a/a-pt-kit.zip").read_bytes()


def test_with_no_playground_and_no_folders_in_addresses_each_page_has_its_own(course):
    course.edit("mkdocs.yml", "  - lessonkit\n", "  - lessonkit: {playground: false}\n")
    course.append("mkdocs.yml", "use_directory_urls: false\n")
    for name in ("uma lição", "outra"):
        course.write(f"docs/{name}.pt.md", block(f"print({name!r})"))
    course.build()
    for name in ("uma lição", "outra"):
        with ZipFile(zip_of(course.root / f"site/{name}.html")) as files:
            assert name in files.read("block-1/snippet.py").decode()
    assert course.problems("links") == []


def test_a_reader_is_offered_what_the_settings_had_tested(course, tmp_path):
    settings = "---\nlessonkit: {continue: true, await: true, preamble: import asyncio}\n---\n"
    blocks = block("total = await asyncio.sleep(0, 40)") + block("print(total + 2)", "name=sum")
    course.write("docs/a.pt.md", settings + blocks)
    course.write("docs/b.pt.md", "---\nlessonkit: {compile: true}\n---\n" + block("print(unknown)"))
    course.build()
    assert "data-run" not in course.read("site/a/index.html") + course.read("site/b/index.html")
    assert notes_of(course.root / "site/b/index.html") == []
    reader = Reader(zip_of(course.root / "site/a/index.html"), tmp_path / "reader")
    assert "42\n" in reader.type("python3 run.py sum")
    course.edit("docs/b.pt.md", "compile", "compil")
    assert "docs/b.pt.md:2: unknown setting 'compil'" in course.build(status=1)


def test_a_file_that_is_missing_stops_the_build_at_its_line(course):
    course.write("docs/a.pt.md", "# A\n\n" + block("print(1)", "files=absent.csv"))
    assert "docs/a.pt.md:3: there is no file 'absent.csv'" in course.build(status=1)


def test_a_preview_follows_a_block_s_files(course):
    course.append(f"{LESSON}.pt.md", "\n" + block("print(1)", "name=a network files=../../../data.txt"))
    course.write("data.txt", "first")
    with course.serving():
        [served] = (course.root / "served").glob("mkdocs_*")

        def data():
            with suppress(OSError, BadZipFile):  # A rebuild is under way.
                folder = served / "modulo-1/primeira-licao"
                content = (folder / "modulo-1-primeira-licao-pt-kit.zip").read_bytes()
                linked = (file.read_bytes() for file in folder.glob("file-*/data.txt"))
                return [ZipFile(io.BytesIO(content)).read("a/data.txt"), *linked]

        wait_until(lambda: data() == [b"first"] * 2)
        course.write("data.txt", "second")
        wait_until(lambda: data() == [b"second"] * 2)


def test_with_no_sdk_installed_the_oldest_supported_is_named(monkeypatch):
    def absent(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", absent)
    [pin] = vars(requirements)["_pins"].__wrapped__("claude_agent_sdk")
    assert any(line.startswith(pin.replace("==", ">=")) for line in metadata.requires("lessonkit"))


class Words(dict):
    def __missing__(self, key):
        return key


@given(st.lists(st.text() | st.sampled_from(["a", "A", "á", "a 2", "--install", "NUL"]), max_size=6))
def test_any_names_become_distinct_words_that_need_no_quotes(tmp_path_factory, labels):
    download, at = Download(Source("docs/a.md", "a.md", "a.md", ""), Words()), Place("docs/a.md")
    for label in labels:
        snippet = Snippet("docs/a.md", "", label, Kind.PROGRAM, "pass\n", [at], Options(), at)
        download.add(snippet, Workspace(tmp_path_factory.getbasetemp()), [])
    assert len({name.lower() for name in download.examples}) == len(labels)
    for name in download.examples:
        assert name.isascii()
        assert name.replace("-", "x").replace("_", "x").isalnum()
        assert not name.startswith("-")
        assert name != "nul"
