import pytest

from lessonkit.features.translations.code import difference
from sites import LESSON

ES = f"{LESSON}.es.md"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("range(2):", "range(3):", "the code has 3 where"),
        ("```python", "<!-- lessonkit: skip=a -->\n```python", "marker differs"),
        ("```python", "```text", "code blocks are"),
        ("] --> more", "] --> done", "structure differs"),
        ("Un bucle repite", "[Un](https://example.org) bucle repite", "has the link to https://example.org"),
        ("Un bucle repite", '=== "A"\n\n    a\n\nUn bucle repite', "a set of 1 tabs"),
        ("- [ ] Un", "- [x] Un", "right: 1, 2 of 2"),
        ("licao-1 ", "licao-2 ", "lacks question 'modulo-1-primeira-licao-1'"),
        ("## Preguntas", "### Preguntas", "a level 3 heading"),
        ("{#objectives}", "", "no heading with the id 'objetivos'"),
    ],
)
def test_an_up_to_date_section_must_match(course, old, new, words):
    course.edit(ES, old, new)
    problems = course.problems("translations")
    assert {problem["path"] for problem in problems} == {ES}
    assert any(words in problem["message"] for problem in problems), problems


def test_sections_keep_their_order(course):
    for language, body in {"pt": "## A\n\n## B", "en": "## B\n\n## A"}.items():
        course.write(f"docs/a.{language}.md", f"# T\n\n{body}\n")
    assert "the original has 'a' before" in course.lessonkit("translations", "accept", "docs/a.en.md", status=1)


@pytest.mark.parametrize(
    ("original", "translated"),
    [
        (
            'def f():\n    """Um."""\n    return 1  # um',
            'def f():\n    """One.\n\n    More."""\n    # one\n    return 1',
        ),
        ('ask("Bom dia")', 'ask("Hello")'),
        ('print("Pronto")', 'print("Done")'),
        ('m = {"content": "Oi"}', 'm = {"content": "Hi"}'),
        ('s = f"{a} de {b}"', 's = f"{b}\'s {a}"'),
        ("""s = '{"nota": "muito bom"}'""", """s = '{"nota": "very good"}'"""),
        (">>> print('sim')\nsim", ">>> print('yes')\nyes"),
    ],
)
def test_human_language_may_differ(original, translated):
    assert difference(original, translated, "program", "python") is None


@pytest.mark.parametrize(
    ("original", "translated", "line"),
    [
        ('a = 1\nM = "claude-opus-5"', 'a = 1\nM = "claude-sonnet-5"', 2),
        ('f(model="claude-opus-5")', 'f(model="claude opus")', 1),
        ('f(tools=["Read"])', 'f(tools=["Bash"])', 1),
        ('print(order["id"])', 'print(order["name"])', 1),
        ('s = f"Pedido {a}"', 's = f"Order {b}"', 1),
        ("""s = '{"status": "shipped"}'""", """s = '{"status": "lost"}'""", 1),
        ("a = True", "a = 1", 1),
        ("a = 1", "a = 1\nb = 2", 2),
        ("a = 1 + 2", "a = 1 - 2", 1),
    ],
)
def test_nothing_else_may(original, translated, line):
    assert difference(original, translated, "program", "python")[0] == line


def test_other_languages_are_compared_without_their_comments():
    assert difference("# um\nls -l", "# one\nls -l", None, "bash") is None
    assert difference("# um\nls -l", "# one\nls -a", None, "bash") == (2, "-l", "-a")


@pytest.mark.parametrize(
    ("original", "translated", "moved"),
    [
        (["`True`", "`False`"], ["`False`", "`True`"], True),
        (["Use `a`", "Chame `b`"], ["Call `b`", "Try `a`"], True),
        (["Agent SDK", "Tool Runner"], ["Tool Runner", "Agent SDK"], True),
        (["2 vezes", "3 vezes"], ["3 times", "2 times"], True),
        (["Use `a`", "Evite `a`"], ["Use `a`", "Avoid `a`"], False),
        (["2 vezes", "Duas ou mais"], ["2 times", "2 or more"], False),
    ],
)
def test_options_keep_their_order(course, original, translated, moved):
    for language, (right, wrong) in {"pt": original, "en": translated}.items():
        course.write(
            f"docs/a.{language}.md", f"<!-- question: id=a -->\nA?\n\n- [x] {right}\n  > a\n- [ ] {wrong}\n  > b\n"
        )
    printed = course.lessonkit("translations", "accept", "docs/a.en.md", status=moved)
    assert printed.startswith("docs/a.en.md:4: option 1 of question 'a' is the original's option 2") == moved
