import json

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import LESSON, LESSONS, PREFIXES, answer, listen, scrolls_sideways, unfold, violations
from sites import ROOT, Site, block

SMALLEST_TEXT = """diagram => Math.min(...[...diagram.querySelectorAll("text")].filter((text) => text.checkVisibility())
  .map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


def addresses(built):
    return sorted(file.relative_to(built).as_posix().removesuffix("index.html") for file in built.rglob("index.html"))


def test_every_page_loads_cleanly_and_fits_320_px(visit, home, built):
    trouble = []
    page = visit(home, 320, lambda page: listen(page, trouble, home))
    for address in addresses(built):
        page.goto(home + address, wait_until="networkidle")
        unfold(page)
        assert not scrolls_sideways(page), address
        # Parity gives a lesson's translations its structure, and axe takes seconds on each.
        if address.partition("/")[2] not in LESSONS:
            assert violations(page) == [], address
    assert trouble == []


def test_the_site_also_works_at_a_domains_root(visit, tmp_path):
    trouble = []
    with hosting(tmp_path) as address:
        Site(ROOT).build("-d", tmp_path)
        page = visit(address, before=lambda page: listen(page, trouble, address))
        page.locator(".course a", has_text="Quatro formas").click()
        page.wait_for_url(address + LESSON)
        page.click("#search-button")
        page.fill("#search input", "harness")
        expect(page.locator("#search li").first).to_be_visible()
        assert trouble == []
        page.goto(f"{address}es/a/b/")
        expect(page.get_by_role("link")).to_have_attribute("href", "/es/")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [375, 1366])
def test_the_lesson_is_accessible_in_use(visit, home, width, scheme):
    page = visit(home + LESSON, width, color_scheme=scheme, reduced_motion="reduce")
    unfold(page)
    for button in page.locator(".steps button:visible", has_text="Tudo").all():
        button.click()
    answer(page, "runner-replaces", right=False)
    answer(page, "what-is-beta")
    page.evaluate("scrollTo(0, 0)")
    assert violations(page) == []
    page.click("#search-button")
    page.fill("#search input", "harness")
    expect(page.locator("#search li").first).to_be_visible()
    assert violations(page) == []


@pytest.mark.parametrize("prefix", PREFIXES.values())
@pytest.mark.parametrize("lesson", LESSONS)
def test_the_first_load_is_under_100_kb(visit, home, prefix, lesson):
    page = visit(home + prefix + lesson, 375)
    page.wait_for_load_state("networkidle")
    entries = "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
    sizes = dict(page.evaluate(f"{entries}.map((entry) => [entry.name, entry.encodedBodySize])"))
    assert 20_000 < sum(sizes.values()) < 100_000
    assert [name for name in sizes if any(word in name for word in ("mermaid", "pagefind", "runtime", "search"))] == []


@pytest.mark.parametrize("prefix", PREFIXES.values())
@pytest.mark.parametrize("width", [375, 1366])
def test_diagrams_are_legible_and_whole_with_no_script(visit, home, width, prefix):
    page = visit(home + prefix + LESSON, width, java_script_enabled=False)
    spectrum, choice = page.locator(".diagram").all()
    for diagram in (spectrum, choice):
        assert diagram.evaluate(SMALLEST_TEXT) >= 12
        assert diagram.evaluate("each => each.scrollWidth <= each.clientWidth")
        expect(diagram.get_by_role("img")).to_have_count(1)
    box = spectrum.get_by_role("img").bounding_box()
    assert (box["width"] > box["height"]) == (width == 1366)


def test_diagrams_follow_the_colour_scheme_and_the_choice_is_kept(visit, home):
    def fill():
        return page.locator(".diagram .node tspan").first.evaluate("text => getComputedStyle(text).fill")

    page = visit(home + LESSON, color_scheme="light")
    assert fill() == "rgb(29, 38, 41)"
    for name in ("Mudar para o tema claro", "Mudar para o tema escuro"):
        page.get_by_title(name).click()
    page.goto(f"{home}es/{LESSON}")
    assert fill() == "rgb(230, 233, 230)"


def test_mermaid2_draws_a_live_diagram_and_a_plain_one_works_in_a_tab(visit, course):
    tab = '=== "A"\n\n    a\n\n=== "B"\n\n    ```mermaid\n    flowchart TB\n    C --> D\n    ```\n'
    course.write("docs/a/live.pt.md", block('%% live\nflowchart TB\nA["1 < 2"] --> B', language="mermaid") + tab)
    course.edit("mkdocs.yml", "minNodeWidth: 0", "minNodeWidth: 222")
    course.build()
    assert "aria-roledescription" in course.read("site/en/a/live/index.html").partition("tabbed-set")[2]
    assert "aria-roledescription" not in course.read("site/en/a/live/index.html").partition("tabbed-set")[0]
    trouble = []
    with hosting(course.root / "site", "/sub/") as address:
        page = visit(f"{address}en/a/live/", before=lambda page: listen(page, trouble, address))
        expect(page.locator(".live svg")).to_contain_text("1 < 2")
        assert float(page.locator(".live .node rect").first.get_attribute("width")) >= 222
        page.locator(".tabbed-labels label", has_text="B").click()
        assert page.locator(".tabbed-block .diagram").evaluate(SMALLEST_TEXT) >= 12
        page.goto(f"{address}modulo-1/primeira-licao/")
        assert page.evaluate("typeof mermaid") == "undefined"
    assert trouble == []


def test_tabs_are_linked_and_copy_gives_the_tested_code(visit, home):
    tested = Site(ROOT).run("lessonkit", "snippets", "--format=json").stdout
    [code] = [each["code"] for each in json.loads(tested) if each["id"].endswith("pt.md::agent-sdk")]
    page = visit(home + LESSON, permissions=["clipboard-read", "clipboard-write"])
    page.locator(".tabbed-labels label", has_text="Agent SDK").first.click()
    expect(page.get_by_text("um agente no seu CI que lê")).to_be_visible()
    expect(page.locator(".snippet-note:visible")).to_contain_text("python3 run.py agent-sdk")
    page.locator(".md-code__button:visible").first.click()
    expect(page.locator(".md-dialog")).to_contain_text("Copiado")
    assert page.evaluate("navigator.clipboard.readText()") == code.rstrip()


def test_stepping_through_a_recorded_run(visit, home):
    steps = visit(f"{home}en/{LESSON}").locator(".steps:visible").first
    expect(steps.locator("li:visible")).to_have_count(1)
    for _ in range(2):
        steps.get_by_role("button", name="Next step").click()
    expect(steps.locator("li:visible").last).to_contain_text("Your code runs the tool on your infrastructure")
    steps.get_by_role("button", name="Back").click()
    expect(steps.locator("li:visible").last).to_contain_text("stop_reason: tool_use")


def test_with_no_script_everything_can_still_be_read(visit, home):
    page = visit(home + LESSON, 375, java_script_enabled=False)
    expect(page.locator(".steps").first.locator("li:visible")).to_have_count(5)
    page.locator(".tabbed-labels label", has_text="Managed Agents").first.click()
    expect(page.get_by_text("POST /v1/sessions")).to_be_visible()
    page.locator(".question summary").first.click()
    expect(page.locator(".question .is-right").first).to_be_visible()
    expect(page.locator("#search-button")).to_be_hidden()
    page.click(".md-select button")
    page.click("a[hreflang=es]")
    expect(page).to_have_url(f"{home}es/{LESSON}")


@pytest.mark.parametrize(
    ("language", "title"), [("pt", "não encontrada"), ("en", "not found"), ("es", "no encontrada")]
)
def test_the_404_page_speaks_the_language_of_its_address(visit, home, language, title):
    page = visit(f"{home}{PREFIXES[language]}no/such/page/")
    expect(page.locator(f"html[lang={language}] h1")).to_contain_text(title)
    assert violations(page) == []
    page.get_by_role("link").click()
    expect(page).to_have_url(home + PREFIXES[language])


def test_the_printout_has_every_tab_and_its_answers_at_the_end(visit, home):
    page = visit(home + LESSON, 700, color_scheme="dark")
    answer(page, "runner-replaces")
    page.emulate_media(media="print")
    expect(page.locator(".page > :last-child .why:visible")).to_have_count(page.locator(".choice").count())
    expect(page.locator(".question .why:visible, button:visible")).to_have_count(0)
    expect(page.locator(".tabbed-block:visible")).to_have_count(8)
    assert page.locator(".snippet").evaluate_all("all => all.every((each) => each.checkVisibility())")
    expect(page.locator(".diagram svg:visible")).to_have_count(2)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
