"""The scores at a lesson's end and on the home page."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import LESSON, PREFIXES, answer, counts, scrolls_sideways, violations
from sites import Site, wait_until

SOLVE = """async ([root, id]) => (await import(`${root}assets/exercises/solved.js`)).markSolved(id)"""
TOPS = "[...document.querySelectorAll('.standing > *, .course li, footer')].map(each => each.offsetTop)"
VIEWS = [("pt", 375, "light"), ("es", 375, "dark"), ("en", 1366, "light")]


@pytest.mark.parametrize(("language", "width", "scheme"), VIEWS)
def test_a_lesson_ends_with_its_score_and_the_home_page_has_it_too(visit, home, language, width, scheme):
    site = home + PREFIXES[language]
    page = visit(site + LESSON, width, color_scheme=scheme, reduced_motion="reduce")
    section = page.locator("#lesson-score")
    section.scroll_into_view_if_needed()
    assert counts(section.locator(".score").first) == (0, 0, 13)
    expect(section.get_by_role("link")).to_have_count(0)
    answer(page, "runner-replaces")
    answer(page, "silent-limit", right=False)
    page.evaluate(SOLVE, [home, "wrong-id"])
    expect(section.locator(".exercises-solved")).to_have_text("1/3")
    scores = [counts(each) for each in section.locator(".score").all()]
    assert scores == [(1, 1, 11), (1, 0, 3), (0, 0, 3), (0, 0, 3), (0, 1, 2)]
    link = urlsplit(section.get_by_role("link").evaluate("link => link.href"))
    assert link._replace(query="").geturl() == f"{site}practice/"
    assert parse_qs(link.query) == {"lesson": [f"{LESSON}index.md"], "only": ["missed"]}
    page.evaluate("scrollTo(0, 0)")
    assert violations(page, "#lesson-score, .answered") == []
    section.get_by_role("link").click()
    expect(page.locator(".question")).to_have_id("q-silent-limit")

    page.goto(site)
    row, total = page.locator(f'[data-lesson="{LESSON}index.md"]'), page.locator("#course-score")
    assert counts(row.locator(".score")) == (1, 1, 11)
    by_lesson = [counts(each) for each in page.locator(".course .score").all()]
    assert (len(by_lesson), counts(total.locator(".score"))) == (7, tuple(map(sum, zip(*by_lesson, strict=True))))
    expect(row.locator(".exercises-solved")).to_have_text("1/3")
    expect(total.locator(".exercises-solved")).to_have_text("1/15")
    expect(page.locator(".continue a")).to_have_attribute("href", site + LESSON)
    assert (violations(page), scrolls_sideways(page)) == ([], False)


@pytest.mark.parametrize(("path", "late"), [("es/", "**/course/*.json"), (f"es/{LESSON}", "**/lesson-score.js")])
def test_nothing_moves_when_the_scores_arrive(visit, home, path, late):
    held = []
    page = visit(home + path, 375, before=lambda page: page.route(late, lambda route: held.append(route)))
    page.locator(".standing").scroll_into_view_if_needed()
    wait_until(lambda: page.evaluate("true") and held)
    before = page.evaluate(TOPS)
    held[0].continue_()
    expect(page.locator(".score b").first).to_contain_text("0/")
    assert page.evaluate(TOPS) == before


def test_a_lessons_score_loads_when_it_nears_and_again_after_a_failure(visit, home):
    page = visit(
        f"{home}en/{LESSON}", before=lambda page: page.route("**/lesson-score.js", lambda route: route.abort())
    )
    section = page.locator("#lesson-score")
    expect(page.locator(".choice").first).to_be_visible()
    expect(section.get_by_text("could not load")).to_be_hidden()
    section.scroll_into_view_if_needed()
    expect(section.get_by_text("could not load")).to_be_visible()
    page.evaluate("scrollTo(0, 0) ?? new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))")
    section.scroll_into_view_if_needed()
    assert counts(section.locator(".score").first) == (0, 0, 13)
    expect(section.get_by_text("could not load")).to_be_hidden()


def test_the_home_page_offers_another_try(visit, home):
    page = visit(f"{home}en/", before=lambda page: page.route("**/course/*.json", lambda route: route.abort(), times=1))
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".continue")).to_contain_text("Start with")
    expect(page.get_by_text("could not load")).to_be_hidden()


def test_where_to_continue(visit, tmp_path):
    site = Site.plain(tmp_path)
    site.write("mkdocs.yml", "site_name: Three\ntheme: {name: material}\nplugins: [lessonkit]\n")
    for number, name in enumerate("abc", 1):
        question = f"<!-- question: id={name} -->\nWell?\n\n- [x] Yes\n    > So.\n- [ ] No\n    > So.\n"
        site.write(f"docs/unit/{name}.md", f"---\nlesson: {number}\n---\n\n# Part {name}\n\n{question}")
    site.build()
    with hosting(tmp_path / "site") as address:
        page = visit(address)
        lesson = page.context.new_page()
        expect(page.locator(".continue")).to_have_text("Start with Part a")
        for name, right, advice in [
            ("b", False, "Continue with Part c"),
            ("c", True, "Continue with Part a"),
            ("a", True, "Go back to what you missed in Part b"),
        ]:
            lesson.goto(f"{address}unit/{name}/")
            answer(lesson, name, right)
            expect(page.locator(".continue")).to_have_text(advice)
        assert [counts(each) for each in page.locator(".score").all()] == [(2, 1, 0), (1, 0, 0), (0, 1, 0), (1, 0, 0)]
        page.click(".continue a")
        page.get_by_role("button", name="Try again").click()
        # This site has no practice page, and its lessons no objectives.
        expect(page.locator("#lesson-score").locator("a, .score")).to_have_count(1)
        answer(page, "b")
        page.goto(address)
        expect(page.locator(".continue")).to_contain_text("You have finished")
