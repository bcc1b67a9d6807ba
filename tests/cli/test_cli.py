import os
import pty
import subprocess

import pytest

from sites import BIN, ENVIRONMENT, Site, block

pytestmark = pytest.mark.usefixtures("new_processes")


@pytest.mark.parametrize(
    ("config", "arguments", "words"),
    [
        ("site_name: a", ["check", "-f", "absent.yml"], "name it with -f"),
        ("site_name: a", ["check", "spelling"], "is not one of"),
        ("site_name: a", ["check", "--page", "docs/indx.md"], "Did you mean 'docs/index.md'?"),
        ("site_name: a", ["run", "nothing"], "No snippet is 'nothing'"),
        ("site_name: a", ["run", "a", "--language", "xx"], "not a language"),
        ("site_name: a", ["new", "lesson", "a"], "doesn't use the lessonkit plugin"),
        ("site_name: [", ["check"], "line 1"),
        ("site_name: a\nextra: {day: 2024-13-45}", ["check"], "wrong form"),
        ("site_name: a\nINHERIT: mkdocs.yml", ["check"], "wrong form"),
        ("\nsite_name: ação".encode("cp1252"), ["check"], "mkdocs.yml:2: the file is not UTF-8"),
        ("- a", ["check"], "'key: value' lines"),
        ("docs_dir: absent\nsite_name: a", ["check"], "docs_dir"),
        ("site_name: a\nplugins: 3", ["check"], "must be lists"),
        ("site_name: a\nplugins: [lessonkit: {playgrond: false}]", ["check"], "playgrond"),
        ("site_name: a\nplugins: [i18n: {languages: [{locale: en}]}]", ["check"], "needs a 'locale' and a 'name'"),
    ],
)
def test_wrong_usage_or_configuration_exits_with_2(site, config, arguments, words):
    site.write("mkdocs.yml", config)
    assert words in site.lessonkit(*arguments, status=2)


def test_a_problem_prints_its_place_then_its_fix(site):
    site.write("docs/index.md", block("a = 1\nraise ValueError('no')"))
    assert site.lessonkit("check", "snippets", status=1) == (
        "docs/index.md:3: ValueError: no\n"
        "    Traceback (most recent call last):\n"
        '      File "docs/index.md", line 3, in <module>\n'
        "        raise ValueError('no')\n"
        "    ValueError: no\n"
        "  Fix: Fix the code. If the error is the point, mark the block raises=ValueError.\n\n"
        "snippets: 1 problem; 1 snippet (0 passed, 1 failed, 0 skipped)\n"
    )


def test_an_authors_text_stays_text_in_annotations_and_terminals(site):
    site.write("docs/a,b.md", block(r"raise ValueError('100%\n::warning::x\x1b[2J')"))
    annotation, summary = site.lessonkit(
        "check", "snippets", "--format=github", status=1, GITHUB_WORKSPACE=str(site.root.parent)
    ).splitlines()
    assert annotation.startswith(
        "::error file=site/docs/a%2Cb.md,line=2,title=lessonkit snippets::ValueError: 100%25%0A"
    )
    assert summary.startswith("snippets: ")
    text = site.lessonkit("check", "snippets", status=1)
    assert "\x1b" not in text
    assert not any(line.strip().startswith("::") for line in text.splitlines())


def test_a_hook_that_prints_does_not_spoil_the_json(site):
    site.write("hook.py", "print('loaded')\ndef on_page_markdown(markdown, **_):\n    print('page')\n")
    site.append("mkdocs.yml", "hooks: [hook.py]\n")
    assert site.problems() == []


def test_the_time_limit_can_be_set_for_a_run(site):
    site.write("docs/index.md", block("import time\ntime.sleep(20)"))
    assert "timed out after 0.2 s" in site.only_problem("snippets", "--timeout", "0.2")


def test_progress_shows_on_a_terminal(site):
    site.write("docs/index.md", block("pass") * 3)
    screen, terminal = pty.openpty()
    subprocess.run(
        [BIN / "lessonkit", "check", "snippets"], cwd=site.root, env=ENVIRONMENT, stderr=terminal, check=True
    )
    assert b"snippets: 2/3" in os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)


def test_run_finds_a_snippet_by_place_or_id_and_runs_a_file(site):
    site.write("docs/index.md", block("print(1)") + block("print(2)"))
    site.write("mine.py", "\ufeffprint(3)\r\n1 / 0\r\n")
    assert site.lessonkit("run", "docs/index.md:6") == site.lessonkit("run", "docs/index.md::block-2") == "2\n"
    assert site.lessonkit("run", "mine.py", status=1).startswith("3\nmine.py:2: ZeroDivisionError")


def test_scaffolds_pass_and_never_overwrite(tmp_path):
    Site(tmp_path).lessonkit("new", "site", "meu curso")
    course = Site(tmp_path / "meu curso")
    course.lessonkit("new", "lesson", "docs/modulo-1/Ações e laços")
    report = course.check("--strict")
    assert (report["problems"], report["snippets"]["passed"]) == ([], 18)
    before = course.files()
    for arguments in (["site", "."], ["lesson", "modulo-1/ações e laços"]):
        assert "already exists" in course.lessonkit("new", *arguments, status=2)
    assert "can't be a lesson's folder" in course.lessonkit("new", "lesson", "../outside", status=2)
    assert course.files() == before


def test_a_hook_that_cannot_load_is_not_called_a_wrong_setting(site):
    site.write("hook.py", "\nlen(1)\n")
    site.append("mkdocs.yml", "hooks: [hook.py]\n")
    printed = site.lessonkit("check", status=2)
    assert printed.startswith("mkdocs.yml: a hook or plugin failed to load: TypeError")
    assert printed.endswith("hook.py:2\n")
