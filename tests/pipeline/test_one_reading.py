"""The check and the build read a page in the same way, and once."""

from collections import Counter

import pytest

from benchmarks.course import make_course
from sites import LESSON, Site, as_text, block

COUNTER = """
import markdown

convert = markdown.Markdown.convert

def counted(self, text):
    with open("conversions", "a") as log:
        print(text.rpartition("NAME=")[2], file=log)
    return convert(self, text)

markdown.Markdown.convert = counted

def on_page_markdown(markdown, page, **_):
    return f"{markdown}\\n\\nNAME={page.file.src_uri}"
"""
WANTS_HTML = "\ndef on_page_content(html, **_):\n    assert 'NAME=' in html\n"


@pytest.mark.parametrize("hook", [COUNTER, COUNTER + WANTS_HTML], ids=["markdown", "content"])
@pytest.mark.parametrize("plugin", ["  - lessonkit\n", ""])
def test_a_whole_check_converts_each_page_once(tmp_path, hook, plugin):
    course = Site(make_course(tmp_path, 16))
    course.edit("mkdocs.yml", "  - lessonkit\n", plugin)
    for language in ("pt", "en", "es"):
        course.edit(f"docs/practice.{language}.md", "template: practice.html", "")
    course.lessonkit("translations", "accept", "docs")
    course.write("hook.py", hook)
    course.append("mkdocs.yml", "hooks: [hook.py]\n")
    assert course.problems() == []
    pages = [path for path in course.files("docs") if path.endswith(".md")]
    assert Counter(course.read("conversions").split()) == Counter(pages)


PAGE = f"{LESSON}.pt.md"
# The file, the text to add to it, and words of the problem.
BROKEN = {
    "unknown setting": ("mkdocs.yml", "site_nome: a", "a strict build stops at 'site_nome'"),
    "absent page in nav": ("mkdocs.yml", "nav: [absent.md]", "the link absent.md"),
    "absent template": ("mkdocs.yml", "extra_templates: [absent.html]", "Template skipped"),
    "link to a folder": (PAGE, "[a](../../practice/)", "unrecognized relative link"),
    "absolute link": (PAGE, "[a](/practice/)", "absolute link"),
    "dead link": (PAGE, "[a](absent.md)", "leads to no page"),
    "dead anchor": (PAGE, "[a](#absent)", "names an anchor"),
    "invalid address": (PAGE, "[a](http://[bad)", "can't be rendered"),
    "missing include": (PAGE, block('--8<-- "absent.txt"', language="text"), "is missing"),
    "missing script": (PAGE, block("pass", "replies=absent"), "no script"),
    "unknown official link": (PAGE, "[a](official:absent)", "unknown official link"),
    "diagram": (PAGE, block("graph LR\n-->", language="mermaid"), "can't be drawn"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_what_fails_a_strict_build_fails_the_check_once_at_its_line(course, name):
    path, text, words = BROKEN[name]
    course.edit("mkdocs.yml", "  anchors: warn", "  anchors: warn\n  absolute_links: warn")
    first = course.read(path).count("\n") + 2
    course.append(path, f"\n{text}\n")
    assert course.run("mkdocs", "build", "--strict").returncode
    [problem] = [each for each in course.problems() if words in each["message"]]
    assert problem["path"] == path
    assert problem["line"] >= first or name in ("absent page in nav", "absent template", "invalid address")


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        ("mkdocs.yml", "plugins: [absent]", "the plugin 'absent' is not installed"),
        ("mkdocs.yml", "  - absent", "the extension 'absent' is not installed"),
        ("mkdocs.yml", "plugins: [search: {absent: 1}]", "Unrecognised configuration name: absent"),
        ("mkdocs.yml", "hooks: [warns.py]", "from a hook"),
        ("mkdocs.yml", "hooks: [raises.py]", "the site doesn't build: from a hook"),
        ("mkdocs.yml", "validation: {omitted_files: warn}\nnav: [index.md]", 'not included in the "nav"'),
        ("docs/index.md", block('--8<-- "absent.txt"', language="text"), "is missing"),
        ("docs/README.md", "# Another home", "conflicts with"),
    ],
)
def test_and_so_on_a_site_without_the_plugin(site, path, text, words):
    site.edit("mkdocs.yml", "dedent_subsections", "check_paths")
    site.write("warns.py", "import logging\ndef on_env(env, **_): logging.getLogger('mkdocs.a').warning('from a hook')")
    site.write("raises.py", "def on_post_build(**_): raise ValueError('from a hook')")
    site.write("docs/README.md" if "README" in path else "docs/other.md", "")
    site.append(path, f"{text}\n")
    assert site.run("mkdocs", "build", "--strict").returncode
    assert [words in as_text(problem) for problem in site.problems()] == [True]


def test_the_check_draws_with_the_sites_mermaid_configuration(course):
    course.edit("mkdocs.yml", "theme: base", "theme: base\n        maxEdges: 1")
    course.build(status=1)
    assert ["can't be drawn" in each["message"] for each in course.problems("lessons")] == [True] * 3
