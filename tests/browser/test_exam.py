import json
import shutil
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import PREFIXES, scrolls_sideways, violations
from sites import ROOT, Site

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)
STORED = "lessonkit:exam:1:/sub/:sitting"
FROZEN = ROOT / "tests/formats/exam-v1/storage.json"
WORDS = {
    "en": {
        "start": "Start the exam",
        "position": "Question {} of {}",
        "mark": "Mark to come back to",
        "finish": "Finish",
        "loose ends": ["Unanswered: 1", "Marked to come back to: 1"],
        "see": "See the result",
        "result": "Result: {} of {}",
        "disclaimer": "does not predict your score in any official exam",
        "skipped": "You did not answer this one.",
        "close": "Close the result",
        "warning": "Minutes left: 1",
        "timed out": "Time ran out.",
        "loading": "Loading the exam…",
        "failed": "The exam could not load",
        "retry": "Load again",
    },
    "pt": {
        "start": "Começar o simulado",
        "position": "Questão {} de {}",
        "mark": "Marcar para rever",
        "finish": "Finalizar",
        "loose ends": ["Sem resposta: 1", "Marcadas para rever: 1"],
        "see": "Ver o resultado",
        "result": "Resultado: {} de {}",
        "disclaimer": "não prevê sua nota em nenhuma prova oficial",
        "skipped": "Você não respondeu a esta.",
        "close": "Fechar o resultado",
        "warning": "Minutos restantes: 1",
        "timed out": "O tempo acabou.",
        "loading": "Carregando o simulado…",
        "failed": "O simulado não carregou",
        "retry": "Carregar de novo",
    },
}
in_two_languages = pytest.mark.parametrize("language", WORDS)


def question(name, objective=1, rights=("yes",), wrongs=("no", "never")):
    options = [f"- [x] {text}\n    > Because so.\n" for text in rights]
    options += [f"- [ ] {text}\n    > Because not.\n" for text in wrongs]
    return f"<!-- question: id={name} objective={objective} section={name} -->\n{name}?\n\n{''.join(options)}\n"


def write_lesson(site, name, questions, languages=PREFIXES):
    sections = "".join(f"## On {key} {{#{key}}}\n\n{text}" for key, text in questions.items())
    for language in languages:
        site.write(
            f"docs/modulo-1/{name}/index.{language}.md",
            f"---\ndescription: About {name}.\ndomain: Module\nlesson: {'ab'.index(name) + 1}\n---\n\n"
            f"# Lesson {name}\n\n## Goals {{#objectives}}\n\n1. First of {name}\n2. Second of {name}\n\n{sections}",
        )


A = {"a1": question("a1"), "a2": question("a2"), "a3": question("a3", 2)}
B = {"b1": question("b1"), "b2": question("b2", 2), "b3": question("b3", 2, rights=("yes", "sure"))}


@pytest.fixture(scope="module")
def editions(browser, tmp_path_factory):
    """A course of six questions, built before and after its author's edits."""
    site = Site.course(tmp_path_factory.mktemp("exam") / "site")
    shutil.rmtree(site.root / "docs/modulo-1/primeira-licao")
    for language in PREFIXES:
        site.write(f"docs/index.{language}.md", "# Home\n")
    write_lesson(site, "a", A)
    write_lesson(site, "b", B)
    site.lessonkit("translations", "accept", "docs")
    site.build("-d", "before")
    reordered = question("a1", wrongs=("never", "no"))
    reworded = question("a2", wrongs=("not now", "never"))
    rekeyed = question("a3", 2, rights=("no",), wrongs=("yes", "never"))
    write_lesson(site, "a", {"a1": reordered, "a2": reworded, "a3": rekeyed})
    write_lesson(site, "b", {"b2": B["b2"], "b3": B["b3"]})
    site.lessonkit("translations", "accept", "docs")
    # In English, b2 is now behind its original, and the translator has reworded an option of b3.
    site.edit("docs/modulo-1/b/index.pt.md", "b2?", "Not b2?")
    site.edit("docs/modulo-1/b/index.en.md", "] sure", "] perhaps")
    site.build("-d", "after")
    return site.root


@pytest.fixture
def publish(editions, tmp_path):
    def publish(edition):
        (tmp_path / "site").unlink(missing_ok=True)
        (tmp_path / "site").symlink_to(editions / edition)
        return tmp_path / "site"

    return publish


@pytest.fixture
def school(publish):
    with hosting(publish("before"), "/sub/") as address:
        yield address


@pytest.fixture
def practise(visit, school):
    def practise(language="en", **options):
        return visit(f"{school}{PREFIXES[language]}practice/", **options)

    return practise


def click(page, name):
    page.locator("#exam").get_by_role("button", name=name, exact=True).last.click()


def start(page, language="en", minutes=0):
    page.select_option("#exam-length", "6")
    page.select_option("#exam-limit", str(minutes))
    click(page, WORDS[language]["start"])
    expect(page.locator("#exam .question")).to_be_visible()


def sitting(page):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", STORED))


def jump_to(page, name):
    index = [entry["id"] for entry in sitting(page)["entries"]].index(name)
    page.locator(".exam-overview button").nth(index).click()


def pick(page, name, *texts):
    jump_to(page, name)
    for text in texts:
        page.locator(f"#exam #q-{name}").get_by_label(text, exact=True).check()


def picks(page, name):
    expect(page.locator(f"#exam #q-{name}")).to_be_visible()
    return sorted(page.locator(f"#exam #q-{name} label:has(:checked) p").all_inner_texts())


def finish(page, language="en"):
    page.locator("#exam").get_by_role("button", name=WORDS[language]["finish"]).click()
    click(page, WORDS[language]["see"])


def attempts(page):
    stored = page.evaluate("({ ...localStorage })")
    return {key.rpartition(":")[2]: len(json.loads(value)) for key, value in stored.items() if ":progress:" in key}


def expect_heading(page, text):
    expect(page.locator("#exam h3").first).to_have_text(text)


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def pick_by_keyboard(page, text):
    wanted = page.locator("#exam").get_by_label(text, exact=True)
    tab_to(page, page.locator("#exam .question input").first)
    key = "ArrowDown" if wanted.get_attribute("type") == "radio" else "Tab"
    for _ in range(3):
        if not wanted.evaluate("element => element === document.activeElement"):
            page.keyboard.press(key)
    page.keyboard.press("Space")
    expect(wanted).to_be_checked()


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("pt", "dark")])
def test_a_whole_exam_on_a_phone_by_keyboard_alone(practise, school, language, scheme):
    page, words = practise(language, width=375, color_scheme=scheme), WORDS[language]
    exam = page.locator("#exam")

    def press(name):
        tab_to(page, exam.get_by_role("button", name=name, exact=True).last)
        page.keyboard.press("Enter")

    def look():
        assert violations(page) == []
        assert not scrolls_sideways(page)

    press(words["start"])
    expect(page.locator("#review")).to_be_hidden()
    answers = {"a1": "yes", "a2": "no", "a3": "yes", "b1": "yes", "b3": "no"}
    for number, entry in enumerate(sitting(page)["entries"], 1):
        heading = exam.get_by_role("heading", name=words["position"].format(number, 6))
        expect(heading).to_be_focused()
        expect(heading).to_be_in_viewport()
        if entry["id"] in answers:
            pick_by_keyboard(page, answers[entry["id"]])
        else:
            tab_to(page, exam.get_by_label(words["mark"]))
            page.keyboard.press("Space")
            look()
        tab_to(page, exam.locator("button.primary"))
        page.keyboard.press("Enter")
    loose_ends = exam.get_by_role("dialog").locator("p")
    expect(loose_ends).to_have_count(3)
    assert loose_ends.all_inner_texts()[::2] == words["loose ends"]
    look()
    page.keyboard.press("Escape")
    expect(exam.get_by_role("button", name=words["finish"])).to_be_focused()
    assert attempts(page) == {}
    page.keyboard.press("Enter")
    press(words["see"])

    expect(exam.get_by_role("heading", name=words["result"].format(3, 6))).to_be_focused()
    for _ in ("at once", "after a reload"):
        expect(exam).to_contain_text(words["disclaimer"])
        expect(exam.locator(".score b")).to_have_text(["3/6", "2/3", "1/2", "1/1", "1/3", "1/1", "0/2"])
        parts = exam.locator(".score-bar").first.locator("span")
        assert parts.evaluate_all("parts => parts.map((part) => part.style.flexGrow)") == ["3", "2", "1"]
        expect(exam.locator(".why:visible")).to_have_count(19)
        expect(exam.locator("#q-b2")).to_contain_text(words["skipped"])
        expect(exam.locator(".exam-reread ul a")).to_have_text(["On a2", "On b2", "On b3"])
        assert attempts(page) == dict.fromkeys(answers, 1)
        page.reload()
    link = exam.get_by_role("link", name="On a2")
    expect(link).to_have_attribute("href", f"{school}{PREFIXES[language]}modulo-1/a/#a2")
    expect(exam.locator(".question")).to_have_count(6)
    look()
    press(words["close"])
    expect(page.locator("#exam-title")).to_be_focused()
    expect(page.locator("#total b")).to_have_text("3/6")


def test_each_question_starts_at_the_top_of_a_phone(practise):
    page = practise(width=375)
    page.set_viewport_size({"width": 375, "height": 560})
    start(page)
    click(page, "Next")
    expect(page.locator("#exam .question")).to_be_visible()
    assert 48 <= page.get_by_role("heading", name="Question 2 of 6").bounding_box()["y"] <= 70


def test_nothing_tells_a_right_pick_from_a_wrong_one(practise):
    page = practise()
    start(page)
    looks = """choices => choices.map((choice) => [choice, ...choice.querySelectorAll("label, label *")]
        .flatMap((part) => [null, "::before", "::after"].map((pseudo) => getComputedStyle(part, pseudo)))
        .map((style) => [style.color, style.background, style.border, style.fontWeight, style.content]).join())
        .sort()"""
    seen = []
    for text in ("yes", "no"):
        pick(page, "a1", text)
        page.mouse.move(0, 0)
        tree = page.locator("#exam").aria_snapshot().replace(" [checked]", "")
        seen.append((tree, page.locator("#exam .choice").evaluate_all(looks)))
    assert seen[0] == seen[1]
    assert "Because" not in tree
    assert "orrect" not in tree


def test_the_draw_is_even_across_lessons_and_objectives(practise, school):
    def lesson(name, objectives):
        questions = [{"id": f"{name}{each}-{index}", "objective": each} for index, each in enumerate(objectives)]
        return {"questions": [*questions, {"id": "stale", "objective": 9, "stale": True}]}

    lessons = [lesson("a", [1] * 40 + [2] * 5), lesson("b", [1, 2, 3] * 4), lesson("c", [0])]
    draws = practise().evaluate(
        """async ([address, lessons]) => {
            const { draw } = await import(address);
            let seed = 1;
            const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
            return [...Array(50).fill(13), 100].map((length) => draw(lessons, length, random).map(({ id }) => id));
        }""",
        [f"{school}assets/exam/drawing.js", lessons],
    )
    assert len(set(draws.pop()) - {"stale"}) == 58
    for ids in draws:
        assert len(set(ids)) == 13
        assert Counter(name[:2] for name in ids) == {"a1": 3, "a2": 3, "b1": 2, "b2": 2, "b3": 2, "c0": 1}
    assert len({frozenset(ids) for ids in draws}) == 50


def test_it_survives_a_reload_another_language_and_another_tab(practise, school):
    page = practise()
    start(page)
    pick(page, "b3", "yes", "never")
    page.get_by_label("Mark to come back to").check()
    order = page.locator("#exam .choice label").all_inner_texts()
    other = page.context.new_page()
    other.goto(f"{school}practice/")
    page.reload()
    for each, language in ((page, "en"), (other, "pt")):
        assert picks(each, "b3") == ["never", "yes"]
        assert each.locator("#exam .choice label").all_inner_texts() == order
        expect(each.get_by_label(WORDS[language]["mark"])).to_be_checked()
    pick(other, "a1", "yes")
    expect(page.locator("#exam #q-a1").get_by_label("yes")).to_be_checked()
    pick(page, "a2", "yes")
    expect(other.locator(".exam-overview .is-answered")).to_have_count(3)
    finish(other, "pt")
    expect_heading(page, "Result: 2 of 6")
    assert attempts(page) == {"a1": 1, "a2": 1, "b3": 1}


@in_two_languages
def test_the_timer_follows_the_wall_clock_and_ends_the_exam(practise, language):
    page, words = practise(language, before=lambda page: page.clock.install(time=NOON)), WORDS[language]
    page.clock.set_fixed_time(NOON)
    start(page, language, minutes=6)
    pick(page, "a1", "yes")
    page.clock.set_fixed_time(NOON + timedelta(minutes=4))
    page.reload()
    expect(page.get_by_role("timer")).to_contain_text("2:00")
    expect(page.locator("#exam-news")).to_be_empty()
    page.clock.set_fixed_time(NOON + timedelta(minutes=5))
    expect(page.locator("#exam-news")).to_have_text(words["warning"])
    click(page, words["finish"])
    page.clock.set_fixed_time(NOON + timedelta(minutes=6))
    expect_heading(page, words["result"].format(1, 6))
    expect(page.locator("#exam-news")).to_have_text(words["timed out"])
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert attempts(page) == {"a1": 1}


def test_a_pick_after_the_deadline_does_not_count(practise):
    page = practise(before=lambda page: page.clock.install(time=NOON))
    start(page, minutes=6)
    pick(page, "a1", "no")
    # The page's timers are asleep while the time runs out.
    page.clock.pause_at(NOON + timedelta(minutes=3))
    page.clock.set_system_time(NOON + timedelta(hours=1))
    page.locator("#exam").get_by_label("yes").click()
    expect_heading(page, "Result: 0 of 6")
    assert picks(page, "a1") == ["no"]


def test_the_author_edits_rekeys_and_deletes_meanwhile(practise, publish):
    page = practise()
    start(page)
    for name in ("a1", "a2", "a3", "b1", "b2"):
        pick(page, name, "no")
    pick(page, "b3", "yes", "sure")
    publish("after")
    page.reload()
    jump_to(page, "a1")
    assert picks(page, "a1") == ["no"]
    for name in ("b1", "b2"):
        jump_to(page, name)
        expect(page.locator("#exam")).to_contain_text("does not count")
        expect(page.locator("#exam .question")).to_have_count(0)
    for name in ("b3", "a2", "a3"):
        jump_to(page, name)
        assert picks(page, name) == []
        expect(page.locator("#exam")).to_contain_text("changed after you answered")
    pick(page, "a3", "no")
    finish(page)
    expect_heading(page, "Result: 1 of 2")
    expect(page.locator("#exam")).to_contain_text("as the course has changed: 4")
    assert attempts(page) == {"a1": 1, "a3": 1}


def test_a_lesson_published_after_the_list_was_read_is_graded_as_shown(practise, publish, editions):
    old_list = editions / "before/assets/course/en.json"
    publish("after")
    page = practise(before=lambda page: page.route("**/course/en.json", lambda route: route.fulfill(path=old_list)))
    page.select_option("#exam-length", "6")
    click(page, "Start the exam")
    expect_heading(page, "Question 1 of 6")
    pick(page, "a3", "no")
    finish(page)
    expect_heading(page, "Result: 1 of 4")


def test_giving_up_asks_first_and_records_nothing(practise):
    page = practise()
    start(page)
    pick(page, "a1", "yes")
    click(page, "Give up")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert picks(page, "a1") == ["yes"]
    click(page, "Give up")
    click(page, "Give up")
    expect(page.locator("#review")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('lessonkit'))") == []


@in_two_languages
def test_questions_that_hang_or_fail_can_be_asked_for_again(practise, language):
    held, words = [], WORDS[language]

    def before(page):
        page.clock.install()
        page.route("**/modulo-1/*/", lambda route: held.append(route))

    page = practise(language, before=before)
    exam = page.locator("#exam")
    click(page, words["start"])
    expect(exam).to_contain_text(words["loading"])
    page.clock.fast_forward(21_000)
    expect(exam).to_contain_text(words["failed"])
    assert page.evaluate("key => localStorage.getItem(key)", STORED) is None
    page.unroute("**/modulo-1/*/")
    click(page, words["retry"])
    expect(exam.locator(".question")).to_be_visible()

    for screen, count in (("question", 1), ("result", 6)):
        if screen == "result":
            finish(page, language)
        page.route("**/modulo-1/*/", lambda route: route.abort())
        page.reload()
        expect(exam).to_contain_text(words["failed"])
        page.unroute("**/modulo-1/*/")
        click(page, words["retry"])
        expect(exam.locator(".question")).to_have_count(count)
        expect(exam).not_to_contain_text(words["failed"])


def test_full_storage_is_said_and_the_exam_goes_on(practise):
    refuse = "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); }"
    page = practise(before=lambda page: page.add_init_script(refuse))
    start(page)
    expect(page.locator("#exam")).to_contain_text("could not save the exam")
    page.locator("#exam").get_by_label("no", exact=True).check()
    finish(page)
    expect_heading(page, "Result: 0 of 6")
    expect(page.locator("#exam")).to_contain_text("could not save your progress")


def test_version_1_opens_and_a_damaged_exam_is_ignored(practise):
    page = practise(before=lambda page: page.clock.install(time=NOON + timedelta(minutes=1)))
    frozen = json.loads(FROZEN.read_text("utf-8"))[STORED]

    def reload_with(text):
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [STORED, text])
        page.reload()

    for damage in ({"entries": [None]}, {"position": 6}, {"deadline": "soon"}):
        reload_with(json.dumps(frozen | damage))
        expect(page.get_by_role("button", name="Start the exam")).to_be_visible()
    reload_with(json.dumps(frozen))
    assert picks(page, "b3") == ["sure", "yes"]
    expect(page.get_by_label("Mark to come back to")).to_be_checked()
    expect(page.get_by_role("timer")).to_be_visible()
    finish(page)
    expect_heading(page, "Result: 2 of 6")
    assert attempts(page) == {"a1": 1, "a2": 1, "b3": 1}
