import json

import pytest
from selectolax.lexbor import LexborHTMLParser

PT, EN, STAMPS = "docs/q.pt.md", "docs/q.en.md", "docs/q.stamps.json"


def page(right, *wrong, intro="Intro.", order=(0, 1, 2)):
    options = [f"- [{' ' if at else 'x'}] {text}\n    > Why.\n" for at, text in enumerate([right, *wrong])]
    other = "<!-- question: id=other -->\nOther?\n\n- [x] Yes\n    > Y.\n- [ ] No\n    > N.\n"
    listed = "".join(options[at] for at in order)
    return f"# Q\n\n## Quiz {{#quiz}}\n\n{intro}\n\n<!-- question: id=q -->\nWhy?\n\n{listed}\n{other}"


ORIGINAL, TRANSLATED = ("certo", "gato", "cão"), ("right", "cat", "dog")


@pytest.fixture
def site(course):
    course.write(PT, page(*ORIGINAL))
    course.write(EN, page(*TRANSLATED))
    course.lessonkit("translations", "accept", EN)
    return course


def built(site):
    """For each language: the question's element, and its options' ids by their text."""
    site.build()
    for prefix in ("", "en/"):
        tree = LexborHTMLParser(site.read(f"site/{prefix}q/index.html"))
        assert "data-stale" not in tree.css_first("#q-other").attributes
        element = tree.css_first("#q-q")
        texts = [each.text().strip() for each in element.css(".question-options li")]
        yield element, dict(zip(texts, element.attributes["data-options"].split(), strict=True))


def is_tied(site):
    (_, pt), (element, en) = built(site)
    return "data-stale" not in element.attributes and [pt[text] for text in ORIGINAL] == [en[t] for t in TRANSLATED]


@pytest.mark.parametrize("moved", [PT, EN])
def test_options_stay_paired_when_one_language_moves_them(site, moved):
    site.write(moved, page(*(ORIGINAL if moved == PT else TRANSLATED), order=(0, 2, 1)))
    assert is_tied(site) == (moved == EN)
    site.lessonkit("translations", "accept", EN)
    assert is_tied(site)


def test_older_stamps_pair_by_order(site):
    stamps = json.loads(site.read(STAMPS))
    del stamps["options"]
    site.write(STAMPS, json.dumps(stamps | {"version": 2}))
    assert is_tied(site)


def test_a_change_around_a_question_leaves_it_graded(site):
    site.write(PT, page(*ORIGINAL, intro="Outra.").replace("Why?", "\nWhy?") + "\nFim.\n")
    assert is_tied(site)


def test_a_reworded_translation_stands_for_nothing_until_it_is_accepted(site):
    site.edit(EN, "cat", "kitten")
    (_, pt), (_, en) = built(site)
    assert (en["kitten"] in pt.values(), en["dog"]) == (False, pt["cão"])
    site.lessonkit("translations", "accept", EN)
    assert list(built(site))[1][1]["kitten"] == pt["gato"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (PT, page("gato", "certo", "cão", order=(1, 0, 2))),
        (PT, page("gato", "certo", "cão")),
        (PT, page(*ORIGINAL).replace("Why?", "Why not?")),
        (PT, page(*ORIGINAL).replace("id=q ", "id=renamed ")),
        (EN, page("cat", "right", "dog")),
    ],
    ids=["key", "key in the same place", "scenario", "id", "translation's key"],
)
def test_a_changed_question_says_so_and_hides_its_answer(site, path, text):
    site.write(path, text)
    site.build()
    element = LexborHTMLParser(site.read("site/en/q/index.html")).css_first("#q-q[data-stale]")
    assert "not graded" in element.css_first(".notice").text()
    assert element.css_first(".notice a").attributes["href"] == "../../q/" + "#q-q" * ("id=q " in site.read(PT))
    assert "hidden" in element.css_first(".question-answers").attributes
    (lesson,) = (
        each for each in json.loads(site.read("site/assets/course/en.json"))["lessons"] if each["key"] == "q.md"
    )
    assert [each["stale"] for each in lesson["questions"]] == [True, False]


def test_a_question_in_an_included_file(course):
    for language, options in (("pt", ORIGINAL), ("en", TRANSLATED)):
        head, _, questions = page(*options).partition("Intro.\n")
        course.write(f"{language}.txt", questions)
        course.write(f"docs/q.{language}.md", f'{head}--8<-- "{language}.txt"\n')
    course.lessonkit("translations", "accept", EN)
    assert is_tied(course)
    course.edit("pt.txt", "Why?", "Why not?")
    assert not is_tied(course)
