"""The site, built as the workflows build it and served as GitHub Pages serves it."""

from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from devtools.github_pages import github_pages
from reading import LESSON, PREFIXES, answer
from sites import ROOT, Site


@pytest.fixture(scope="module")
def published(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    with github_pages(folder, "My-Course") as base_url:
        Site(ROOT).build("-d", folder, SITE_URL=base_url)
        yield f"{base_url}/"


@pytest.fixture
def get(visit):
    """Asks for an address, and follows no redirect."""
    page = visit("about:blank")
    return lambda address: page.request.get(address, max_redirects=0)


def watch(page, home):
    """Gives a list that gains each request that leaves the site, fails or is redirected."""
    trouble = []
    page.context.on("request", lambda each: each.url.startswith((home, "blob:", "data:")) or trouble.append(each.url))
    page.context.on("response", lambda each: each.status == 200 or trouble.append(each.url))
    return trouble


def test_a_reader_searches_answers_and_runs_code(visit, published):
    page = visit("about:blank")
    trouble = watch(page, published)
    page.goto(f"{published}en/")
    page.click("#search-button")
    page.fill("#search input", "harness")
    page.locator(f"#search li a[href*='{LESSON}']").first.click()
    page.wait_for_url(lambda address: address.startswith(f"{published}en/{LESSON}"))
    page.goto(f"{published}en/{LESSON}")
    expect(answer(page, "silent-limit").get_by_role("status")).to_have_text("You got it.")
    snippet = page.locator(".snippet").first
    snippet.get_by_role("button", name="Run").click()
    expect(snippet.get_by_role("status")).to_have_text("Finished.", timeout=90_000)
    assert trouble == []


def test_every_address_in_the_sitemap_and_on_its_pages_answers_at_once(visit, get, published):
    listed = [node.text for node in ElementTree.fromstring(get(f"{published}sitemap.xml").body()).iterfind(".//{*}loc")]
    assert {published + prefix + LESSON for prefix in PREFIXES.values()} <= set(listed)
    page, linked = visit("about:blank", java_script_enabled=False), set(listed)
    for address in listed:
        page.goto(address)
        expect(page.locator("link[rel=canonical]")).to_have_attribute("href", address)
        found = page.locator("a[href], link[href], [src]").evaluate_all("all => all.map((it) => it.href ?? it.src)")
        linked |= {each.partition("#")[0] for each in found if each.startswith(urljoin(published, "/"))}
    assert [address for address in linked if get(address).status != 200] == []


@pytest.mark.parametrize("path", ["", "en/", f"es/{LESSON}"])
def test_an_address_with_no_final_slash_leads_to_its_page(visit, get, published, path):
    address = published + path
    assert get(address[:-1]).status == 301
    page = visit(f"{address[:-1]}?from=mail")
    expect(page).to_have_url(f"{address}?from=mail")
    expect(page.locator("link[rel=canonical]")).to_have_attribute("href", address)


@pytest.mark.parametrize(
    ("path", "heading", "prefix"),
    [
        ("nada", "Página não encontrada", ""),
        ("assets/", "Página não encontrada", ""),
        (f"en/{LESSON.upper()}", "Page not found", "en/"),
        ("es/a/b/c/d.html", "Página no encontrada", "es/"),
    ],
)
def test_a_missing_page_is_whole_at_any_depth_and_leads_home(visit, published, path, heading, prefix):
    page = visit("about:blank")
    trouble = watch(page, published)
    assert page.goto(published + path, wait_until="networkidle").status == 404
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    page.get_by_role("main").get_by_role("link").click()
    expect(page).to_have_url(published + prefix)
    assert trouble == [published + path]


def test_nothing_is_served_above_the_sub_path(get, published):
    response = get(urljoin(published, f"/{LESSON}"))
    assert response.status == 404
    assert "Page not found" not in response.text()


@pytest.mark.parametrize(("path", "kind"), [("llms.txt", "text/plain"), (f"{LESSON}index.md", "text/markdown")])
def test_plain_text_opens_in_the_browser(visit, published, path, kind):
    page = visit(published + path)
    assert page.evaluate("document.contentType") == kind
    assert page.inner_text("body").startswith("# ")
    assert "çõ" in page.inner_text("body")
