import json
import subprocess
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sites import block, inventory_of

CODE = "first = 1\n\nlast = 2\n"


def assert_found(site, path="docs/index.md"):
    found = inventory_of(site.root)
    assert found.problems == []
    [snippet] = found.snippets
    assert snippet.code == CODE
    assert snippet.place(3) == (path, site.line_of(path, "last = 2"))


@pytest.mark.parametrize(
    ("extensions", "page"),
    [
        ("[]", f"Text.\n```python\n{CODE}```\n"),
        ("[]", f"```text\na\n```\n```{{.py}}\n{CODE}```"),
        ("[codehilite]", f"```python\n{CODE}```"),
        ("[codehilite]", "    :::python\n" + textwrap.indent(CODE, "    ")),
        ("[]", f'<pre><code class="language-python">{CODE}</code></pre>'),
        ("[pymdownx.superfences, pymdownx.highlight: {use_pygments: false}]", f"```py3\n{CODE}```"),
        ("[pymdownx.superfences, pymdownx.highlight: {default_lang: python}]", f"```\n{CODE}```"),
        ("[pymdownx.highlight: {default_lang: python}]", "Text.\n\n" + textwrap.indent(CODE, "    ")),
        ("[pymdownx.superfences, pymdownx.highlight: {linenums: true}]", f"```python\n\n\n{CODE}```"),
        (
            "[pymdownx.superfences, pymdownx.highlight: {extend_pygments_lang: [{name: snake, lang: python}]}]",
            f"```snake\n{CODE}```",
        ),
        ("[pymdownx.superfences: {preserve_tabs: true}]", f"```text\n\ta\n```\n\n```python\n{CODE}```"),
        ("[pymdownx.superfences: {relaxed_headers: true}]", f"```python notest\n{CODE}```"),
        ("[pymdownx.superfences: {custom_fences: [{name: python, class: mine}]}]", f"```python\n{CODE}```"),
        (
            "[pymdownx.superfences, footnotes]",
            "a[^1]\n\n[^1]: b\n\n" + textwrap.indent(f"```python\n{CODE}```", "    "),
        ),
        ("[pymdownx.superfences, def_list]", "Term\n:   b\n\n" + textwrap.indent(f"```python\n{CODE}```", "    ")),
        ("[pymdownx.superfences]", f"<details>\n\n```python\n{CODE}```\n\n</details>"),
        ("[pymdownx.superfences]", f"\ufeff---\r\ntitle: a\r\n---\r\n\r\n```python\n{CODE}```".replace("1\n", "1\r\n")),
    ],
)
def test_follows_the_sites_own_configuration(site, extensions, page):
    site.write("mkdocs.yml", f"site_name: a\nmarkdown_extensions: {extensions}\n")
    site.write("docs/index.md", page)
    assert_found(site)


CONTAINERS = {"!!! note": "    ", '=== "Tab"': "    ", "??? tip": "    ", "- item": "    ", "> quote": "> "}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    containers=st.lists(st.sampled_from(sorted(CONTAINERS)), max_size=3),
    ticks=st.sampled_from(["```", "````", "~~~"]),
    header=st.sampled_from(["python", " py", "{.python}", 'Python3 title="a b"', "python {#id}"]),
    decoys=st.lists(
        st.sampled_from(
            [
                f"<!--\n```python\n{CODE}```\n-->",
                f"`````md\n```python\n{CODE}```\n`````",
                "```\n```",
                "Use ```x``` here.",
            ]
        ),
        max_size=3,
    ),
    line_end=st.sampled_from(["\n", "\r\n"]),
)
def test_any_nesting_gives_the_exact_lines(site, containers, ticks, header, decoys, line_end):
    text = f"{ticks}{header}\n{CODE}{ticks}"
    for opener in containers:
        indent = CONTAINERS[opener]
        text = f"{opener}\n{indent.strip()}\n" + "\n".join(indent + line for line in text.split("\n"))
    page = "\n\n".join(["# Title", *decoys, text])
    site.write("docs/index.md", page.replace("\n", line_end))
    found = inventory_of(site.root)
    assert found.problems == []
    assert [(each.code, each.place(3).line) for each in found.snippets] == [(CODE, page.count("\n"))]


def test_nested_and_sectioned_includes(site):
    site.write("a ção.md", '```python\n--8<-- "code.py:part"\n```\n')
    section = f"# --8<-- [start:part]\n{CODE}# --8<-- [end:part]\n"
    site.write("code.py", "\ufeffif True:\r\n" + textwrap.indent(section, "    "))
    site.write("docs/index.md", "!!! note\n\n    --8<--\n    a ção.md\n    --8<--\n")
    assert_found(site, "code.py")


def test_a_hook_that_changes_the_markdown_is_followed(site):
    site.write(
        "hook.py", "def on_page_markdown(markdown, **_):\n    return 'a\\n\\nb\\n\\n' + markdown.replace('@', '')\n"
    )
    site.append("mkdocs.yml", "hooks: [hook.py]\n")
    site.write("docs/index.md", f"# Title\n\n```@python\n{CODE}```\n")
    assert_found(site)


@pytest.mark.parametrize(
    ("page", "line", "cause"),
    [
        ("```python\na = 1\n\nText.\n\n```python\nb = 2\n```", 1, "never closed"),
        ("```bash\nls\n\nText.\n\n```python\nb = 2\n```", 1, "never closed"),
        ("````python\na = 1\n```", 1, "never closed"),
        ("```python title=a.py\na = 1\n```", 1, "fence header"),
        ("```python,ignore\na = 1\n```", 1, "fence header"),
        ("Try this ```python\na = 1\n```", 1, "shares its line"),
        ("```bash\nls\n\n~~~python\nb = 2\n~~~\n\n```bash\nls\n```", 1, "never closed"),
        ("```yaml a b\nc\n```\n\n```python\nb = 2\n```", 1, "breaks the one at line 5"),
        *((f"```{name}\na = 1\n```", 1, "unknown language") for name in ("{python}", "language-python")),
        ("```{code-block} python\na = 1\n```", 1, "fence header"),
        ("'''python\na = 1\n'''", 1, "no fence"),
        (block("a = 1") + block("1", language="ouput"), 5, "Did you mean 'output'?"),
        (block("a = 1") + "```output\n1", 5, "never closed"),
        ('```python\n;--8<-- "one.py"\n```', 2, "shown as text"),
        ("!!! note\n    ```python\n    a = 1\nb = 2\n    ```", 2, "not indented"),
        *((f"```{name}\na = 1\n```", 1, "unknown language") for name in ("pyton", "phyton", "python3.12", "Pythn")),
        ('```python\nimport os\n--8<-- "absent.py"\n```', 3, "'absent.py' is missing"),
        ('```python\n--8<-- "empty.py"\n```', 2, "is empty"),
        ('```python\n--8<-- "one.py:nope"\n```', 2, "is empty"),
        ('```python\n--8<-- "one.py:5:9"\n```', 2, "is empty"),
        ('Text\n\n--8<-- "absent.md"', 3, "is missing"),
        (b"# T\n\nLi\xe7\xe3o", 3, "not UTF-8"),
        ("# T".encode("utf-16"), 1, "not UTF-8"),
        (b"a" * 5_000_001, 1, "limit of 5 MB"),
        (block("a = 1", "timout=3"), 1, "Did you mean 'timeout'?"),
        (block("a = 1", "skip"), 1, "needs a reason"),
        (block("a = 1", "skip=no good"), 1, "unknown option 'good'"),
        (block("a = 1", 'skip="open'), 1, "unclosed quote"),
        (block("a = 1", "timeout=soon"), 1, "no time limit"),
        (block("a = 1", "network=no"), 1, "takes no value"),
        (block("a = 1", "replies=../a"), 1, "can't be a path"),
        (block("a = 1", "continue"), 1, "no earlier block"),
        (block("a", "name=one") + block("a", "continue=on"), 6, "Did you mean 'one'?"),
        (block("a", "name=one") + block("a", "name=one"), 6, "already used"),
        (block("a", "skip=why") + block("a", "continue"), 6, "continues one that is skipped"),
        ("<!-- essonkit: skip=a -->\n" + block("a = 1"), 1, "Did you mean 'lessonkit:'?"),
        ("<!-- lesonkit: skip=a -->\n" + block("a = 1"), 1, "Did you mean 'lessonkit:'?"),
        ("<!-- lessonkit: skip=a -->\n\nText.\n\n" + block("a = 1"), 1, "no Python block under it"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_names_the_cause_of_a_broken_block(site, page, line, cause):
    site.write("empty.py", "")
    site.write("one.py", "a = 1\n")
    site.write("docs/index.md", page)
    [problem] = inventory_of(site.root).problems
    assert problem.at == ("docs/index.md", line)
    assert cause in str(problem)


def test_other_blocks_raise_no_alarm(site):
    site.append("mkdocs.yml", "  - pymdownx.inlinehilite\n")
    site.write("docs/inline.md", "Call `#!python range(n)` here. A block starts with ```python\n")
    languages = [
        "bash",
        "json",
        "mermaid",
        "cython",
        "jython",
        "pytest",
        "pyproject",
        "pip",
        "nonsense",
        "starlark",
        "pytb",
        "pylint",
    ]
    site.write(
        "docs/index.md",
        "".join(block("x y", language=language) for language in languages)
        + 'Write ```python``` or `` ```python `` to open one.\n\n```text\n--8<-- "absent.txt"\n```\n\n'
        + "<!-- lesson: 4 -->\n\n<div hidden>\n\n~~~python\n1/0\n~~~\n\n</div>\n\n<!--\n```python\nunclosed\n-->\n",
    )
    assert site.lessonkit("check", "snippets") == "snippets: 0 problems; 0 snippets\n"


@pytest.mark.parametrize("layout", ["suffix", "folder"])
def test_a_foreign_site_with_translations_and_missing_plugins(site, layout):
    site.write("base.yml", site.read("mkdocs.yml"))
    site.write(
        "mkdocs.yml",
        f"""
INHERIT: base.yml
site_name: !ENV [NAME, a]
theme: absent-theme
extra: {{emoji: !!python/name:material.extensions.emoji.twemoji '', other: !!python/name:absent.thing ''}}
exclude_docs: hidden*
plugins:
  - absent-plugin
  - i18n:
      docs_structure: {layout}
      languages:
        - {{locale: en, name: E, default: true}}
        - {{locale: de, name: D}}
        - {{locale: fr, name: F, build: false}}
""",
    )
    pages = [f"a.{code}.md" if layout == "suffix" else f"{code}/a.md" for code in ("de", "en", "fr")]
    for page in [*pages, "hidden.md"]:
        site.write(f"docs/{page}", block("a = 1"))
    done = site.run("lessonkit", "snippets", "--format=json", "-f", site.root / "mkdocs.yml", cwd=site.root.parent)
    listed = [(each["path"], each["line"], each["code"]) for each in json.loads(done.stdout)]
    assert listed == [(f"docs/{page}", 2, "a = 1\n") for page in pages[:2]]
    assert done.stderr.count("absent-plugin") == 1
    assert site.check("snippets")["snippets"] == {"passed": 2, "failed": 0, "skipped": 0}


def test_extracted_files_run_and_listing_runs_nothing(site, tmp_path):
    witness = tmp_path / "ran"
    site.write("docs/data.txt", "42")
    first = block(f"open({str(witness)!r}, 'w')\nvalue = open('data.txt').read()", "files=data.txt")
    site.write("docs/index.md", first + block(">>> print(value)\n42", "continue", "pycon"))
    assert site.lessonkit("snippets", "--out", "out").endswith("2 snippets\n")
    assert not witness.exists()
    folder = site.root / "out/docs/index"
    assert subprocess.check_output([sys.executable, "block-2.py"], cwd=folder, env={}) == b"42\n"
