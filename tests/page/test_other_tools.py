"""Marks that a page has for other tools, and blocks that plugins run, make or move."""

import pytest

from sites import as_text, block, inventory_of, pages_of

CODE = "```python\na = 1\n```\n\n"
# A page, then for each Python block: a word of the reason for skipping it, "+" if it continues, or nothing.
MARKED = {
    '```python {test="skip" lint="skip"}\na\n```': ["pytest-examples"],
    "```{.py test='skip - slow'}\na\n```": ["skip - slow"],
    '```python {test="xfail"}\na\n```': ["xfail"],
    '```python {lint="skip" title="notest test=skip"}\na\n```': [""],
    "```{.python notest}\na\n```\n\n```{.python continuation}\na\n```": ["pytest-markdown-docs", "+"],
    f"<!--pytest.mark.skip-->\n{CODE}{CODE}": ["pytest-codeblocks", ""],
    f"<!-- pytest.mark.skipif(exit(), reason='') -->\n\nText.\n\n{CODE}": ["skipif"],
    f"<!--pytest-codeblocks:skip-->\n{CODE}<!--pytest-codeblocks:cont-->\n{CODE}": ["'skip'", "'skip'"],
    f"{CODE}<!--pytest-codeblocks:cont-->\n{CODE}": ["", "+"],
    f"<!--pytest-codeblocks:skipfile-->\n\n{CODE}{CODE}": ["skipfile", "skipfile"],
    f"<!--pytest-codeblocks:importorskip(json)-->\n{CODE}": [""],
    f"<!--pytest-codeblocks:importorskip(absent.part)-->\n{CODE}": ["absent"],
    f"<!--pytest.mark.skip-->\n```sh\nls\n```\n\n{CODE}": [""],
    f"<!--pytest.mark.slow-->\n{CODE}": [""],
    f'<!-- skip: next "slow" -->\n\n```sh\nls\n```\n\n{CODE}{CODE}': ["slow", ""],
    f"<!--- skip: start --->\n\n{CODE}{CODE}<!--- skip: end --->\n\n{CODE}": ["Sybil", "Sybil", ""],
    "!!! note\n\n    <!-- skip: next -->\n    ```python\n    a\n    ```": ["Sybil"],
    f"```text\n<!-- skip: start -->\n```\n\n`<!-- skip: next -->`\n\n{CODE}": [""],
}


def test_marks(site):
    for number, text in enumerate(MARKED):
        site.write(f"docs/marked/{number:02}.md", text.replace("\n", "\r\n") if number % 2 else text)
    for page, (text, expected) in zip(pages_of(site.root, "marked"), MARKED.items(), strict=True):
        got = [each.skip or "+" * each.continues for each in page.blocks if each.kind]
        assert [word in said and bool(word) == bool(said) for word, said in zip(expected, got, strict=True)] == [
            True
        ] * len(got), text
        assert page.broken_blocks == []


def test_marks_decide_what_is_run_and_compared(site):
    output = "<!--pytest-codeblocks:expected-output-->\n```\n{}\n```\n\n"
    site.write(
        "docs/index.md",
        f"{CODE}```{{.python notest}}\n1 / 0\n```\n\n```{{.python continuation}}\nprint(a)\n```\n\n"
        + block("print(2)")
        + output.format("wrong"),
    )
    report = site.check("snippets")
    assert [report["snippets"][key] for key in ("passed", "failed", "skipped")] == [2, 1, 1]
    assert "the output differs" in as_text(*report["problems"])


def test_a_mark_that_breaks_the_fence_is_still_a_broken_block(site):
    site.write("docs/index.md", "```python notest\na\n```\n")
    assert "doesn't accept the fence header" in inventory_of(site.root).problems[0].message


@pytest.mark.parametrize("command", [["snippets"], ["check"]])
def test_no_formatter_runs_a_block(site, command):
    witness = f"open({str(site.root / 'ran')!r}, 'w')"
    site.write("shop.py", f'"""Sells.\n\n```python exec="on"\n{witness}\n```\n"""\n')
    site.write(
        "hook.py",
        "def run(code, *_, **__):\n    exec(code)\n    return '<p></p>'\n"
        "def on_config(config):\n    fences = config.mdx_configs['pymdownx.superfences']['custom_fences']\n"
        "    fences.append({'name': 'live', 'class': 'a', 'format': run})\n",
    )
    site.append("mkdocs.yml", "plugins: [markdown-exec, mkdocstrings, mkdocs_quiz]\nhooks: [hook.py]\n")
    hidden = block(witness, language='python exec="on"')
    site.write(
        "docs/index.md",
        hidden
        + block(f"touch {site.root / 'ran'}", language='sh exec="1" source="above"')
        + block(f"import os\n{witness}", language="live")
        + f"::: shop\n\n<quiz>\nWhat?\n\n{hidden}- [x] A\n- [ ] B\n</quiz>\n",
    )
    site.run("lessonkit", *command)
    assert not (site.root / "ran").exists()
    site.run("mkdocs", "build")
    assert (site.root / "ran").exists()


def test_only_the_source_that_markdown_exec_shows_is_a_snippet(site):
    site.append("mkdocs.yml", "plugins: [markdown-exec]\n")
    fences = [
        ("print('x y')", 'python exec="on" result="python" session="unseen"'),
        ("a = 1", 'python exec="on" source="above" session="s"'),
        (">>> print(a)\nignored", 'pycon exec="on" source="console" session="s"'),
        ("b", 'python exec="on" source="tabbed-left" session="unseen"'),
        ("1 / 0", 'python exec="on" source="below"'),
    ]
    site.write("docs/index.md", "".join(block(code, language=header) for code, header in fences))
    report = site.check("snippets")
    assert [report["snippets"][key] for key in ("passed", "failed", "skipped")] == [2, 1, 1]
    assert [each["line"] for each in report["problems"]] == [site.line_of("docs/index.md", "1 / 0")]


def test_mkdocstrings_makes_no_snippets_and_its_examples_are_counted(site):
    site.write("cups.py", 'def fill(size: int):\n    """Fill.\n\n    Examples:\n        >>> fill(1)\n    """\n')
    site.append("mkdocs.yml", "plugins: [mkdocstrings: {handlers: {python: {options: {separate_signature: true}}}}]\n")
    site.write("docs/index.md", f"{CODE}::: cups\n")
    found = inventory_of(site.root)
    assert ([each.code for each in found.snippets], found.problems) == (["a = 1\n"], [])
    assert [(skip.at.line, "docstring" in skip.reason) for skip in found.skips] == [(5, True)]


@pytest.mark.parametrize("checks", [["snippets"], []])
def test_python_in_a_quiz_is_reported_unless_it_is_skipped(site, checks):
    site.append("mkdocs.yml", "plugins: [mkdocs_quiz]\n")
    blocks = [block("a = 1", "skip=why"), block("a = 1"), block("ls", language="sh")]
    site.write(
        "docs/index.md", CODE + "".join(f"<quiz>\nSo?\n\n{each}- [x] A\n- [ ] B\n</quiz>\n\n" for each in blocks)
    )
    report = site.check(*checks)
    assert as_text(*report["problems"]).startswith("docs/index.md:20: a plugin, hook or extension puts this Python")
    assert (report["snippets"]["passed"], report["snippets"]["skipped"]) == (1, 1)
