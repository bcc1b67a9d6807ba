"""Finding one's way in a lesson, and staying there."""

import re

import pytest
from playwright.sync_api import expect

from reading import LESSON, PREFIXES

TOP = "element => Math.round(element.getBoundingClientRect().top)"


def tab(page, name):
    return page.locator(".tabbed-labels label", has_text=name).first


def test_the_phone_menu_leads_to_a_section_and_closing_it_presses_nothing(visit, home):
    page = visit(home + LESSON, 375, has_touch=True)
    option = page.locator(".question .choice").first
    option.scroll_into_view_if_needed()
    box = option.bounding_box()
    page.tap(".md-header [for=__drawer]")
    page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + box["height"] / 2)
    expect(page.locator("#__drawer")).not_to_be_checked()
    expect(page.locator(".question input:checked")).to_have_count(0)
    page.locator(".md-header [for=__drawer]").press("Enter")
    page.tap(".md-nav__link[for=__toc]")
    page.tap(".md-nav--primary a[href='#traps']")
    expect(page.locator("#__drawer")).not_to_be_checked()
    expect(page.locator("#traps")).to_be_in_viewport()


def test_the_table_of_contents_marks_the_section_being_read(visit, home):
    page = visit(home + LESSON)
    page.locator("#limits").evaluate("heading => scrollBy(0, heading.getBoundingClientRect().top - 20)")
    expect(page.locator(".md-sidebar--secondary .md-nav__link--active")).to_have_attribute("href", "#limits")


@pytest.mark.parametrize(
    ("control", "marked"), [(".tabbed-set > input", ".tabbed-labels"), ("summary:visible", "summary:visible")]
)
def test_keyboard_focus_shows(visit, home, control, marked):
    page = visit(home + LESSON)
    page.keyboard.press("Tab")
    page.locator(f".page {control}").first.focus()
    expect(page.locator(f".page {marked}").first).to_have_css("outline-style", re.compile("auto|solid"))


@pytest.mark.parametrize("prefix", PREFIXES.values())
def test_an_exercise_links_to_its_own_tab(visit, home, prefix):
    page = visit(home + prefix + LESSON, 375)
    tab(page, "Agent SDK").click()
    expect(page.locator("#manual-loop")).to_be_hidden()
    page.click(".page a[href='#manual-loop']")
    expect(page.locator("#manual-loop")).to_be_in_viewport()


@pytest.mark.parametrize("held", [".tabbed-block:visible .highlight", ".question >> nth=5"])
def test_a_reload_and_a_change_of_language_keep_the_tab_and_the_place(visit, home, held):
    def is_kept():
        expect(page.locator(".tabbed-set > input").nth(2)).to_be_checked()
        page.wait_for_function(f"element => Math.abs(({TOP})(element) - 100) < 3", arg=block.element_handle())
        return True

    page = visit(home + LESSON, 375)
    block = page.locator(held).first
    tab(page, "Agent SDK").click()
    expect(page.get_by_text("um agente no seu CI que lê")).to_be_visible()
    # Material would find the tab again by its label, and most labels differ between languages.
    page.evaluate("localStorage.clear()")
    block.evaluate(f"element => scrollBy(0, ({TOP})(element) - 100)")
    page.reload()
    assert is_kept()
    for name in ("Español", "English"):
        page.locator(".md-select__link", has_text=name).dispatch_event("click")
        page.wait_for_url(f"{home}{name[:2].lower()}/{LESSON}#*")
        assert is_kept()


def test_on_a_phone_nothing_covers_code_or_a_cards_text(visit, home):
    page = visit(home + LESSON, 375)
    code = page.locator(".highlight").first
    button, first_word = code.locator("button").bounding_box(), code.locator("code span").first.bounding_box()
    assert button["y"] + button["height"] <= first_word["y"]
    page.goto(f"{home}en/guide/benchmarks/")
    cells = page.locator("[data-cards] td").evaluate_all(
        """cells => cells.map((cell) => [getComputedStyle(cell, "::before"), cell])
          .map(([label, cell]) => [label.content, parseFloat(label.height) <= cell.offsetHeight])"""
    )
    assert cells[0] == ['"Site"', True]
    assert all(fits for _, fits in cells)


def test_printed_code_is_9_pt_and_output_stays_with_its_label(visit, home):
    page = visit(home + LESSON, 700)
    page.emulate_media(media="print")
    for text in (".snippet pre > code", ".output pre"):
        expect(page.locator(text).first).to_have_css("font-size", "12px")
    expect(page.locator(".output .label").first).to_have_css("break-after", "avoid")


def test_search_that_cannot_load_says_so_and_opens_on_the_next_try(visit, home):
    page = visit(home)
    page.route("**/search/dialog.js", lambda route: route.abort())
    page.click("#search-button")
    expect(page.locator(".md-dialog--active")).to_contain_text("busca")
    page.click("#search-button")
    expect(page.locator("#search input")).to_be_focused()
