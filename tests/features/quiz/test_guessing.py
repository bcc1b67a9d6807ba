import pytest

from sites import as_text


def question(name, options, right, stem="Why?"):
    listed = "".join(f"- [{'x' if at == right else ' '}] {text}\n    > Why.\n" for at, text in enumerate(options))
    return f"<!-- question: id={name} -->\n{stem}\n\n{listed}\n"


def quiz(rights, odd_one, odd="long text", name="q"):
    def options(right):
        return [odd if at == odd_one(right) else f"text {at}" for at in range(4)]

    return "".join(question(f"{name}{number}", options(right), right) for number, right in enumerate(rights))


@pytest.mark.parametrize(
    ("rights", "odd_one", "odd", "words"),
    [
        ([0, 1, 2, 3, 0], lambda right: right, "long text", ["the longest in 5 of 5"]),
        ([0, 1, 2, 3, 0], lambda right: right, "a", ["the shortest in 5 of 5"]),
        ([0, 1, 2, 3, 0], lambda right: right, "[`a`](#objectives)", ["the shortest in 5 of 5"]),
        ([1, 1, 1, 1, 0], lambda right: 3, "long text", ["option 2 is right in 4 of 5"]),
        ([0, 1, 2, 3, 0], lambda right: 3, "long text", []),
    ],
)
def test_a_quiz_that_can_be_guessed(course, rights, odd_one, odd, words):
    course.write("docs/quiz.pt.md", quiz(rights, odd_one, odd))
    problems = list(map(as_text, course.problems("lessons")))
    assert [word in problem for word, problem in zip(words, problems, strict=True)] == [True] * len(words)


def test_a_habit_that_no_page_shows_alone_is_found_in_its_language(course):
    for page in range(7):
        rights = [(page + number) % 4 for number in range(3)]
        course.write(f"docs/p{page}.pt.md", quiz(rights, lambda right: 3, name=f"p{page}-"))
        course.write(f"docs/p{page}.es.md", quiz(rights, lambda right: right, "a", f"p{page}-"))
    problem = course.only_problem("lessons")
    assert ".es.md:" in problem
    assert "the course's questions can be guessed: the right option is the shortest in 22 of 22" in problem
    assert course.problems("lessons", "--page", "docs/p1.es.md") == []


@pytest.mark.parametrize(
    ("language", "options", "words"),
    [
        ("pt", ["Às vezes.", "Nunca para."], ["absolute word: 'nunca'"]),
        ("en", ["Sometimes.", "Nunca para."], []),
        ("en", ["It always ends.", "It never ends."], []),
        ("en", ["It ends.", "It nevertheless goes on."], []),
        ("en", ["The runner has a budget.", "It is tired."], ["echoes the question: 'budget', 'runner'"]),
        ("en", ["The runner has a budget.", "The runner is tired."], []),
    ],
)
def test_advice_never_fails(course, language, options, words):
    course.write(f"docs/quiz.{language}.md", question("q", options, 0, "Why does a runner with a budget stop?"))
    report = course.check("lessons", "--strict")
    assert report["problems"] == []
    assert [word in each["message"] for word, each in zip(words, report["notices"], strict=True)] == [True] * len(words)
