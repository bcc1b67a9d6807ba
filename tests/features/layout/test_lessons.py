import pytest

from sites import LESSON, as_text

PAGE = f"{LESSON}.pt.md"
SCRIPT = "docs/modulo-1/primeira-licao/replies/a.yml"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("description:", "descrption:", "Did you mean 'description'?"),
        ("lesson: 1", "Lesson: 1", "Did you mean 'lesson'?"),
        ("lesson: 1", "lesson: first", "wrong value for lesson"),
        ("lesson: 1", "domain: again", "given twice"),
        ("Diga em", "Diga: em", "invalid YAML"),
    ],
)
def test_front_matter(course, old, new, words):
    line = course.edit(PAGE, old, new)
    problem = course.only_problem("lessons")
    assert problem.startswith(f"{PAGE}:{line}: ")
    assert f"{PAGE}:{line}: " in course.build(status=1)
    assert words in problem


@pytest.mark.parametrize(
    ("old", "new", "words"), [("1\n---\n", "1\n", "never closed"), ("lesson: 1", "lesson: 2\nlessons: 1", "greater")]
)
def test_front_matter_as_a_whole(course, old, new, words):
    course.edit(PAGE, old, new)
    assert words in course.only_problem("lessons")


@pytest.mark.parametrize(
    ("script", "line", "words"),
    [
        ("replies:\n  - sai: a", 2, "Did you mean 'say'?"),
        ("replies:\n  - calls:\n      - tool: a\n        reslt: b", 4, "Did you mean 'result'?"),
        ("replies:\n  - calls:\n      - input: {}", 3, "'tool' is missing"),
        ("replies:\n  - calls:\n      - {tool: a, result: b, error: c}", 3, "either 'result' or 'error'"),
        ("replies:\n  - say: a\n    stop_reason: done", 3, "'end_turn'"),
        ("replies:\n  - say: no", 2, "put it in quotes"),
        ("replies:\n  - say:\n      pt: a\n      eng: b", 4, "Did you mean 'en'?"),
        ("replies:\n  - {}", 2, "Give the reply"),
        ("replies:\n\t- say: a", 2, "Indent with spaces"),
        ("version: 3\nreplies: []", 1, "wrong value for version"),
        ("- say: a", 1, "'key: value' lines"),
        ("", 1, "'replies' is missing"),
        ("replies:\n  - say: olá".encode("cp1252"), 2, "not UTF-8"),
    ],
)
def test_scripts(course, script, line, words):
    course.write(SCRIPT, script)
    problem = course.only_problem("lessons")
    assert problem.startswith(f"{SCRIPT}:{line}: ")
    assert words in problem


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("```mermaid", "```mermiad", "Did you mean 'mermaid'?"),
        ("Um laço repete", '=== "A"\n\n  Um laço repete', "this tab is empty"),
        ("<!-- question:", "<!-- pergunta:", "this answer is in no question"),
    ],
)
def test_what_would_be_published_wrong(course, old, new, words):
    course.edit(PAGE, old, new)
    assert words in course.only_problem("lessons")


def test_a_script_that_lacks_a_language_is_a_notice(course):
    course.write(SCRIPT, "replies:\n  - say: {pt: a, en: b}")
    assert course.problems("lessons") == []
    assert "no 'es' version" in course.only_problem("lessons", "--strict")


def test_names_that_would_hide_a_page(course):
    for name in ("a.pt.MD", "b.EN.md", "c.fr.md"):
        course.write(f"docs/{name}", "# A\n")
    first, second, third = map(as_text, course.problems("lessons", "--strict"))
    assert first.endswith("Rename it to a.pt.md.")
    assert second.endswith("Rename it to b.en.md.")
    assert "'fr' is not a language of this site" in third


def test_files_as_windows_saves_them_give_the_same_site(course):
    course.build()
    clean = course.files("site")
    for path, content in course.files().items():
        if path.startswith("docs/") or path == "mkdocs.yml":
            course.write(path, "\ufeff\n".encode().replace(b"\n", b"\r\n") + content.replace(b"\n", b"\r\n"))
    assert course.problems("--strict") == []
    course.build()
    assert course.files("site") == clean
