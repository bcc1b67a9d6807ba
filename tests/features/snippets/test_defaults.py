"""Settings for a site, a folder or a page."""

from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonkit.core.defaults import Defaults, Scope
from lessonkit.core.problem import Place, UsageError
from lessonkit.features.snippets.compiling import syntax_problem
from lessonkit.features.snippets.snippet import Offer, Snippet, Treatment
from lessonkit.page.options import Options
from lessonkit.page.syntax import Kind
from sites import as_text, block, inventory_of


def configure(site, settings):
    site.append("mkdocs.yml", "extra:\n  lessonkit:\n" + "".join(f"    {line}\n" for line in settings.splitlines()))


def front(settings):
    return f"---\nlessonkit:\n  {settings}\n---\n\n"


def test_the_nearest_setting_wins(site):
    configure(
        site,
        "leave_out: true\npaths:\n  API/Não/: {compile: false}\n  api: {compile: true}\n"
        "  '**/old-*.md': {leave_out: true}",
    )
    pages = {
        "index": ("", "", Treatment.LEAVE_OUT),
        "apis/a": ("", "", Treatment.LEAVE_OUT),
        "api/a": ("", "", Treatment.COMPILE),
        "api/old-a": ("", "", Treatment.LEAVE_OUT),
        "api/não/a": ("", "", Treatment.RUN),
        "api/não/page": (front("compile: true"), "", Treatment.COMPILE),
        "api/não/saved": ("\ufeff" + front("compile: true").replace("\n", "\r\n"), "", Treatment.COMPILE),
        "api/não/marker": (front("compile: true"), "compile=false", Treatment.RUN),
        "back": ("", "leave_out=false", Treatment.RUN),
        "skipped": ("", "skip=why", Treatment.SKIP),
    }
    for name, (top, marker, _) in pages.items():
        site.write(f"docs/{name}.md", top + block("pass", marker))
    found = inventory_of(site.root)
    assert found.problems == []
    assert {each.page: each.treatment for each in found.snippets} == {
        f"docs/{name}.md": treatment for name, (_, _, treatment) in pages.items()
    }
    site.build()


def test_compiled_and_left_out_blocks_never_run_or_pass(site, tmp_path):
    touch = f"open({str(tmp_path / 'ran')!r}, 'w')"
    configure(site, f"compile: true\ncontinue: true\npreamble: {touch}")
    site.write("docs/index.md", block(touch, "name=first") + block(f">>> {touch}", "continue") + block("a = = 1"))
    site.write("docs/old.md", front("leave_out: true") + block(touch) + "```pyhton\na\n```\n")
    report = site.check("snippets", "--update")
    assert [as_text(each).partition(": inv")[0] for each in report["problems"]] == ["docs/index.md:12: SyntaxError"]
    assert "0 passed, 1 failed, 0 skipped, 2 compiled, 1 left out" in site.lessonkit("check", "snippets", status=1)
    assert "1 failed, 3 skipped" in site.run("pytest", "--lessonkit=mkdocs.yml").stdout
    assert "compile=false" in site.lessonkit("run", "first", status=2)
    assert not (tmp_path / "ran").exists()


def test_a_preamble_is_hidden_and_runs_once_before_a_chain(site):
    configure(site, "preamble: |\n  seen = []\n  print('hidden')")
    first = block("seen += [1]\nprint(seen)") + "```output\n[1]\n```\n\n"
    rest = block("assert seen == [1]", "continue") + block("assert seen == []") + block("seen", "preamble=false")
    site.write("docs/index.md", first + rest + block("assert a + b == 3", r'preamble="a = 1\nb = 2"'))
    assert site.only_problem("snippets").startswith("docs/index.md:21: NameError")
    site.lessonkit("snippets", "--out", "out")
    assert site.read("out/docs/index/block-3.py") == "seen = []\nprint('hidden')\n\nassert seen == []\n"


def test_no_block_passes_on_a_preamble_that_fails(site):
    configure(site, "preamble: |\n  a = 1\n  a / 0")
    site.write("docs/index.md", block("pass") + block("pass", "continue") + block("pass"))
    report = site.check("snippets")
    [problem] = map(as_text, report["problems"])
    assert problem.startswith(f"mkdocs.yml:{site.line_of('mkdocs.yml', 'a / 0')}: in the preamble: ZeroDivisionError")
    assert (report["snippets"]["passed"], report["snippets"]["failed"]) == (0, 3)


@pytest.mark.parametrize(
    ("settings", "line", "words"),
    [
        ("compil: true", "compil", "Did you mean 'compile'?"),
        ("await: 'yes'", "await", "true or false"),
        ("preamble: [import os]", "preamble", "'preamble: |'"),
        ("api/: {compile: true}", "api/", "under 'paths:'"),
        ("paths: [api]", "paths", "'key: value' lines"),
        ("paths:\n  api: compile", "api", "'key: value' lines"),
        ("paths:\n  api:\n    leave-out: true", "leave-out", "Did you mean 'leave_out'?"),
    ],
)
def test_a_mistake_in_the_site_settings_stops_everything(site, settings, line, words):
    configure(site, settings)
    with pytest.raises(UsageError) as raised:
        inventory_of(site.root)
    assert str(raised.value).startswith(f"mkdocs.yml:{site.line_of('mkdocs.yml', line)}: ")
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("top", "marker", "line", "words"),
    [
        (front("compile: maybe"), "", 3, "true or false"),
        (front("paths: {}"), "", 3, "unknown setting"),
        (front("compile"), "", 2, "'key: value' lines"),
        (front("compile: true").replace("lessonkit", "Lesonkit"), "", 2, "Did you mean 'lessonkit'?"),
        (front("compile: true\n   await: true"), "", 4, "invalid YAML"),
        ("", "compile=maybe", 1, "compile=false"),
        ("", "preamble", 1, "needs a value"),
    ],
)
def test_a_mistake_on_a_page_keeps_its_block_from_running(site, top, marker, line, words):
    site.write("docs/index.md", top + block("pass", marker))
    found = inventory_of(site.root)
    assert (found.snippets, [each.at for each in found.problems]) == ([], [Place("docs/index.md", line)])
    assert words in str(found.problems[0])


def test_a_path_that_matches_nothing_is_reported(site):
    configure(site, "paths:\n  gide/: {compile: true}")
    site.write("docs/guide/a.md", "# A\n")
    [problem] = inventory_of(site.root).problems
    assert str(problem).startswith(f"mkdocs.yml:{site.line_of('mkdocs.yml', 'gide')}: 'gide/' matches no page")
    assert "Did you mean 'guide/'?" in problem.fix


def test_a_block_that_runs_cannot_continue_one_that_does_not(site):
    site.write("docs/index.md", block("a = 1", "compile") + block("a", "continue"))
    assert "continues one that is only compiled" in inventory_of(site.root).problems[0].message


def test_a_reader_is_offered_only_what_was_tested(site):
    blocks = [
        ("pass", "", Offer.PAGE),
        ("pass", "", Offer.DOWNLOAD),
        ("pass", "continue=false preamble=a=1", Offer.DOWNLOAD),
        ("await f()", "continue=false", Offer.DOWNLOAD),
        ("async def f(): await g()", "continue=false", Offer.PAGE),
        ("pass", "compile", Offer.NOTHING),
        ("pass", "leave_out", Offer.NOTHING),
    ]
    site.write("docs/index.md", front("{continue: true, await: true}") + "".join(block(*each[:2]) for each in blocks))
    assert [each.offer for each in inventory_of(site.root).snippets] == [each[2] for each in blocks]


def test_a_course_takes_settings_in_its_front_matter_and_builds(course):
    course.write("docs/notes.pt.md", front("compile: true") + "# Notas\n\n" + block("return 1"))
    course.build()
    assert "data-run" not in course.read("site/notes/index.html")


def fragment(code, kind=Kind.PROGRAM, raises=""):
    places = [Place("a.md", line) for line in range(1, code.count("\n") + 2)]
    return Snippet("a.md", "", "a", kind, code + "\n", places, Options(raises=raises), places[0])


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("return await f()", None),
        ("yield from a\nreturn 1", None),
        ("async with a:\n    yield 1", None),
        ("if a:\n    continue", None),
        ("nonlocal a\na += 1", None),
        ("# A method\n    def f(self):\n        return '''\na'''", None),
        ("from __future__ import annotations\nfrom a import *", None),
        ("a is 1, '\\d'", None),
        ("    a = 1\n    b = = 2", 2),
        ("    return 1\n    f(a=1, a=2)", 2),
        ("a = 1\ndef f(a, a): pass", 2),
        ("def f():\n    await g()", 2),
        ("a = 1\n  b = 2", 2),
        ("print 'a'", 1),
        ("a\0", 1),
        ("-" * 100_000 + "1", 1),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_fragment_may_lack_its_surroundings_and_nothing_else(code, line):
    problem = syntax_problem(fragment(code))
    assert (problem and problem.at.line) == line


def test_a_syntax_error_may_be_the_point():
    assert syntax_problem(fragment("a = = 1", raises="SyntaxError")) is None
    assert syntax_problem(fragment(">>> 1 +\nSyntaxError: invalid syntax\n>>> 2 +", Kind.SESSION)).at.line == 3


@given(st.lists(st.sampled_from([*"a=(: \n\t#'\\", "return ", "await ", "if ", "nonlocal ", "yield "])).map("".join))
def test_any_text_compiles_or_is_placed(code):
    snippet = fragment(code)
    assert (problem := syntax_problem(snippet)) is None or problem.at in snippet.places


@given(st.text("ab.*?", min_size=1, max_size=6).filter(lambda text: "**" not in text), st.text("ab.", min_size=1))
def test_a_glob_matches_a_folder_as_a_shell_would(pattern, name):
    scope = Scope(f"x/{pattern}", Defaults(), Place("mkdocs.yml"))
    assert scope.covers(f"x/{name}/page.md") == fnmatchcase(name, pattern)
