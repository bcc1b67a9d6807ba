"""Whatever it is given, a command ends with a message."""

import pytest

from sites import LESSON, block

BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12)
)
MERGES = "a0: &a0 {x: 1}\n" + "".join(f"a{n}: &a{n} {{<<: [{', '.join([f'*a{n - 1}'] * 10)}]}}\n" for n in range(1, 12))
REPEATS = "YAML aliases repeat more than the limit of 1,000,000 characters"


@pytest.mark.parametrize(
    ("yaml", "line", "message"),
    [
        (BOMB, 6, REPEATS),
        (MERGES, 7, REPEATS),
        ("a: &a [*a]\n", 1, REPEATS),
        (f"a: {'[' * 60}{']' * 60}\n", 1, "YAML is nested deeper than the limit of 50 levels"),
    ],
    ids=["aliases", "merges", "endless", "deep"],
)
def test_yaml_past_its_limits_is_refused_wherever_it_is(course, yaml, line, message):
    for path, text, offset, commands in [
        ("docs/replies/a.yml", yaml, 0, ["check lessons"]),
        (f"{LESSON}.pt.md", f"---\n{yaml}---\n", 1, ["check", "snippets", "translations", "new lesson modulo-1/b"]),
    ]:
        course.write(path, text)
        for command in commands:
            assert f"{path}:{line + offset}: {message}" in course.lessonkit(*command.split(), status=1)
    assert f"{LESSON}.pt.md:{line + 1}: {message}" in course.build(status=1)
    course.write("mkdocs.yml", yaml)
    assert f"mkdocs.yml:{line}: {message}" in course.lessonkit("check", status=2)


def test_a_folder_that_cannot_be_made(site):
    assert "can't be written: Not a directory" in site.lessonkit("new", "site", "mkdocs.yml/a", status=1)


def test_a_terminal_that_has_no_accents(site):
    site.write("docs/index.md", block("raise ValueError('lição')"))
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert r"docs/index.md:2: ValueError: li\xe7\xe3o" in site.lessonkit("check", "snippets", status=1, **ascii_only)


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        ("docs/index.md", "# Twice", "Conflicting files"),
        ("docs/a.pt.md", "---\ntemplate: absent.html\n---\n", "absent.html"),
        ("overrides/strings/pt.yml", "a: [", "overrides/strings/pt.yml:2: invalid YAML"),
        ("overrides/main.html", "{% if %}", "TemplateSyntaxError"),
        ("docs/index.stamps.json", "[" * 100_000, "docs/index.stamps.json:1: invalid JSON"),
        ("docs/a.pt.md", "> " * 3000 + "[" * 3000, ""),
        ("docs/a.pt.md", "---\ntitle: !!int a\n---\n", "docs/a.pt.md:2: invalid YAML"),
    ],
    ids=lambda value: value[:20],
)
def test_neither_a_build_nor_a_check(course, path, text, words):
    course.write(path, text)
    built = course.run("mkdocs", "build")
    assert "Traceback" not in built.stderr
    assert words in built.stderr + built.stdout
    assert "lessonkit/cli/" not in course.lessonkit("check", status=built.returncode)
