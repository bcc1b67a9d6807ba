from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from devtools.browser import HOW_TO_INSTALL, chromium, find_chromium
from devtools.hosting import hosting
from sites import ROOT, Site

MOUNT = "/a/sub-path/"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip(HOW_TO_INSTALL)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def built(browser, tmp_path_factory):
    return tmp_path_factory.mktemp("built")


@pytest.fixture(scope="session")
def home(built):
    """The address of this repository's site, published under a sub-path."""
    with hosting(built, MOUNT) as address:
        Site(ROOT).build("-d", built, SITE_URL=address)
        yield address


@pytest.fixture
def visit(browser):
    """Opens an address in a new browser profile. An uncaught error in the page fails the test."""
    errors = []
    with ExitStack() as stack:

        def visit(address, width=1366, before=None, **options):
            context = stack.enter_context(browser.new_context(viewport={"width": width, "height": 800}, **options))
            context.on("weberror", lambda error: errors.append(error.error))
            page = context.new_page()
            if before:
                before(page)
            page.goto(address)
            return page

        yield visit
    assert errors == []
