import json
import re
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import PREFIXES, answer, listen, scrolls_sideways, unfold, violations
from sites import Site

# 20:00 in São Paulo, an hour before the date changes in UTC.
EVENING = datetime(2026, 3, 10, 23, tzinfo=UTC)
FIRST, SECOND = "modulo-1/a/index.md", "modulo-1/b/index.md"
WORDS = {
    "en": {
        "nothing": "Nothing to review today.",
        "tomorrow": "Next review: tomorrow. Questions: 1.",
        "due": "Questions to review today: 1.",
        "finished": "You have answered this whole list.",
        "loading": "Loading the questions…",
        "slow": "taking a while",
        "failed": "could not load",
        "retry": "Load again",
        "erased": "were erased",
    },
    "pt": {
        "nothing": "Nada para revisar hoje.",
        "tomorrow": "Próxima revisão: amanhã. Questões: 1.",
        "due": "Questões para revisar hoje: 1.",
        "finished": "Você respondeu a lista toda.",
        "loading": "Carregando as questões…",
        "slow": "estão demorando",
        "failed": "não carregaram",
        "retry": "Carregar de novo",
        "erased": "apagad",
    },
}
in_two_languages = pytest.mark.parametrize("language", WORDS)


def lesson(name, number, objectives):
    questions = "".join(
        f"<!-- question: id={name}{index}{f' objective={objective}' if objective else ''} section=part -->\n"
        f"{name} {index}?\n\n- [x] yes\n    > So.\n- [ ] no\n    > Not so.\n\n"
        for index, objective in enumerate(objectives, 1)
    )
    return (
        f"---\ndescription: About {name}.\ndomain: Module\nlesson: {number}\nlessons: 2\n---\n\n# Lesson {name}\n\n"
        f"## Goals {{#objectives}}\n\n1. First of {name}\n2. Second of {name}\n\n## Part {{#part}}\n\nText.\n\n"
        f"{questions}"
    )


@pytest.fixture(scope="module")
def school(browser, tmp_path_factory):
    """Lesson a has 4 questions, and lesson b has 9. In Spanish, b9 is behind its original."""
    site = Site.course(tmp_path_factory.mktemp("school") / "site")
    for file in (site.root / "docs/modulo-1/primeira-licao").glob("*.*"):
        file.unlink()
    for language in PREFIXES:
        site.write(f"docs/index.{language}.md", "# Home\n")
        site.write(f"docs/modulo-1/a/index.{language}.md", lesson("a", 1, [1, 1, 2, 0]))
        site.write(f"docs/modulo-1/b/index.{language}.md", lesson("b", 2, [1] * 9))
    site.lessonkit("translations", "accept", "docs")
    for language in WORDS:
        site.edit(f"docs/modulo-1/b/index.{language}.md", "b 9?", "Not b 9?")
    site.lessonkit("translations", "accept", "docs/modulo-1/b/index.en.md")
    site.build()
    with hosting(site.root / "site", "/sub/") as address:
        yield address


@pytest.fixture
def practise(visit, school):
    def practise(language="en", query="", before=lambda page: None, **options):
        def prepare(page):
            page.clock.install(time=EVENING)
            before(page)

        address = f"{school}{PREFIXES[language]}practice/{query}"
        return visit(address, before=prepare, timezone_id="America/Sao_Paulo", **options)

    return practise


def expect_questions(page, ids):
    expect(page.locator("#review .question")).to_have_count(len(ids.split()))
    for index, name in enumerate(ids.split()):
        expect(page.locator("#review .question").nth(index)).to_have_id(f"q-{name}")


def expect_counts(page, due, new, missed):
    expect(page.locator("#filters b")).to_have_text([str(due), str(new), str(missed), re.compile(r"\d")])


def come_back(page, **later):
    page.clock.set_system_time(EVENING + timedelta(**later))
    page.reload()


def filters_of(page):
    return dict(parse_qsl(urlsplit(page.url).query))


@in_two_languages
def test_a_question_comes_back_on_the_readers_own_day(practise, language):
    words, page = WORDS[language], practise(language)
    expect_counts(page, due=0, new=13, missed=0)
    answer(page, "a1")
    answer(page, "a2", right=False)
    expect_counts(page, due=0, new=11, missed=1)
    come_back(page, hours=3)
    expect(page.locator("#today span")).to_have_text(f"{words['nothing']} {words['tomorrow']}")
    come_back(page, hours=5)
    expect(page.locator("#today span")).to_have_text(words["due"])
    expect_questions(page, "a2")
    answer(page, "a2")
    expect(page.locator("#list-status")).to_contain_text(f"{words['finished']} {words['nothing']}")
    expect_questions(page, "a2")
    come_back(page, days=30)
    expect_questions(page, "a1 a2")


def test_the_longest_overdue_comes_first_and_a_tab_left_open_learns_of_a_new_day(practise):
    page = practise()
    answer(page, "a1")
    answer(page, "b1", right=False)
    page.check("[value=due]")
    expect_questions(page, "")
    page.clock.set_system_time(EVENING + timedelta(days=9))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_questions(page, "b1 a1")


def test_the_top_of_the_page_leads_to_what_is_next(practise):
    page = practise(query=f"?lesson={SECOND}&only=missed")
    page.locator("#today").get_by_role("link", name="Answer new questions").click()
    answer(page, "a1")
    page.select_option("#filter-lesson", SECOND)
    come_back(page, days=9)
    page.get_by_role("link", name="Go to the review").click()
    expect(page.locator("#q-a1")).to_be_in_viewport()
    answer(page, "a1")
    page.click("#go-new")
    expect(page.locator("#review .question").first).to_have_id("q-a2")


def test_the_schedule_is_the_librarys_and_a_retry_earns_nothing(practise):
    found = practise().evaluate(
        """async () => {
          const { dayOf, dueDay } = await import("/sub/assets/study/schedule.js");
          const { createEmptyCard, fsrs, Rating } = await import("/sub/assets/vendor/fsrs.js");
          const scheduler = fsrs({ enable_short_term: false });
          let [at, card] = [Date.UTC(2026, 0, 1, 15), createEmptyCard()];
          const attempts = [];
          return [true, true, true, false, true, true].map((right) => {
            attempts.push({ at, right }, { at: at + 1000, right: true });
            card = scheduler.next(card, at, right ? Rating.Good : Rating.Again).card;
            const days = dueDay(attempts) - dayOf(at);
            at += days * 86_400_000;
            return [days, Math.round(card.stability)];
          });
        }"""
    )
    days = [each[0] for each in found]
    assert days == [max(1, stability) for _, stability in found]
    assert days[0] < days[1] < days[2] > days[3] < days[4] < days[5]


@in_two_languages
def test_filters_survive_a_reload_back_and_a_change_of_language(practise, school, language):
    page = practise(language)
    for name in ("a1", "a3", "b1"):
        answer(page, name, right=False)
    page.check("[value=missed]")
    expect_questions(page, "a1 a3 b1")
    page.select_option("#filter-lesson", label="Lesson a")
    expect_questions(page, "a1 a3")
    page.select_option("#filter-objective", label="Second of a")
    expect_questions(page, "a3")
    assert filters_of(page) == {"lesson": FIRST, "objective": "2", "only": "missed"}
    page.reload()
    expect_questions(page, "a3")
    answer(page, "a3", right=False).get_by_role("link").click()
    expect(page).to_have_url(f"{school}{PREFIXES[language]}modulo-1/a/#part")
    page.go_back()
    expect_questions(page, "a3")
    page.go_back()
    expect_questions(page, "a1 a3")
    expect(page.locator("#filter-objective")).to_have_value("")
    page.locator(".md-select__link[hreflang=es]").dispatch_event("click")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect_questions(page, "a1 a3")


def test_a_link_leads_to_its_questions_and_a_wrong_one_says_so(practise):
    page = practise(query=f"?lesson={FIRST}&objective=0&only=all", width=375)
    expect_questions(page, "a4")
    expect(page.locator("#q-a4")).to_be_in_viewport()
    expect(page.locator("#unknown-filter")).to_be_hidden()
    page.select_option("#filter-lesson", SECOND)
    expect(page.locator("#review .question")).to_have_count(9)
    page = practise(query=f"?lesson={FIRST}&objective=7&only=toString")
    expect_questions(page, "a1 a2 a3 a4")
    expect(page.locator("#unknown-filter")).to_be_visible()


@in_two_languages
def test_scores_by_lesson_and_objective_lead_to_their_questions(practise, language):
    page = practise(language)
    answer(page, "a1")
    answer(page, "a3", right=False)
    answer(page, "b2")
    scores = page.locator("#scores .score b")
    expect(scores).to_have_text(["2/13", "1/4", "1/9"])
    page.locator("#by-lesson details summary").first.click()
    expect(scores).to_have_text(["2/13", "1/4", "1/2", "0/1", "0/1", "1/9"])
    page.get_by_role("link", name="First of a").press("Enter")
    expect_questions(page, "a1 a2")
    expect(page.locator("#review h2")).to_be_focused()
    answer(page, "a2")
    expect(scores).to_have_text(["3/13", "2/4", "2/2", "0/1", "0/1", "1/9"])


def test_a_long_course_keeps_its_lessons_folded(practise):
    def lengthen(route):
        first = route.fetch().json()["lessons"][0]
        route.fulfill(json={"lessons": [first | {"key": str(number)} for number in range(200)]})

    page = practise(before=lambda page: page.route("**/assets/course/*", lengthen))
    expect(page.locator("#scores .score b")).to_have_text(["0/800"])
    page.click("#by-lesson > summary")
    expect(page.locator("#by-lesson details")).to_have_count(200)


def test_more_questions_take_the_focus_and_each_lesson_is_fetched_once(practise):
    fetched = []
    page = practise(before=lambda page: page.on("request", lambda request: fetched.append(request.url)))
    expect(page.locator("#list-status")).to_have_text("Showing 10 of 13.")
    page.press("#more", "Enter")
    expect(page.locator("#q-b7")).to_be_focused()
    expect(page.locator("#more")).to_be_hidden()
    expect(page.locator("#review h3")).to_have_text(["Lesson a", "Lesson b"])
    assert len([address for address in fetched if "/modulo-1/" in address]) == 2


def test_a_stale_question_is_shown_but_never_due_missed_or_counted(practise, school):
    page = practise(query=f"?lesson={SECOND}")
    answer(page, "b9", right=False)
    come_back(page, days=2)
    expect_counts(page, due=1, new=8, missed=1)
    page.goto(f"{school}es/practice/?lesson={SECOND}&only=all")
    expect_counts(page, due=0, new=8, missed=0)
    expect(page.locator("#total .score b")).to_have_text("0/12")
    expect(page.locator("#q-b9")).to_contain_text("original")
    expect(page.locator("#q-b9 input")).to_have_count(0)


@pytest.mark.parametrize(
    ("language", "address"), [("en", "**/modulo-1/b/"), ("pt", "**/assets/course/*"), ("en", "**/vendor/fsrs.js")]
)
def test_a_failed_load_is_retried(practise, language, address):
    page = practise(language, before=lambda page: page.route(address, lambda route: route.fulfill(status=503)))
    expect(page.locator(".study").get_by_role("status").filter(has_text=WORDS[language]["failed"])).to_be_visible()
    page.unroute(address)
    page.locator(".study").get_by_role("button", name=WORDS[language]["retry"]).click()
    expect(page.locator("#review .question")).to_have_count(10)
    expect(page.locator(".study .loading [role=status]")).to_have_text(["", ""])
    expect(page.locator(".study .loading button:visible")).to_have_count(0)


@pytest.mark.parametrize(("language", "ending"), [("en", "arrives"), ("pt", "retried"), ("en", "times out")])
def test_a_load_that_hangs(practise, language, ending):
    words, held = WORDS[language], []
    page = practise(language, before=lambda page: page.route("**/modulo-1/b/", lambda route: held.append(route)))
    status, retry = page.locator("#questions-status [role=status]"), page.locator("#questions-status button")
    expect(status).to_have_text(words["loading"])
    page.clock.fast_forward(9000)
    expect(status).to_contain_text(words["slow"])
    if ending == "times out":
        page.clock.fast_forward(12_000)
        expect(status).to_contain_text(words["failed"])
    if ending == "arrives":
        held[0].continue_()
    else:
        page.route("**/modulo-1/b/", lambda route: route.continue_())
        retry.press("Enter")
        expect(page.locator("#q-a1")).to_be_focused()
    expect(page.locator("#review .question")).to_have_count(10)
    expect(status).to_be_empty()
    expect(retry).to_be_hidden()


def test_a_late_lesson_does_not_join_another_list(practise):
    held = []
    page = practise(before=lambda page: page.route("**/modulo-1/b/", lambda route: held.append(route)))
    page.select_option("#filter-lesson", FIRST)
    expect_questions(page, "a1 a2 a3 a4")
    with page.expect_request_finished(lambda request: request.url.endswith("/b/")):
        held[0].continue_()
    answer(page, "a1")
    expect_counts(page, due=0, new=3, missed=0)
    expect_questions(page, "a1 a2 a3 a4")


@in_two_languages
def test_export_reset_and_import_carry_the_schedule(practise, language):
    page = practise(language)
    answer(page, "b1", right=False)
    come_back(page, days=1)
    with page.expect_download() as download:
        page.click("#export")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#reset")
    expect_counts(page, due=1, new=12, missed=1)
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#reset")
    expect_counts(page, due=0, new=13, missed=0)
    expect(page.locator("#review .question")).to_have_count(10)
    expect(page.locator("#data-status")).to_contain_text(WORDS[language]["erased"])
    expect(page.locator("#data-status")).to_be_in_viewport()
    page.set_input_files("#import-file", download.value.path())
    expect(page.locator("#data-status")).to_contain_text("1")
    expect_questions(page, "b1")


def test_version_1_answers_are_scheduled(practise):
    def answered(picked, days_ago):
        return {"key": "10", "picked": picked, "at": (EVENING - timedelta(days=days_ago)).timestamp() * 1000}

    answers = {"a1": answered("10", 1), "a2": answered("01", 1), "a3": answered("10", 60)}
    content = json.dumps({"format": "lessonkit-progress", "version": 1, "answers": answers}).encode()
    page = practise()
    expect(page.locator("#import")).to_be_visible()
    page.set_input_files("#import-file", {"name": "a.json", "mimeType": "application/json", "buffer": content})
    expect_questions(page, "a3 a2")


def test_the_review_makes_way_for_an_exam(practise):
    page = practise()
    expect(page.locator("#review .question")).to_have_count(10)
    toggle = "document.body.toggleAttribute('data-exam'); dispatchEvent(new Event('exam-changed'))"
    page.evaluate(toggle)
    expect(page.locator(".study:visible, #review .question")).to_have_count(0)
    page.evaluate(toggle)
    expect(page.locator("#review .question:visible")).to_have_count(10)


def test_all_that_the_page_asks_for_is_there(practise, school):
    trouble = []
    page = practise(before=lambda page: listen(page, trouble, school))
    expect(page.locator("#review .question")).to_have_count(10)
    assert trouble == []


def test_with_no_script_it_links_to_each_lessons_questions(visit, school):
    page = visit(f"{school}en/practice/", java_script_enabled=False)
    expect(page.locator(".study:visible")).to_have_count(0)
    page.locator("noscript a").last.click()
    expect(page).to_have_url(f"{school}en/modulo-1/b/#q-b1")


@pytest.mark.parametrize(("language", "width", "scheme"), [("pt", 375, "dark"), ("en", 1366, "light")])
def test_no_violation(practise, language, width, scheme):
    page = practise(language, f"?lesson={FIRST}", width=width, color_scheme=scheme)
    answer(page, "a1")
    answer(page, "a2", right=False)
    unfold(page)
    expect(page.locator("#by-lesson li")).to_have_count(4)
    page.evaluate("scrollTo(0, 0)")
    assert violations(page) == []
    assert not scrolls_sideways(page)
