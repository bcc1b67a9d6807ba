"""`lessonkit new site`: its languages, and where its workflow gets lessonkit."""

import subprocess

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from lessonkit.core.problem import UsageError
from lessonkit.hosts.mkdocs.scaffold.create import new_site
from lessonkit.hosts.mkdocs.scaffold.origin import origin_of
from lessonkit.hosts.mkdocs.scaffold.wording import languages_of
from sites import Site

GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}


@pytest.mark.parametrize(
    ("codes", "lesson", "menu", "to_translate"),
    [
        ("en", "module-1/first-lesson", [], []),
        ("es,fr", "modulo-1/primera-leccion", ["Español", "Français"], ["overrides/strings/fr.yml", "each .es.md"]),
        ("no, PT-br", "module-1/first-lesson", ["Norsk", "Português (Brasil)"], ["the .no.md pages"]),
    ],
)
def test_a_course_in_any_languages_passes_builds_and_grows(tmp_path, codes, lesson, menu, to_translate):
    printed = Site(tmp_path).lessonkit("new", "site", "course", "--languages", codes)
    assert ("Translate" in printed) == bool(to_translate)
    assert all(words in printed for words in to_translate)
    course = Site(tmp_path / "course")
    course.lessonkit("new", "lesson", "more/loops")
    assert course.problems() == []
    assert bool(course.problems("translations", "--strict")) == bool(to_translate)
    course.build()
    html = course.read(f"site/{lesson}/index.html")
    assert f'<html lang="{codes[:2]}"' in html
    assert ("md-select__link" in html) == bool(menu)
    assert all(name in html for name in menu)
    assert (course.root / "site/more/loops/index.html").exists()


@pytest.mark.parametrize(
    ("codes", "words"),
    [(" ,", "at least one"), ("en,EN", "'en' twice"), ("english", "not a language code"), ("en,xx", "'xx' is not")],
)
def test_wrong_languages_are_refused(codes, words):
    with pytest.raises(UsageError, match=words):
        languages_of(codes)


@pytest.mark.parametrize("source", ["", "git+https://example.org/a@abc123#subdirectory=b"])
def test_the_workflow_installs_the_course_s_requirements_and_lessonkit(tmp_path, source):
    site = Site(tmp_path)
    new_site(tmp_path, source=source)
    steps = yaml.safe_load(site.read(".github/workflows/publish.yml"))["jobs"]["build"]["steps"]
    [step] = [step for step in steps if "pip install" in step.get("run", "")]
    assert "-r requirements.txt" in step["run"]
    assert all(line.startswith("#") for line in site.read("requirements.txt").splitlines())
    assert step["env"]["SOURCE"] == "${{ vars.LESSONKIT_SOURCE" + f" || '{source}'" * bool(source) + " }}"


def test_a_project_keeps_its_own_requirements(tmp_path):
    Site(tmp_path).write("requirements.txt", "numpy\n")
    assert Site.course(tmp_path).read("requirements.txt") == "numpy\n"


@pytest.mark.parametrize(
    ("record", "address"),
    [
        ({"url": "https://me:secret@example.org:8443/a.git", **GIT}, "git+https://example.org:8443/a.git@abc123"),
        (
            {"url": "ssh://git@github.com/o/a", "subdirectory": "b", **GIT},
            "git+https://github.com/o/a@abc123#subdirectory=b",
        ),
        ({"url": "ssh://git:secret@example.org/a", **GIT}, "git+ssh://git@example.org/a@abc123"),
        (
            {"url": "https://secret@example.org/a.whl?token=secret", "archive_info": {"hashes": {"sha256": "f0"}}},
            "https://example.org/a.whl#sha256=f0",
        ),
        ({"url": "file:///wheels/a.whl", "archive_info": {}}, ""),
        ({"url": "file:///no/longer/there", "dir_info": {}}, ""),
        ({}, ""),
    ],
)
def test_the_address_is_pinned_and_has_no_credentials(record, address):
    origin = origin_of(record)
    assert origin.address == address
    assert "LESSONKIT_SOURCE" in origin.advice
    assert "secret" not in origin.advice


@given(st.text())
def test_an_address_stays_text_in_the_workflow(path):
    assert not set(origin_of({"url": f"https://example.org/{path}", **GIT}).address) & set("'\"${}` \n\\")


def test_a_clone_is_replaced_by_its_remote(tmp_path):
    clone = Site(tmp_path / "my clone")
    clone.write("pyproject.toml", "")
    clone.write("untracked/pyproject.toml", "")

    def git(*arguments):
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
        return subprocess.check_output([*command, *arguments], cwd=clone.root, text=True).strip()

    git("init", "--quiet")
    git("add", "pyproject.toml")
    git("commit", "--quiet", "-m", "Start")
    record = {"url": clone.root.as_uri(), "dir_info": {}}
    assert origin_of(record).address == ""
    git("remote", "add", "upstream", "git@github.com:owner/kit.git")
    assert origin_of(record).address == f"git+https://github.com/owner/kit.git@{git('rev-parse', 'HEAD')}"
    assert "push it" in origin_of(record).advice
    git("update-ref", "refs/remotes/upstream/main", "HEAD")
    assert "push it" not in origin_of(record).advice
    assert origin_of({"url": f"file://localhost{clone.root}", **GIT}).address.endswith("kit.git@abc123")
    assert origin_of({"url": (clone.root / "untracked").as_uri(), "dir_info": {}}).address == ""
    git("remote", "set-url", "upstream", str(tmp_path))
    assert origin_of(record).address == ""
