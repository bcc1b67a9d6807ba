"""Building the languages side by side changes neither the site nor what the author is told."""

import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

from sites import BIN, ENVIRONMENT, LESSON, wait_until

URL = "https://example.org/course/"


def both_ways(course, *options):
    """The exit status, warnings, errors and files, which must be the same with one process and with several."""
    results = []
    for jobs in ("1", "2"):
        done = course.run("mkdocs", "build", *options, LESSONKIT_JOBS=jobs, SITE_URL=URL)
        said = [line for line in done.stderr.splitlines() if not line.startswith("INFO")]
        results.append((done.returncode, "\n".join(said), course.files("site")))
    assert results[0] == results[1]
    return results[0]


def test_what_one_language_alone_has_reaches_the_site(course):
    course.write("docs/live.es.md", "# Solo\n\n```mermaid\nflowchart LR\n  %% live\n  a --> b\n```\n\n[a](absent.md)\n")
    course.write("docs/llms.txt", "Our own.")
    status, said, files = both_ways(course)
    assert (status, said.count("absent.md")) == (0, 1)
    assert "assets/mermaid.min.js" in files
    assert f"<loc>{URL}es/live/</loc>" in files["sitemap.xml"].decode()
    assert files["llms.txt"] == b"Our own."
    assert "absent.md" in course.build(status=1, LESSONKIT_JOBS="2")
    assert course.files("site") == {}


def test_a_mistake_in_a_translation_is_told_once_at_its_line(course):
    line = course.edit(f"{LESSON}.es.md", "lesson: 1", "lesson: one")
    status, said, files = both_ways(course)
    assert (status, said.count(f"{LESSON}.es.md:{line}: "), files) == (1, 1, {})


def test_a_sites_own_sitemap_gets_every_language(course):
    course.write("overrides/sitemap.xml", "{{ i18n_alternates | list }}")
    course.build(LESSONKIT_JOBS="2")
    assert course.read("site/sitemap.xml") == "['pt', 'en', 'es']"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_they_end_with_the_build(course, tmp_path, number):
    endless = '{% for _ in range(10 ** 12 if language == "es" else 0) %}{% endfor %}'
    course.write("overrides/main.html", '{% extends "base.html" %}{% block announce %}' + endless + "{% endblock %}")
    environment = ENVIRONMENT | {"LESSONKIT_JOBS": "2", "TMPDIR": str(tmp_path)}
    with subprocess.Popen([BIN / "mkdocs", "build", "-q"], cwd=course.root, env=environment) as build:
        wait_until((course.root / ".site.unfinished/site/en/llms.txt").exists)
        started = psutil.Process(build.pid).children()
        assert any(map(is_running, started))
        build.send_signal(number)
    wait_until(lambda: not any(map(is_running, started)))
    assert course.files("site") == {}
    assert number == signal.SIGKILL or [*course.root.glob(".site*"), *tmp_path.glob("lessonkit-*")] == []


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
