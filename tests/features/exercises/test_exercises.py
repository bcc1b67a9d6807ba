import random

import pytest
from selectolax.lexbor import LexborHTMLParser

from exercises import EXERCISE
from sites import LESSON, OUR_LESSON, Site, as_text, pages_of

PAGE = f"{LESSON}.en.md"
CHECK = "`double(21) == 42`"
CHECKS = EXERCISE[EXERCISE.index("- [ ] It prints") : EXERCISE.index("<details>")]
STARTER = EXERCISE[EXERCISE.index("```python") : EXERCISE.index("- [ ]")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Site.course(tmp_path_factory.mktemp("course"))


def read(site, text):
    site.write("docs/one.en.md", f"# One\n{text}")
    (page,) = pages_of(site.root, str(site.root / "docs/one.en.md"))
    return page


def shape(page):
    return [(each.id, each.hints, [(c.goal, c.expression, c.advice) for c in each.checks]) for each in page.exercises]


def test_reads_as_a_task_with_its_hints_and_solution_folded(site):
    page = read(site, EXERCISE + "\nAfter it.\n")
    tree = LexborHTMLParser(page.html)
    assert [each.text() for each in tree.css(".exercise > details:not([open]) > summary")] == [
        "First hint",
        "Second hint",
        "The solution",
    ]
    assert tree.css_first(".goals li .advice[hidden] em").text() == "two"
    assert "After it." not in tree.css_first(".exercise").text()
    assert "double(21)" not in tree.body.text()
    assert [block.starter for block in page.blocks if block.kind] == [True, False]
    assert [check.at.line for check in page.exercises[0].checks] == [
        site.line_of("docs/one.en.md", text) for text in ("It prints", "It works")
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n\n", "\n\n\n"),
        ("    `", "  `"),
        ("    `", "`"),
        ("    `", "\n    `"),
        ("- [ ]", "* [x]"),
        ("- [ ] ", "-\xa0[\xa0]\xa0"),
        ("<details><summary>", "<DETAILS markdown>\n<summary>"),
        ("</details>\n", "</details>  \n\n"),
        ("\n\nUse `*`.\n\n", "Use `</details>`."),
        (CHECK, f"`{CHECK}`"),
    ],
)
def test_other_ways_of_typing_it_read_the_same(site, old, new):
    clean = shape(read(site, EXERCISE))
    page = read(site, EXERCISE.replace(old, new))
    assert (shape(page), page.problems) == (clean, [])


def test_a_goal_and_an_expression_may_each_take_several_lines(site):
    page = read(site, EXERCISE.replace(CHECK, "`double`\n    too.\n    `double(21)\n    > 41`"))
    check = page.exercises[0].checks[1]
    assert (check.goal[1:], check.expression, check.advice) == (["`double`", "too."], "double(21)\n> 41", [])


@pytest.mark.parametrize(
    ("old", "new", "words", "at"),
    [
        ("id=double", "", "no usable id", "<!--"),
        ("exercise:", "exercice:", "unknown marker", "<!--"),
        ("id=double", "id=double reply=x", "unknown option 'reply'", "<!--"),
        ("id=double", "id=double replies=a/b", "can't be a path", "<!--"),
        ("<!-- ex", "> <!-- ex", "indented or quoted", "<!--"),
        ("Make `double` double its number.", "", "has no task", "<!--"),
        (STARTER, "", "has no starter", "<!--"),
        (CHECKS, "", "has no checks", "<!--"),
        (CHECK, "", "no expression", "It works"),
        (CHECK, "`assert double(21)`", "is not Python", "It works"),
        ("- [ ] It works", "1. It works", "neither a check", "It works"),
        ("<summary>First hint</summary>", "", "no title", "<!--"),
        ("Or `+`.\n\n</details>", "", "never closed", "<!--"),
        ("Or `+`.\n\n</details>", "</details> lost", "text after", "<!--"),
        (EXERCISE[EXERCISE.index("<details><summary>The") :], "", "has no solution", "<!--"),
        (EXERCISE[EXERCISE.index("<details>") :], "", "has no solution", "<!--"),
        (STARTER, f"<!-- lessonkit: skip=x -->\n{STARTER}", "is an exercise's", "<!-- lessonkit"),
        ("<!-- exercise: id=double -->", "", "in no exercise", "It prints"),
    ],
)
def test_a_mistake_is_reported_at_its_line(site, old, new, words, at):
    problem = read(site, EXERCISE.replace(old, new)).problems[0]
    assert words in problem.message
    assert problem.at.line == site.line_of("docs/one.en.md", at)


def test_no_edit_drops_an_exercise_or_a_check_in_silence(site):
    chance = random.Random(14)
    for _ in range(80):
        lines = EXERCISE.split("\n")
        index = chance.randrange(len(lines))
        line = lines[index]
        lines[index : index + 1] = chance.choice([[], [line, line], [f" {line}"], [line[1:]], [line[:-1]], ["", line]])
        page, text = read(site, "\n".join(lines)), "\n".join(lines)
        assert not page.failures, text
        if not (page.problems or page.broken_blocks):
            assert [len(each.checks) for each in page.exercises] == [text.count("[ ]")], text


# What changes, and the line and words of the problem.
UNPROVED = {
    "easy": ("return number\n", "return number + number\n", "def double", "already passes every check"),
    "strict": (CHECK, "`double(21) == 43`", "It works", "fails this check"),
    "misnamed": (CHECK, "`doubel(21)`", "It works", "fails this check"),
    "unawaited": (CHECK, "`__import__('asyncio').sleep(0, False)`", "It works", "fails this check"),
    "native": ("def double(number):\n    return number\n", "import subprocess\n", "import sub", "a browser can't"),
    "exits": ("return number\n", "__import__('os')._exit(0)\n", "def double", "can't be graded"),
    "shown": (STARTER, f"{STARTER}```output\n2\n```\n\n", "```output", "has an output block"),
    "wrong-output": ("```output\n4", "```output\n5", "print(double(2))\n```\n\n```output", "the output differs"),
    "continued": (
        STARTER,
        STARTER + "> <!-- lessonkit: continue -->\n> ```python\n> 1\n> ```\n\n",
        "> <!--",
        "starter",
    ),
}
PROVED = {
    "plain": ("", ""),
    "unfinished": ("return number\n", "return ___ +\n"),
    "awaited": (CHECK, "`await __import__('asyncio').sleep(0, double(21)) == 42`"),
    "typed": ("print(double(2))", "print(double(int(input())))"),
}


@pytest.fixture(scope="module")
def proofs(tmp_path_factory):
    site = Site.course(tmp_path_factory.mktemp("proofs"))
    for name, (old, new, *_) in (UNPROVED | PROVED).items():
        site.write(f"docs/{name}.pt.md", EXERCISE.replace(old, new).replace("id=double", f"id={name} input=2"))
    return site, site.problems("snippets")


@pytest.mark.parametrize("name", UNPROVED)
def test_an_exercise_that_is_not_proved_fails(proofs, name):
    (site, problems), (*_, at, words), path = proofs, UNPROVED[name], f"docs/{name}.pt.md"
    (problem,) = (each for each in problems if each["path"] == path)
    assert words in problem["message"]
    assert problem["line"] == site.line_of(path, at)


def test_the_others_and_the_scaffolds_pass(proofs):
    assert len(proofs[1]) == len(UNPROVED), proofs[1]


def test_each_language_is_proved(tmp_path):
    site, page = Site.ours(tmp_path), f"{OUR_LESSON}.es.md"
    line = site.edit(page, '`"El pedido 4412 ya fue enviado." in output`', '`"Order 4412 has shipped." in output`')
    assert site.only_problem("snippets", "--page", page).startswith(f"{page}:{line - 1}: the solution of exercise")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"2", "3"]', '"2", "4"]', "this check has '4'"),
        ("    > Remember that the limit is left out.\n", "", "has advice"),
        (
            "<details><summary>Hint</summary>",
            "<details><summary>A</summary></details>\n<details><summary>B</summary>",
            "hints: 2",
        ),
        ("range(1, 4)", "range(1, 5)", "the code has 5"),
    ],
)
def test_a_translation_keeps_the_exercise(tmp_path, old, new, words):
    site = Site.course(tmp_path)
    site.edit(PAGE, old, new)
    assert words in site.only_problem("translations")


def test_an_id_is_used_once(tmp_path):
    site = Site.course(tmp_path)
    for name in ("a", "b"):
        site.write(f"docs/{name}.pt.md", f"# {name}\n{EXERCISE}")
    assert [as_text(each) for each in site.problems("lessons")] == [
        "docs/b.pt.md:3: the exercise id 'double' is already used at docs/a.pt.md:3 Rename one."
    ]
