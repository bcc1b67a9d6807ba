"""What a site sets for Material takes effect."""

import subprocess

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from reading import listen
from sites import ENVIRONMENT, LESSON, block

ADDRESS = "modulo-1/primeira-licao/"
THEME = """theme:
  logo: mark.svg
  favicon: mark.svg
  palette: {primary: red, scheme: slate}
  features: [navigation.tabs, navigation.sections, content.action.edit, content.code.annotate, content.code.copy]
"""
SETTINGS = """
repo_url: https://example.org/owner/course
edit_uri: edit/main/docs/
extra_css: [own.css]
extra_javascript: [own.js]
extra:
  social: [{icon: fontawesome/brands/mastodon, link: "https://example.org/@course"}]
nav:
  - index.md
  - Curso:
      - Parte:
          - Renomeada: modulo-1/primeira-licao/index.md
          - notes.md
  - practice.md
"""
MAIN = """{% extends "base.html" %}
{% block announce %}Nova turma{% endblock %}
{% block content %}{{ super() }}<p id="own">{{ page.meta.teacher }}</p>{% endblock %}
"""
CODE = "print(6 * 7)  # (1)!"
NOTES = f"""---
icon: material/star
status: new
hide: [toc]
teacher: Equipe
---
# Notas

{block(CODE)}
{block("42", language="output")}
1. A resposta.
"""


@pytest.fixture
def styled(course):
    course.edit("mkdocs.yml", "theme:\n", THEME)
    course.edit(
        "mkdocs.yml", "locale: en\n", "locale: en\n          nav_translations: {Curso: Course, Renomeada: Renamed}\n"
    )
    course.edit(
        "mkdocs.yml",
        "\nmarkdown_extensions:",
        "  - git-revision-date-localized: {type: iso_date}\n\nmarkdown_extensions:",
    )
    course.append("mkdocs.yml", SETTINGS)
    course.write("overrides/main.html", MAIN)
    course.write("docs/mark.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    course.write("docs/own.css", ".md-typeset h1 { font-weight: 300 }")
    course.write("docs/own.js", "document$.subscribe(() => (document.body.dataset.own = 'ran'))")
    course.write("docs/notes.pt.md", NOTES)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "a", "--date=2026-03-04T12:00Z"]):
        git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *arguments]
        subprocess.run(git, cwd=course.root, env=ENVIRONMENT, check=True, capture_output=True)
    course.build()
    with hosting(course.root / "site", "/sub/") as address:
        yield address


def test_a_sites_settings_win(visit, styled, course):
    trouble = []
    page = visit(
        f"{styled}en/{ADDRESS}",
        before=lambda page: listen(page, trouble, styled),
        permissions=["clipboard-read", "clipboard-write"],
    )
    expect(page.locator(".md-tabs__item--active")).to_have_text("Course")
    expect(page.locator(".md-nav__item--section a.md-nav__link--active").first).to_have_text("Renamed")
    expect(page.locator(".md-header")).to_have_css("background-color", "rgb(239, 85, 82)")
    expect(page.locator("h1")).to_have_css("font-weight", "300")
    expect(page.locator("body[data-md-color-scheme=slate][data-own=ran] .md-banner")).to_have_text("Nova turma")
    expect(page.locator(".md-header img[src$='mark.svg'], [rel=icon][href$='mark.svg']")).to_have_count(2)
    expect(page.locator("[rel=edit]")).to_have_attribute(
        "href", f"https://example.org/owner/course/edit/main/{LESSON}.en.md"
    )
    expect(page.locator(".md-header .md-source, .md-social__link, .question, #search-button")).to_have_count(4)
    expect(page.locator(".md-source-file")).to_contain_text("2026-03-04")
    expect(page.locator(".md-nav__link:has(> svg) .md-status--new")).to_have_count(1)

    page.goto(f"{styled}notes/")
    expect(page.locator("#own")).to_have_text("Equipe")
    expect(page.locator(".md-sidebar--secondary")).to_be_hidden()
    page.click(".md-annotation__index", force=True)  # It never stops pulsing.
    expect(page.locator(".md-tooltip--active")).to_have_text("A resposta.")
    page.get_by_role("heading").click()
    page.click(".md-code__button")
    assert page.evaluate("navigator.clipboard.readText()") == CODE
    page.click(".edit")
    expect(page.locator(".cm-line").first).to_have_text(CODE.split("\n")[0])
    page.fill(".cm-content", "print(1)")
    page.click(".copy-edit")
    expect(page.locator(".snippet [role=status]")).to_have_text("Copiado.")
    assert page.evaluate("navigator.clipboard.readText()") == "print(1)"
    assert trouble == []
    assert course.problems("links") == []


def test_a_stock_site_keeps_its_search_blog_and_instant_navigation(visit, course):
    course.write("one/index.md", "# Start\n\n[Go](lesson.md)\n")
    course.write("one/lesson.md", course.read(f"{LESSON}.en.md"))
    course.write("one/blog/index.md", "# Blog\n")
    course.write("one/blog/posts/news.md", "---\ndate: 2026-03-04\n---\n# Marmalade\n")
    trouble = []
    with hosting(course.root / "site") as address:
        theme = "{name: material, features: [navigation.instant]}"
        plugins = "[search, blog, lessonkit]"
        course.write(
            "mkdocs.yml", f"site_name: a\nsite_url: {address}\ndocs_dir: one\ntheme: {theme}\nplugins: {plugins}\n"
        )
        course.build()
        page = visit(address, before=lambda page: listen(page, trouble, address))
        page.wait_for_load_state("networkidle")
        page.get_by_role("link", name="Go", exact=True).click()
        expect(page.locator(".question input").first).to_be_visible()
        expect(page.locator("#search-button")).to_have_count(0)
        page.locator(".md-search__input").press_sequentially("marmalade")
        page.locator(".md-search-result__link").first.click()
        expect(page.locator(".md-content--post h1")).to_have_text("Marmalade")
    assert trouble == []
