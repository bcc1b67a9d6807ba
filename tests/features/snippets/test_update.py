import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonkit.features.snippets.wildcards import with_wildcards_of
from lessonkit.standin.wildcard import matches
from sites import block

ASK = """
import anthropic
reply = anthropic.Anthropic().messages.create(
    model="claude-opus-5", max_tokens=9, messages=[{"role": "user", "content": "Hi"}]
)
print(reply.content[-1].text)
"""


def output(text=""):
    return f"```output\n{text}```\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_changes_only_the_output_and_only_once(site, line_end):
    def page(shown):
        text = "\ufeff# Ação  \n\n!!! note\n\n    ```python\n    print('a\\n\\nç')\n    ```\n\n"
        text += f"    ```output\n{shown}    ```\nEnd"
        return text.replace("\n", line_end).encode()

    site.write("docs/index.md", page("    old\n"))
    assert site.only_problem("snippets").startswith("docs/index.md:6: the output differs")
    assert site.check("snippets", "--update")["updated"] == ["docs/index.md"]
    assert site.files("docs") == {"index.md": page("    a\n\n    ç\n")}
    assert site.check("snippets", "--update")["updated"] == []


def test_output_that_looks_like_markdown_stays_output(site):
    site.write("docs/index.md", block(r"""print('`' * 3 + '\n--8' + '<-- "mkdocs.yml"\n<b>\t# a')""") + output())
    site.check("snippets", "--update")
    assert site.problems("snippets") == []
    assert "````output" in site.read("docs/index.md")


def test_never_records_a_failing_or_unrepeatable_run(site):
    site.write(
        "docs/index.md", block("print(1)\n1 / 0") + output() + block("import os\nprint(os.urandom(8))") + output()
    )
    before = site.files("docs")
    failing, unrepeatable = site.problems("snippets", "--update")
    assert "ZeroDivisionError" in failing["message"]
    assert "changes from run to run" in unrepeatable["message"]
    assert site.files("docs") == before


def test_masks_what_changes_between_runs(site):
    code = "import datetime, os, uuid\nprint(os.getcwd(), uuid.uuid4(), object(), datetime.datetime.now())"
    site.write("docs/index.md", block(code) + output())
    site.check("snippets", "--update")
    assert "[...] [...] <object object at [...]> [...]\n" in site.read("docs/index.md")
    assert site.problems("snippets") == []


def test_a_continued_block_shows_only_its_own_output(site):
    site.write("docs/index.md", block("print(1)") + output("1\n") + block("print(2)", "continue") + output("2\n"))
    assert site.check("snippets")["snippets"]["passed"] == 2


def test_recordings_are_required_verified_and_used(site):
    site.write("docs/index.md", block(ASK, 'replies="saudação inicial"'))
    site.write("docs/replies/Saudac\u0327a\u0303o Inicial.YAML", "\ufeff\r\nreplies:\r\n  - say: Olá\r\n")
    assert "not recorded yet" in site.only_problem("snippets")
    [recording] = site.check("snippets", "--update")["updated"]
    assert site.problems("snippets") == []

    site.edit(recording, "Olá", "Hello")
    assert "differs from its recording" in site.only_problem("snippets")
    site.write(recording, "{")
    assert site.only_problem("snippets").startswith(f"{recording}:1: invalid JSON")
    site.write(recording, '{"version": 99}')
    assert "Upgrade lessonkit" in site.only_problem("snippets", "--update")

    site.write("docs/index.md", "# Nothing\n")
    unused = [problem["message"] for problem in site.problems("snippets")]
    assert unused == ["no snippet uses this script", "no snippet uses this recording"]


def test_two_blocks_cannot_share_a_recording(site):
    for page in ("a", "b"):
        site.write(f"docs/{page}.md", block("pass", "replies=same skip=a"))
    assert "would share a recording" in site.only_problem("snippets")


def test_a_missing_script_is_named(site):
    site.write("docs/index.md", block(ASK, "replies=absent") + block(ASK))
    missing, unscripted = site.problems("snippets")
    assert (missing["line"], missing["fix"]) == (1, "Write docs/replies/absent.yml.")
    assert "calls the API with no script" in unscripted["message"]


@given(st.lists(st.text("ab\n", max_size=4), min_size=3, max_size=3))
def test_the_wildcard_stands_for_any_text_and_nothing_more(parts):
    start, middle, end = parts
    assert matches(f"{start}[...]{end}", start + middle + end)
    assert not matches(f"{start}[...]{end}c", start + middle + end)
    assert not matches(f"c{start}[...]c", f"c{start}")


@pytest.mark.parametrize("later", ["```bash\nls\n```\n", "```\nls\n```\n", "```python\npass\n```\n"])
def test_an_unclosed_output_block_never_costs_the_text_after_it(site, later):
    site.write("docs/index.md", block("print(1)") + f"```output\n1\n\nMy prose.\n\n{later}")
    before = site.files("docs")
    assert "closed" in site.only_problem("snippets", "--update")
    assert site.files("docs") == before


def test_output_after_a_sentence_is_checked_and_stays_in_its_place(course):
    course.write("docs/a.pt.md", block("print(1)") + "It prints:\n\n" + output("2\n"))
    assert "the output differs" in course.only_problem("snippets")
    course.build()
    assert course.read("site/a/index.html").partition("It prints:")[2].count("<samp>2</samp>") == 1


def test_keeps_the_authors_wildcards(site):
    site.write("docs/index.md", block("import os\nprint('id', os.urandom(8))\nprint(7)") + output("id [...]\n6\n"))
    site.check("snippets", "--update")
    assert site.read("docs/index.md").endswith(output("id [...]\n7\n"))


def test_a_file_that_cannot_be_updated_does_not_stop_the_others(site):
    site.write("old.txt", "old")
    site.write("shared.md", output("old\n"))
    site.write("docs/a.md", block("print(1)") + output('--8<-- "old.txt"\n'))
    site.write("docs/b.md", "".join(block(f"print({n})") + '--8<-- "shared.md"\n\n' for n in (1, 2)))
    site.write("docs/c.md", block("print(1)") + output())
    report = site.check("snippets", "--update")
    assert [problem["path"] for problem in report["problems"]] == ["docs/a.md", "shared.md"]
    assert report["updated"] == ["docs/c.md"]


@pytest.mark.parametrize(
    ("shown", "printed", "kept"),
    [
        ("Start v1\n[...]\nEnd", "Start v2\n0\n1\n2\nEnd", "Start v2\n[...]\nEnd"),
        ("Start\n[...]\nEnd 1", "Start\n0\n1\n2\nEnd 2", "Start\n[...]\nEnd 2"),
        ("[...]\nb\n[...]\nold", "1\n2\nb\n3\n4\nnew", "[...]\nb\n[...]\nnew"),
        ("Name: [...]\nPython [...]", "Host: 1\nPython 3.11", "Host: [...]\nPython [...]"),
        ("6 in [...] s", "7 in 0.25 s", "7 in [...] s"),
        ("gone [...]\nid [...]", "new\nid 1", "new\nid [...]"),
        ("b [...]\na [...]", "a 1\nb 2", "a [...]\nb [...]"),
        ("old\nRows: [...]\nEnd", "new\nRows: 1\n2\n3\nEnd", "new\nRows: [...]\nEnd"),
    ],
)
def test_wildcards_are_carried_over(shown, printed, kept):
    assert with_wildcards_of(shown, printed) == kept


LINES = st.lists(st.sampled_from(["a", "b", "a 1", "b: 2", "", "c d"]), max_size=7)


@given(LINES, LINES, st.lists(st.sampled_from(["[...]", "a [...]", "[...]: 2", "  [...]"]), max_size=3), st.randoms())
def test_what_is_recorded_always_matches_the_run(shown, printed, patterns, pick):
    pick.shuffle(lines := shown + patterns)
    assert matches(with_wildcards_of("\n".join(lines), "\n".join(printed)), "\n".join(printed))


@pytest.mark.parametrize(
    ("file", "change"),
    [
        ("docs/index.md", "write_text('Mine.')"),
        ("docs/index.md", "unlink(True)"),
        ("code.py", "write_text('print(2)')"),
        ("docs/data.txt", "write_text('new')"),
        ("docs/replies/a.yml", "write_text('replies: [] ')"),
        ("docs/replies/a.run.json", "write_text('{}')"),
    ],
)
def test_nothing_is_recorded_when_a_file_changed_during_the_run(site, file, change):
    for path, text in {"code.py": "print(1)", "docs/data.txt": "old", "docs/replies/a.yml": "replies: []"}.items():
        site.write(path, text)
    # The edit is made by the second run, the one that confirms the first.
    edit = f"if Path('{site.root}/ran').exists(): Path('{site.root}/{file}').{change}\nPath('{site.root}/ran').touch()"
    site.write(
        "docs/index.md",
        block(f'from pathlib import Path\n{edit}\n--8<-- "code.py"', "replies=a files=data.txt") + output(),
    )
    report = site.check("snippets", "--update")
    assert report["updated"] == []
    assert [each["message"] for each in report["problems"]] == [
        f"{file} changed while this block ran, so nothing was recorded for it"
    ]
