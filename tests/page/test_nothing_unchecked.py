"""Whatever looks like Python, its output, a question or a link is checked, counted as skipped, or reported."""

import random

import pytest

from lessonkit.pipeline.reading import Detail
from sites import Site, block, inventory_of, pages_of

PRINT, OUTPUT = block("print(1)"), block("999", language="output")
UNCLAIMED = "no Python block comes right before this output, so it is not checked"
UNLABELLED = "this looks like a Python session, but it is not labelled as one, so it is not run"
SESSION = ">>> 1 + 1\n3"


@pytest.mark.parametrize(
    ("page", "line", "message"),
    [
        (OUTPUT, 1, UNCLAIMED),
        (PRINT + "### Output\n\n" + OUTPUT, 7, UNCLAIMED),
        (PRINT + "Output\n------\n\n" + OUTPUT, 8, UNCLAIMED),
        (PRINT + block("ls", language="bash") + OUTPUT, 9, UNCLAIMED),
        (PRINT + block("graph TB", language="mermaid") + OUTPUT, 9, UNCLAIMED),
        (PRINT + OUTPUT + OUTPUT, 9, UNCLAIMED),
        (f"<!--\n{PRINT}-->\n\n{OUTPUT}", 8, UNCLAIMED),
        (block("1", language="stdout"), 1, "unknown language 'stdout', so this output is not checked"),
        *((block(SESSION, language=syntax), 1, UNLABELLED) for syntax in ("", "text", "console", "bash", "repl")),
        (block(f"$ python\n{SESSION}", language="console"), 1, UNLABELLED),
        (block("In [1]: 1 + 1\nOut[1]: 3", language=""), 1, UNLABELLED),
        ("Text.\n\n    >>> 1 + 1\n    3\n", 3, UNLABELLED),
        ("<pre>&gt;&gt;&gt; 1 + 1\n3</pre>", 1, UNLABELLED),
        *(
            (block("1 / 0", language=syntax), 1, f"unknown language '{syntax}', so the block shows as plain text")
            for syntax in ("ipython", "ipython3", "doctest", "jupyter")
        ),
        (
            block("1 / 0", language="{code-cell} ipython3"),
            1,
            "the site's Markdown doesn't accept the fence header '{code-cell} ipython3', so this is no block",
        ),
        (block("1 / 0", language="{code-cell}"), 1, "unknown language 'code-cell', so the block shows as plain text"),
        (PRINT.strip() + "\n```\n\nAfter.", 4, "this fence opens or closes no block, so it shows as ```"),
        ("~~~bash\nls\n", 1, "this fence opens or closes no block, so it shows as ~~~"),
        (block("ls", "skip=a", "bash"), 1, "this marker has no Python block under it"),
        (block("1", "timeout=3", "output"), 1, "this marker has no Python block under it"),
    ],
)
def test_is_reported(site, page, line, message):
    site.write("docs/index.md", page)
    assert [(each.at.line, each.message) for each in inventory_of(site.root).problems] == [(line, message)]


def test_a_commented_out_block_does_not_part_code_from_its_output(site):
    site.write("docs/index.md", f"{PRINT}<!--\n{block('print(999)')}-->\n\n{OUTPUT}")
    assert site.only_problem("snippets").startswith("docs/index.md:2: the output differs from what the page shows")


def test_what_is_marked_is_counted_as_skipped(site):
    marked = [block(SESSION, f"skip={syntax}", syntax) for syntax in ("output", "console", "ipython")]
    site.write("docs/index.md", PRINT + "".join(marked) + block(">>> 1\n1\n>>> 1 / 0  # doctest: +SKIP\n5"))
    report = site.check("snippets")
    assert (report["problems"], report["snippets"]) == ([], {"passed": 1, "failed": 0, "skipped": 4})
    assert [(each["line"], each["reason"][:14]) for each in report["skips"]] == [
        *zip((7, 13, 19, 26), ("output", "console", "ipython", "doctest: +SKIP"), strict=True)
    ]
    assert "1 passed, 4 skipped" in site.run("pytest", "--lessonkit=mkdocs.yml").stdout


def test_code_above_a_sessions_first_prompt_is_reported_and_a_banner_is_not(site):
    banner = '$ python3\nPython 3.11.7 (main) on linux\nType "help" for more.\n>>> 1\n1'
    site.write("docs/index.md", block(banner, language="pycon") + block("x = 1 / 0\n>>> 1\n1", language="pycon"))
    problem = site.only_problem("snippets")
    assert problem.startswith("docs/index.md:10: this line is above the session's first prompt, so it is never run")


def test_a_single_language_folder_is_tested_whatever_its_language(course):
    course.edit("mkdocs.yml", "  - lessonkit\n", "  - lessonkit: {single_language: {guide: de}}\n")
    course.write("docs/guide/a.md", block("1 / 0"))
    assert course.only_problem("--strict").startswith("docs/guide/a.md:2: ZeroDivisionError")


# Each line of a valid page, split into its syntax, which is mutated, and its content, which is not.
VALID = [
    *(("", "# Title"), ("", "")),
    *(("```python", ""), ("", "print('one')"), ("```", ""), ("", "")),
    *(("```output", ""), ("", "one"), ("```", ""), ("", "")),
    *(("", "## Next"), ("", "")),
    *(("```pycon", ""), (">>> ", "2"), ("", "2"), ("```", ""), ("", "")),
    *(("<!-- question: id=", "NAME -->"), ("", "Why?"), ("", "")),
    *(("- [x] ", "a"), ("    > ", "b"), ("- [ ] ", "c"), ("    > ", "d"), ("- [x] ", "e"), ("    > ", "f"), ("", "")),
    *(("", "See [the practice page"), ("](", "practice.md)"), ("", "")),
]
SLIPS = [*" -x[]`~>'", "  ", "    ", "\t", "\u2013", "\u00a0"]


def mutant(pick):
    lines = [list(line) for line in VALID]
    index = pick.choice([index for index, (syntax, _) in enumerate(VALID) if syntax])
    syntax, at = lines[index][0], pick.randrange(len(lines[index][0]))
    lines[index][0] = pick.choice(
        [
            syntax[:at] + pick.choice(SLIPS) + syntax[at:],
            syntax[:at] + syntax[at + 1 :],
            syntax[:at] + syntax[at + 1 : at + 2] + syntax[at] + syntax[at + 2 :],
            f"{syntax}{lines[index][1]}\n{syntax}" if syntax.startswith("`") else syntax.upper(),
        ]
    )
    return lines[index][0], "\n".join(map("".join, lines)).replace("page\n", "page")


def meaning(page):
    blocks = [(each.kind, each.code, each.output and each.output.fence.text) for each in page.blocks if each.kind]
    return blocks, [question.key for question in page.questions], [link.written for link in page.links]


def test_a_slip_in_the_syntax_is_reported_or_changes_nothing(tmp_path):
    course, pick = Site.course(tmp_path), random.Random(0)
    valid = "\n".join(map("".join, VALID)).replace("page\n", "page")
    texts = {"valid": valid} | dict(mutant(pick) for _ in range(600))
    # Without its x, an option is a wrong one, which is what an author may mean.
    texts = {f"docs/m{n}.pt.md": text for n, (slip, text) in enumerate(texts.items()) if slip != "- [] "}
    for number, (path, text) in enumerate(texts.items()):
        course.write(path, text.replace("NAME", f"q{number}"))
    reported = {each["path"] for each in course.problems("lessons", "snippets", "links")}
    meanings = {page.source.path: meaning(page) for page in pages_of(course.root, detail=Detail.LESSON)}
    assert "docs/m0.pt.md" not in reported
    assert 100 < len(reported) < len(texts) - 20
    changed = [path for path in texts if path not in reported and meanings[path] != meanings["docs/m0.pt.md"]]
    assert [set(texts[path].split("\n")) - set(valid.split("\n")) for path in changed] == []
