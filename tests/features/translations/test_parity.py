import pytest

from lessonkit.features.translations.code import Translatable, difference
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


@pytest.mark.parametrize(
    ("code", "declared", "allowed"),
    [
        ('plt.ylabel("Sales")', Translatable(), False),
        ('plt.ylabel("Sales")', Translatable(["ylabel"]), True),
        ('plt.ylabel(f"Sales{year}")', Translatable(["plt.ylabel"]), True),
        ('plt.ylabel("Sales")', Translatable(["label", "ax.ylabel"]), False),
        ('ylabel("a", color="Sales")', Translatable(["ylabel"]), False),
        ('ylabel(row["Sales"])', Translatable(["ylabel"]), False),
        ('legend(["Sales", "b"])', Translatable(["legend"]), True),
        ('print(["Sales", "b"])', Translatable(), False),
        ('plot(label="Sales")', Translatable(["label"]), True),
        ('a = {"label": "Sales"}', Translatable(["label"]), True),
        ('a = {"Sales": 1}["Sales"]', Translatable(strings=["Sales"]), True),
        ('a = f"Sales{year}"', Translatable(strings=["Vendas"]), True),
        ('a = "Sales"', Translatable(strings=["Sale"]), False),
    ],
)
def test_an_author_can_say_what_is_human_language(code, declared, allowed):
    assert (difference(code, code.replace("Sales", "Vendas"), "program", "python", declared) is None) == allowed


@pytest.mark.parametrize("way", ["markers", "setting"])
def test_doing_what_the_message_says_mends_a_block_and_a_check(course, way):
    for language, word in {"pt": "Vendas", "en": "Sales", "es": "Ventas"}.items():
        course.edit(f"{LESSON}.{language}.md", "```python\n", f'```python\nstr("{word}")\n')
        course.edit(f"{LESSON}.{language}.md", '"3"]`', f'"3"] and str("{word}")`')
    accept = ("translations", "accept", ES)
    printed = course.lessonkit(*accept, status=1)
    assert printed.count('add translatable="Ventas" to the marker') == printed.count("in mkdocs.yml") == 2
    if way == "markers":
        course.edit(ES, "```python\n", '<!-- lessonkit: translatable="Ventas" -->\n```python\n')
        assert "this check has 'Ventas'" in course.lessonkit(*accept, status=1)
        course.edit(f"{LESSON}.pt.md", "exercise: ", 'exercise: translatable="Mês, Vendas" ')
    else:
        course.edit("mkdocs.yml", "  - lessonkit\n", "  - lessonkit: {translatable: [str]}\n")
    course.lessonkit(*accept)
    assert course.problems("translations") == []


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
