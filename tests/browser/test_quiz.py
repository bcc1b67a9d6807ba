import json
import re

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import LESSON, answer
from sites import LESSON as FIRST_LESSON
from sites import ROOT

STORED = ROOT / "tests/formats/v1/progress.json"


def scores(page):
    return page.locator(".scores b")


def storage(page):
    return page.evaluate("({ ...localStorage })")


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
    page.goto(f"{home}en/practice/")
    expect(scores(page)).to_have_text(["1/4", "0/3", "0/3", "0/3"])
    page.check("#only-missed")
    expect(page.locator(".question")).to_have_count(1)
    expect(answer(page, "silent-limit").get_by_role("link")).to_have_attribute("href", f"{home}en/{LESSON}#limits")
    expect(scores(page)).to_have_text(["1/4", "0/3", "0/3", "1/3"])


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


def test_export_reset_and_import(visit, home):
    page = visit(f"{home}en/practice/")
    answer(page, "advisory-budget")
    with page.expect_download() as download:
        page.click("#export")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#reset")
    expect(scores(page).last).to_have_text("1/3")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#reset")
    expect(scores(page).last).to_have_text("0/3")
    page.set_input_files("#import-file", download.value.path())
    expect(scores(page).last).to_have_text("1/3")


def test_version_1_progress_opens_and_an_older_answer_never_replaces_a_newer(visit, home):
    page = visit(f"{home}en/practice/")
    answer(page, "silent-limit")
    entry = json.dumps({"key": "0001", "picked": "0001", "at": 1})
    page.evaluate(
        "([name, value]) => localStorage.setItem(name, value)",
        ["lessonkit:progress:1:/a/sub-path/:do-not-rebuild", entry],
    )
    page.set_input_files("#import-file", STORED)
    expect(scores(page)).to_have_text(["1/4", "0/3", "1/3", "1/3"])


@pytest.mark.parametrize(
    "content",
    [
        "",
        "null",
        "[]",
        '{"answers": {}}',
        STORED.read_text().replace('"version": 1', '"version": 2'),
        STORED.read_text().replace('"1000"', "7"),
    ],
)
def test_a_wrong_file_changes_nothing(visit, home, content):
    page = visit(f"{home}en/practice/")
    answer(page, "advisory-budget")
    before = storage(page)
    page.set_input_files("#import-file", {"name": "a.json", "mimeType": "application/json", "buffer": content.encode()})
    expect(page.locator("#practice-status")).to_contain_text("Nothing was changed")
    assert storage(page) == before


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
    page = visit(f"{home}en/practice/", before=lambda page: page.add_init_script(sabotage))
    page.get_by_title("Switch to light").click()
    expect(answer(page, "silent-limit").get_by_role("status")).to_have_text(re.compile("You got it.*could not save"))
    expect(scores(page).last).to_have_text("1/3")
