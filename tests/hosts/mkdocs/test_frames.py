"""Frames spare a build its templates, and change nothing in the site."""

import re

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from benchmarks.course import lesson_folder, make_course
from lessonkit.core.vendored import THEME
from lessonkit.hosts.mkdocs import frames, internals
from sites import LESSON, Site


@pytest.fixture
def framed(course, monkeypatch):
    """Builds, and gives the pages that went through a template."""
    monkeypatch.setenv("LESSONKIT_JOBS", "1")
    made, render = [], internals.render_page
    monkeypatch.setattr(internals, "render_page", lambda page, *rest: made.append(page.url) or render(page, *rest))

    def framed():
        made.clear()
        config = load_config(str(course.root / "mkdocs.yml"))
        config.plugins["lessonkit"].config.search = False
        build(config)
        return set(made)

    return framed


def test_pages_are_what_mkdocs_would_make_of_them(tmp_path):
    course = Site(make_course(tmp_path, 16))
    course.write("docs/bare.pt.md", "No heading, and a \\1.\n")
    course.write("docs/empty.pt.md", "")
    course.build("-d", "cold", LESSONKIT_JOBS="2")
    course.append(f"docs/{lesson_folder(3)}/index.en.md", "\nMore.\n")
    course.build("-d", "warm")
    course.write("hook.py", "")
    course.append("mkdocs.yml", "hooks: [hook.py]\n")
    course.build("-d", "plain")
    assert course.files("warm") == course.files("plain") != course.files("cold")


def test_only_the_frames_that_an_edit_reaches_are_made_again(course, framed):
    everything = framed()
    course.edit(f"{LESSON}.en.md", "\n## ", "\nAnother sentence.\n\n## ")
    assert framed() == set()
    assert "Another sentence." in course.read("site/en/modulo-1/primeira-licao/index.html")
    course.append(f"{LESSON}.en.md", "\n## Another section\n")
    assert framed() == {"en/", "en/practice/", "en/modulo-1/primeira-licao/"}
    course.append("mkdocs.yml", "copyright: Us\n")
    assert framed() == everything


def test_a_sites_own_template_may_show_anything_of_another_page(course, framed):
    shows = "{% for each in outline.pages %}{{ each.content }}{% endfor %}"
    course.write("overrides/main.html", '{% extends "base.html" %}{% block announce %}' + shows + "{% endblock %}")
    framed()
    course.append(f"{LESSON}.en.md", "\nAnother sentence.\n")
    assert framed() == set()
    assert "Another sentence." in course.read("site/en/index.html")


@pytest.mark.parametrize("template", ["linked/copyright.html", "overrides/own.j2"])
def test_an_edit_to_any_template_of_the_sites_own_shows(course, framed, template):
    (course.root / "linked").mkdir()
    (course.root / "overrides").mkdir(exist_ok=True)
    (course.root / "overrides/partials").symlink_to(course.root / "linked")
    course.write("docs/a.pt.md", "---\ntemplate: own.j2\n---\n" * template.endswith(".j2") + "# A\n")
    for word in ("One", "Two"):
        course.write(template, word + "{{ page.content | striptags }}")
        framed()
        assert f"{word}A" in course.read("site/a/index.html")


def test_a_page_whose_template_fails_is_named(course):
    course.write("docs/a.pt.md", "---\ntemplate: absent.html\n---\n# A\n")
    assert "Error building page 'a.pt.md'" in course.build(status=1)


def test_templates_read_nothing_that_a_frame_is_not_kept_by():
    text = "".join(file.read_text("utf-8") for file in THEME.rglob("*.html"))
    named = text.replace("set digest = page.rendered.digest", "").replace("(lesson.rendered.digest)", "")
    read = {"".join(found) for found in re.findall(r"\brendered\.([\w.]+)|(?<![\w.])(digest\.\w+)", named)}
    assert read == set(frames.SHOWN)
