import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import LESSON


def search(page, query):
    page.click("#search-button")
    page.fill("#search input", query)
    expect(page.locator("#search [role=status]")).not_to_be_empty()
    return page.locator("#search li a").evaluate_all("links => links.map((link) => link.href)")


@pytest.mark.parametrize(
    ("prefix", "query", "section"),
    [
        ("", "orcamento", "limits"),
        ("", "max_iterations", "limits"),
        ("es/", "iteracion", "limits"),
        ("en/", "ToolError", "tool-runner"),
    ],
)
def test_finds_the_section(visit, home, prefix, query, section):
    found = search(visit(home + prefix), query)
    assert f"{home}{prefix}{LESSON}#{section}" in found
    assert all(address.startswith(home + prefix) for address in found)


@pytest.mark.parametrize(
    ("prefix", "query"), [("", "guardrails"), ("es/", "subgraph"), ("es/", "accDescr"), ("", "perigoso")]
)
def test_other_languages_diagram_source_and_answers_are_not_indexed(visit, home, prefix, query):
    assert search(visit(home + prefix), f'"{query}"') == []


def test_by_keyboard(visit, home):
    page = visit(home)
    page.keyboard.press("Control+k")
    expect(page.locator("#search input")).to_be_focused()
    page.keyboard.type("pegadinhas")
    expect(page.locator("#search li").first).to_contain_text("Pegadinhas")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{home}{LESSON}#traps")


def test_a_failed_load_is_explained_and_retried(visit, home):
    page = visit(home, before=lambda page: page.route("**/pagefind.js*", lambda route: route.abort()))
    assert search(page, "harness") == []
    expect(page.locator("#search [role=status]")).to_contain_text("não carregou")
    page.unroute("**/pagefind.js*")
    page.fill("#search input", "loop")
    expect(page.locator("#search li").first).to_be_visible()


def test_works_under_serve_and_shows_a_pages_text_as_text(visit, course):
    course.write("docs/a.pt.md", "# A\n\nUma zebra `<img src=x> &amp;` aqui.\n")
    with course.serving() as address:
        page = visit(address)
        assert search(page, "zebra") == [f"{address}a/#a"]
        expect(page.locator("#search li")).to_contain_text("Uma zebra <img src=x> &amp; aqui")


def test_a_language_with_no_pages_yet_finds_nothing(visit, course):
    for page in course.root.rglob("*.es.md"):
        page.unlink()
    course.build()
    with hosting(course.root / "site") as address:
        page = visit(f"{address}es/")
        assert search(page, "laço") == []
        expect(page.locator("#search [role=status]")).to_have_text("No se encontró nada.")
