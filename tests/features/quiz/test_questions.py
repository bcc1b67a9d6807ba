import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessonkit.core.problem import Place
from lessonkit.features.quiz.question import read_question
from sites import LESSON

PAGE = f"{LESSON}.pt.md"


@pytest.mark.parametrize(
    ("old", "new", "blamed", "words"),
    [
        ("- [x]", "- [ ]", "<!-- question", "has no right answer"),
        ("    > Ele começa em 0 e não inclui o limite.\n", "", "- [x]", "no explanation"),
        ("- [x]", "\nText.\n\n- [ ]", "<!-- question", "fewer than two options"),
        ("Por que o programa não imprime o número 2?", "", "<!-- question", "asks nothing"),
        ("id=modulo-1-primeira-licao-1", "", "<!-- question", "no usable id"),
        ("objective=1", "objetive=1", "<!-- question", "Did you mean 'objective'?"),
        ("objective=1", "objective=one", "<!-- question", "not a number"),
        ("objective=1", "objective=2", "<!-- question", "the page lists 1"),
        ("section=loop", "section=loops", "<!-- question", "Did you mean 'loop'?"),
        ("<!-- question:", "<!-- questoin:", "<!-- questoin", "Did you mean 'question:'?"),
        ("<!-- question:", "    <!-- question:", "<!-- question", "can't be indented"),
    ],
)
def test_a_broken_question(course, old, new, blamed, words):
    course.edit(PAGE, old, new)
    problem = course.only_problem("lessons")
    assert problem.startswith(f"{PAGE}:{course.line_of(PAGE, blamed)}: ")
    assert words in problem


def test_an_id_is_unique_across_lessons(course):
    course.write("docs/other.pt.md", course.read(PAGE))
    assert "is already used at" in course.problems("lessons")[0]["message"]
    assert "the question id 'modulo-1-primeira-licao-1' is already used at" in course.build(status=1)


@given(
    marks=st.lists(st.sampled_from(" xX"), min_size=1, max_size=5),
    bullet=st.sampled_from("-*+"),
    indent=st.sampled_from(["", "  ", "    "]),
    gap=st.sampled_from(["", "\n", "\n\n"]),
)
def test_any_spacing_gives_the_same_question(marks, bullet, indent, gap):
    marks = [*marks, "x"]
    options = "".join(
        f"{bullet} [{mark}] a\n{indent}b\n{gap * bool(indent)}{indent}> c\n{indent}d\n{gap}" for mark in marks
    )
    lines = f"<!--question:  id=a -->\n{gap}Why?\n{gap}{options}\nAfter.".split("\n")
    question, after = read_question(lines, 0, lambda text: Place("a.md"))
    assert question.key == "".join("0" if mark == " " else "1" for mark in marks)
    assert {(*filter(None, option.text), *filter(None, option.why)) for option in question.options} == {tuple("abcd")}
    assert lines[after] == "After."


MISTYPED = [
    *("-[x] c", "- [x]c", "- [ x ] c", "- [x ] c", "\u2013 [x] c", "• [x] c", "    - [x] c", "[x] c", "1. [x] c"),
    *("- (x) c", "- [v] c", "- [x c", "- c", "c", "    > - [x] c"),
]


@pytest.mark.parametrize("typed", MISTYPED)
@pytest.mark.parametrize("layout", ["{a}{typed}{b}", "{a}{b}{typed}", "{a}{b}\n{typed}", "{typed}{a}{b}"])
def test_a_mistyped_option_is_reported_at_its_line(typed, layout):
    options = layout.format(a="- [x] a\n    > A.\n", b="- [ ] b\n    > B.\n", typed=f"{typed}\n    > C.\n")
    lines = f"<!-- question: id=q -->\nWhy?\n\n{options}".split("\n")
    error, _ = read_question(lines, 0, lambda text: Place("a.md", lines.index(text) + 1))
    assert [(each.at.line, each.message) for each in error.problems] == [
        (lines.index(typed) + 1, "question 'q' has a line that is neither an option nor its explanation")
    ]
