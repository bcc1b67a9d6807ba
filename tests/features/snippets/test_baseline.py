import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonkit.core.problem import InputError
from lessonkit.features.snippets.baseline_blocks import page_name
from lessonkit.features.snippets.baseline_file import PATH, Entry, State, dump, note_of, parse
from sites import as_text, block

BAD, WORSE, UNKNOWN = block("1 / 0"), block("[][0]"), block("a = 1\n\nb = 2", language="pyhton")
NEEDS_FILE = block("import os\nassert os.path.exists('mended.txt')")
MENDED = f"<!-- lessonkit: files=mended.txt -->\n{NEEDS_FILE}"


def adopt(site, text, *arguments):
    site.write("docs/index.md", text)
    site.write("docs/mended.txt", "")
    return site.lessonkit("baseline", *arguments)


def places(site, *arguments):
    return [f"{each['path']}:{each['line']}" for each in site.problems("snippets", *arguments)]


def entries(site):
    return [(entry.state, entry.page) for entry in parse(site.read(PATH))]


@pytest.mark.usefixtures("new_processes")
def test_failures_and_broken_blocks_are_counted_and_never_as_passed(site):
    assert "3 baselined (3 added" in adopt(site, block("pass") + BAD + UNKNOWN + block("2", "tiemout=3"))
    assert " docs/index.md | 1 / 0 | ZeroDivisionError: division by zero\n" in site.read(PATH)
    report = site.check("snippets", "--strict")
    assert (report["problems"], report["snippets"]) == ([], {"passed": 1, "failed": 0, "skipped": 0, "baselined": 3})
    assert [(each["line"], each["state"]) for each in report["baselined"]] == [
        (6, "fails"),
        (9, "broken"),
        (15, "broken"),
    ]
    for style in ("text", "github"):
        assert "(1 passed, 0 failed, 0 skipped, 3 baselined)" in site.lessonkit("check", "snippets", "--format", style)


def test_moving_indenting_renaming_and_line_ends_disturb_nothing(site):
    adopt(site, BAD + WORSE + UNKNOWN)
    site.write("docs/index.md", "# Home\n\n!!! note\n\n    ```py\n    [][0]  \n    ```\n")
    site.write("docs/ação b.md", f"Text\n\n{UNKNOWN}More\n\n{BAD}".replace("\n", "\r\n"))
    site.write(PATH, "\ufeff" + site.read(PATH).replace("\n", "\r\n\r\n"))
    assert places(site) == places(site, "--page", "docs/ação b.md") == places(site, "--page", "docs/index.md") == []
    assert "3 baselined (0 added, 0 mended, 0 gone)" in site.lessonkit("baseline")
    assert sorted(page for _, page in entries(site)) == ["docs/ação b.md", "docs/ação b.md", "docs/index.md"]
    assert b"version 1\r\n" in site.files()[PATH]


@pytest.mark.parametrize(("old", "new"), [("1 / 0", "2 / 0"), ("b = 2", "b = 3"), ("wrong", "also wrong")])
def test_an_edited_block_must_pass(site, old, new):
    adopt(site, BAD + UNKNOWN + block("print(1)") + block("wrong", language="output"))
    site.edit("docs/index.md", old, new)
    assert [place.partition(":")[0] for place in places(site)] == ["docs/index.md", PATH]


def test_a_new_copy_must_pass_also_when_only_its_page_is_checked(site):
    adopt(site, BAD)
    site.write("docs/a.md", BAD)
    assert places(site) == places(site, "--page", "docs/a.md") == ["docs/a.md:2"]
    site.lessonkit("baseline", "--add", "--page", "docs/a.md")
    assert entries(site) == [("fails", "docs/a.md"), ("fails", "docs/index.md")]


def test_the_file_only_shrinks_unless_asked(site):
    adopt(site, NEEDS_FILE + BAD)
    site.write("docs/index.md", MENDED + WORSE)
    mended, _, gone = map(as_text, site.problems("snippets"))
    assert mended.startswith("docs/index.md:3: this block passes now")
    assert "was edited, removed or left out\n1 / 0" in gone
    assert "0 baselined (0 added, 1 mended, 1 gone)" in site.lessonkit("baseline", status=1)
    assert "IndexError" in site.lessonkit("baseline", status=1)
    assert "1 baselined (1 added" in site.lessonkit("baseline", "--add")


def test_entries_of_pages_that_were_not_read_are_kept(site):
    site.write("docs/a.md", WORSE)
    adopt(site, NEEDS_FILE)
    site.write("docs/index.md", MENDED)
    assert "1 baselined (0 added, 1 mended, 0 gone)" in site.lessonkit("baseline", "--page", "docs/index.md")
    site.write("docs/a.md", b"\xff")
    assert "can't be baselined" in site.lessonkit("baseline", "--add", status=1)
    assert entries(site) == [("fails", "docs/a.md")]


def test_the_same_code_may_pass_in_one_place_and_fail_in_another(site):
    adopt(site, MENDED + NEEDS_FILE)
    assert site.check("snippets")["snippets"] == {"passed": 1, "failed": 0, "skipped": 0, "baselined": 1}
    assert "1 passed, 1 xfailed" in site.run("pytest", "--lessonkit=mkdocs.yml").stdout


def test_a_flaky_block_may_pass_and_is_still_not_counted_as_passed(site):
    adopt(site, NEEDS_FILE)
    site.edit(PATH, "\nfails", "\nflaky")
    site.write("docs/index.md", MENDED)
    report = site.check("snippets")
    assert (report["problems"], report["snippets"]["passed"], report["snippets"]["baselined"]) == ([], 0, 1)
    assert "1 baselined" in site.lessonkit("baseline")


def test_a_block_that_timed_out_is_tried_again_only_when_asked(site):
    adopt(site, block("import time\ntime.sleep(0.5)"), "--timeout", "0.1")
    assert entries(site) == [("slow", "docs/index.md")]
    assert site.check("snippets")["snippets"]["baselined"] == 1
    assert "passes now" in site.check("snippets", "--timeout", "20")["notices"][0]["message"]
    assert "1 mended" in site.lessonkit("baseline")


def test_update_mends_output_and_says_when_a_baselined_broken_block_stops_it(site):
    printing = block("print(1)") + block("wrong", language="output")
    site.write("docs/a.md", UNKNOWN)
    adopt(site, printing)
    site.append("docs/a.md", "## Next\n\n" + printing.replace("1", "2"))
    stopped, mended = map(as_text, site.problems("snippets", "--update"))
    assert ("nothing was recorded" in stopped, "passes now" in mended) == (True, True)
    assert "wrong" not in site.read("docs/index.md")


def test_a_merge_conflict_is_reported_and_then_resolved(site):
    adopt(site, BAD + WORSE + NEEDS_FILE)
    header, _, body = site.read(PATH).partition("version 1\n")
    bad, worse, other = (next(line for line in body.splitlines(True) if word in line) for word in ("1 /", "[]", "os"))
    site.write(PATH, f"{header}version 1\n<<<<<<< a\n{bad}{worse}||||||| b\n{body}=======\n{bad}{other}>>>>>>> c\n")
    site.write("docs/index.md", BAD + BAD)
    assert site.only_problem("snippets").startswith(f"{PATH}:5: the baseline has an unresolved merge conflict")
    assert "1 baselined (0 added, 0 mended, 2 gone)" in site.lessonkit("baseline", status=1)


@pytest.mark.parametrize(
    ("text", "words"),
    [("version 1\nfails 12 a.md", ":2: this line"), ("version 2", "Upgrade"), ("", "no 'version'")],
)
def test_a_damaged_file_is_explained_and_left_alone(site, text, words):
    site.write(PATH, text)
    assert words in site.lessonkit("baseline", "--add", status=1)
    assert site.read(PATH) == text


@given(st.lists(st.tuples(st.text(), st.binary(min_size=8, max_size=8), st.sampled_from(State), st.text(), st.text())))
def test_any_entry_is_read_back(rows):
    written = [Entry(page_name(f"{page}.md"), key.hex(), state, note_of(*note)) for page, key, state, *note in rows]
    assert parse(dump(written)) == sorted(written)


@given(st.lists(st.sampled_from(["version 1", "=======", "<<<<<<<", f"slow {'0' * 16} a"]) | st.text()), st.booleans())
def test_any_text_is_read_or_explained(lines, merging):
    try:
        assert len(parse("\n".join(lines), merging)) < len(lines)
    except InputError as error:
        assert error.problems[0].fix  # noqa: PT017


def test_a_new_block_after_a_baselined_one_is_judged_on_its_own(site):
    site.append("mkdocs.yml", "extra: {lessonkit: {continue: true}}\n")
    adopt(site, block("a = 1") + block("b = 1 / 0") + block("print(b)"))
    site.append("docs/index.md", block("print(a)") + block("print(b + 1)"))
    assert places(site) == ["docs/index.md:18"]


def test_a_failing_preamble_is_not_baselined(site):
    site.write("docs/index.md", "---\nlessonkit:\n  preamble: import absent\n---\n" + block("pass") * 2)
    assert site.lessonkit("baseline", status=1).count("in the preamble") == 1
    assert PATH not in site.files()


def test_each_setting_is_counted_under_its_own_name(site):
    pages = {"compile": block("absent") + block("(("), "leave_out": BAD, "continue": block("a = 1") + block("a")}
    for setting, text in pages.items():
        site.write(f"docs/{setting}.md", f"---\nlessonkit:\n  {setting}: true\n---\n{text}")
    site.lessonkit("baseline")
    report = site.check("snippets")
    assert report["summaries"]["snippets"].endswith(
        "5 snippets (2 passed, 0 failed, 0 skipped, 1 compiled, 1 left out, 1 baselined; 1 continued)"
    )
    assert (report["snippets"]["left_out"], report["snippets"]["continued"]) == (1, 1)
    printed = site.run("pytest", "--lessonkit=mkdocs.yml", "-rs").stdout
    assert all(words in printed for words in ("2 passed, 2 skipped, 1 xfailed", "compiled only", "left out"))
