import re

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import LESSON, PREFIXES, answer, storage
from sites import LESSON as FIRST_LESSON


def test_feedback_reasons_review_link_and_retry(visit, home):
    page = visit(f"{home}en/{LESSON}")
    expect(page.locator(".question .why:visible")).to_have_count(0)
    question = answer(page, "silent-limit", right=False)
    expect(question.get_by_role("status")).to_contain_text("Not this time")
    expect(question.locator(".why:visible")).to_have_count(4)
    expect(question.get_by_role("link")).to_have_attribute("href", "#limits")
    orders = set()
    for _ in range(8):
        question.get_by_role("button", name="Try again").click()
        orders.add(tuple(question.locator("label").all_inner_texts()))
        answer(page, "silent-limit")
    expect(question.get_by_role("status")).to_have_text("You got it.")
    assert len(orders) > 1


def test_several_answers_by_keyboard(visit, home):
    page = visit(f"{home}en/{LESSON}")
    question = page.locator("#q-what-is-beta")
    expect(question.get_by_role("group", name="Company policy")).to_have_accessible_description("Pick 2 options.")
    first, second = question.locator(".is-right").get_by_role("checkbox").all()
    first.press("Space")
    first.press("Enter")
    expect(question.get_by_role("status")).to_have_text("Pick 2 options.")
    second.press("Space")
    second.press("Enter")
    expect(question.get_by_role("status")).to_have_text("You got it.")
    expect(question.get_by_role("button")).to_be_focused()


def test_progress_survives_a_language_change_and_two_tabs(visit, home):
    page = visit(home + LESSON)
    other = page.context.new_page()
    other.goto(f"{home}es/{LESSON}")
    answer(page, "runner-replaces")
    answer(other, "silent-limit", right=False)
    for each in (page, other):
        expect(each.locator(".question.answered")).to_have_count(2)


def test_reordering_keeps_an_answer_and_a_new_key_drops_it(visit, course):
    source, name = f"{FIRST_LESSON}.pt.md", "modulo-1-primeira-licao-1"
    course.build()
    with hosting(course.root / "site") as address:
        page = visit(f"{address}modulo-1/primeira-licao/")
        answer(page, name)
        course.edit(
            source, "<!-- question", "<!-- question: id=new -->\nA?\n\n- [x] a\n> a\n- [ ] b\n> b\n\n<!-- question"
        )
        course.build()
        page.reload()
        expect(page.locator(".answered")).to_have_id(f"q-{name}")
        course.edit(source, "- [ ] Um", "- [x] Um")
        course.build()
        page.reload()
        expect(page.locator(".choice")).to_have_count(4)
        expect(page.locator(".answered")).to_have_count(0)


def test_a_damaged_value_costs_only_its_own_question(visit, home):
    page = visit(home + LESSON)
    for name in ("runner-replaces", "silent-limit"):
        answer(page, name)
    [damaged] = [name for name in storage(page) if name.endswith("silent-limit")]
    page.evaluate("name => localStorage.setItem(name, '{')", damaged)
    page.reload()
    expect(page.locator(".answered")).to_have_id("q-runner-replaces")


@pytest.mark.parametrize(
    "sabotage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('blocked'); } })",
        "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); }",
    ],
)
def test_blocked_or_full_storage(visit, home, sabotage):
    page = visit(f"{home}en/{LESSON}", before=lambda page: page.add_init_script(sabotage))
    page.get_by_title("Switch to light").click()
    expect(answer(page, "silent-limit").get_by_role("status")).to_have_text(re.compile("You got it.*could not save"))
    page.locator("#lesson-score").scroll_into_view_if_needed()
    expect(page.locator("#lesson-score .score b").last).to_have_text("1/3")


@pytest.mark.parametrize(("language", "yours"), [("pt", "Sua resposta"), ("es", "Tu respuesta")])
def test_on_a_phone_the_verdict_and_the_pick_stay_in_view(visit, home, language, yours):
    page = visit(home + PREFIXES[language] + LESSON, 375)
    page.set_viewport_size({"width": 375, "height": 560})
    names = page.locator(".question").evaluate_all("all => all.map(each => each.dataset.id)")
    assert len(names) > 10
    for name in names:
        question = answer(page, name, right=False)
        expect(question.get_by_role("status")).to_be_in_viewport(ratio=1)
        expect(question.locator(".is-wrong").get_by_text(yours).first).to_be_in_viewport(ratio=1)
        expect(question.locator("label", has_text=yours)).to_have_count(question.locator(":checked").count())
        expect(question.locator("label:not(:has(:checked))", has_text=yours)).to_have_count(0)
        page.keyboard.press("Enter")
        expect(question.locator(".question-stem")).to_be_in_viewport(ratio=0.99)
        assert question.locator(".question-stem").bounding_box()["y"] >= page.locator("header").bounding_box()["height"]
        expect(question.get_by_text(yours)).to_have_count(0)


def test_an_answer_in_another_tab_leaves_a_retry_alone(visit, home):
    page = visit(home + LESSON)
    other = page.context.new_page()
    other.goto(f"{home}en/{LESSON}")
    retried = answer(page, "silent-limit", right=False)
    retried.get_by_role("button").click()
    retried.locator(".is-right input").check()
    answer(other, "runner-replaces")
    expect(page.locator(".answered")).to_have_id("q-runner-replaces")
    expect(retried.locator(".is-right input")).to_be_checked()
