"""What readers are told about their own answers after the author has changed a question."""

import itertools
import random
from dataclasses import dataclass

from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import answer, counts, storage, violations
from sites import Site

CONFIG = """
site_name: Edits
theme: {name: material}
plugins:
  - lessonkit
  - i18n:
      languages: [{locale: pt, name: Português, default: true}, {locale: en, name: English}]
"""
PATHS = {"pt": "quiz/", "en": "en/quiz/"}

SHOWN = """() => [...document.querySelectorAll(".question")].map((question) => ({
  ticked: [...question.querySelectorAll("label:has(:checked) p")].map((option) => option.textContent),
  praised: Boolean(question.querySelector("[role=status].right")),
  open: Boolean(question.querySelector("input")),
}))"""
ANSWER = """(picks) => Object.entries(picks).forEach(([name, texts]) => {
  const question = document.getElementById(`q-${name}`);
  if (question.matches(".answered")) question.querySelector("button").click();
  for (const option of question.querySelectorAll("label p")) if (texts.includes(option.textContent)) option.click();
  question.querySelector("button").click();
})"""


@dataclass
class Option:
    meaning: int
    text: str
    right: bool


class Author:
    """Holds each language's questions, and knows what each option means however it is worded."""

    def __init__(self, root, count):
        self.site, self.serial = Site(root), itertools.count()
        self.names = [f"n{number}" for number in range(count)]
        self.questions = {
            language: {
                name: [Option(place, self.words(language), place <= (number % 4 == 3)) for place in range(4)]
                for number, name in enumerate(self.names)
            }
            for language in PATHS
        }
        self.site.write("mkdocs.yml", CONFIG)
        self.site.write("docs/index.pt.md", "# Início\n")
        self.publish(self.names)

    def words(self, language):
        return f"{language} {next(self.serial)}"

    def publish(self, accept=()):
        for language, questions in self.questions.items():
            text = "# Quiz\n"
            for name, options in questions.items():
                text += f"\n## {name} {{#{name}}}\n\n<!-- question: id={name} -->\n{language}?\n\n"
                text += "".join(f"- [{' x'[each.right]}] {each.text}\n    > {language}.\n" for each in options)
            self.site.write(f"docs/quiz.{language}.md", text)
        if accept:
            sections = [] if accept == self.names else [f"--section={name}" for name in accept]
            self.site.lessonkit("translations", "accept", "docs/quiz.en.md", *sections)
        self.site.run("mkdocs", "build").check_returncode()

    def edit(self, name, pick):
        """Gives whether the translation now has the original's key, in its order."""
        original, translation = (self.questions[language][name] for language in PATHS)
        languages = pick.choice([["pt"], ["en"], ["pt", "en"]])
        kind, order, meaning = pick.choice(["order", "words", "key"]), pick.sample(range(4), 4), pick.randrange(4)
        rights = pick.sample(range(4), sum(each.right for each in original))
        for language in languages:
            options = self.questions[language][name]
            if kind == "order":
                options.sort(key=lambda each: order[each.meaning])
            for each in options:
                if kind == "words" and each.meaning == meaning:
                    each.text = self.words(language)
                if kind == "key":
                    each.right = each.meaning in rights
        return [(each.meaning, each.right) for each in original] == [(each.meaning, each.right) for each in translation]


def shown(page, address, language):
    page.goto(address + PATHS[language])
    return page.evaluate(SHOWN)


def test_after_any_edits_no_reader_is_shown_a_pick_that_they_did_not_make(visit, tmp_path):
    pick, author = random.Random(1), Author(tmp_path, 48)
    made = {name: [] for name in author.names}
    survived = 0
    with hosting(tmp_path / "site") as address:
        page = visit(address)
        for _ in range(4):
            for language, questions in author.questions.items():
                picks = {}
                for name, state in zip(author.names, shown(page, address, language), strict=True):
                    if state["open"] and pick.random() < 0.4:
                        chosen = pick.sample(questions[name], sum(each.right for each in questions[name]))
                        picks[name] = [each.text for each in chosen]
                        made[name].append((language, set(picks[name]), {each.meaning for each in chosen}))
                page.evaluate(ANSWER, picks)
            in_step = [name for name in author.names if author.edit(name, pick)]
            author.publish([name for name in in_step if pick.random() < 0.7])
            for language, questions in author.questions.items():
                for name, state in zip(author.names, shown(page, address, language), strict=True):
                    if not state["ticked"]:
                        continue
                    survived += 1
                    meanings = {each.meaning for each in questions[name] if each.text in state["ticked"]}
                    assert any(
                        meanings == meant and (written_in != language or texts == set(state["ticked"]))
                        for written_in, texts, meant in made[name]
                    ), (name, language)
                    rights = {each.meaning for each in author.questions["pt"][name] if each.right}
                    assert state["praised"] == (meanings == rights), (name, language)
    assert survived > 50


def test_each_kind_of_edit(visit, tmp_path):
    author = Author(tmp_path, 5)
    original, translation = author.questions.values()
    with hosting(tmp_path / "site") as address:
        page = visit(address + PATHS["en"])
        picked = {"n0": 1, "n1": 0, "n2": 1, "n4": 1}
        page.evaluate(ANSWER, {name: [translation[name][place].text] for name, place in picked.items()})
        kept = {language: [questions["n0"][1].text] for language, questions in author.questions.items()}
        for questions in (original, translation):
            questions["n0"][1:3] = questions["n0"][2:0:-1]
        # Another option becomes the right one, and takes the same place. The translation doesn't follow.
        original["n1"][0].right, original["n1"][1].right = False, True
        original["n1"][:2] = original["n1"][1::-1]
        original["n2"][1].text, translation["n2"][1].text = "outra", "another"
        translation["n4"][1].text = "retranslated"
        author.publish(["n0", "n2", "n4"])
        before = storage(page)

        states = shown(page, address, "pt")
        assert [each["ticked"] for each in states] == [kept["pt"], [], [], [], [original["n4"][1].text]]
        expect(page.locator("#q-n1").get_by_role("status", include_hidden=True)).to_be_empty()
        expect(page.locator("#q-n2").get_by_role("status")).to_contain_text("Você errou esta em")
        assert storage(page) == before
        answer(page, "n1")

        assert [each["ticked"] for each in shown(page, address, "en")] == [kept["en"], [], [], [], []]
        expect(page.locator("#q-n1[data-stale]")).to_be_visible()
        expect(page.locator("#q-n1").locator("input, button, details:visible")).to_have_count(0)
        page.locator("#lesson-score").scroll_into_view_if_needed()
        assert counts(page.locator(".score")) == (0, 3, 1)
        expect(page.locator("#lesson-score")).to_contain_text("until their translation is updated: 1")
        assert violations(page, ".page") == []
        assert shown(page, address, "pt")[1]["praised"]
