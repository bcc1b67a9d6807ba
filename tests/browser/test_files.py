"""A block's `files=`: their links, and running with them in the page."""

import pytest
from playwright.sync_api import expect

from devtools.hosting import hosting
from editing import open_editor, set_code
from lessonkit.runtimes.browser.support import MAX_FILES_BYTES
from reading import scrolls_sideways, violations
from sites import Site, block

FILES = {
    "dados/preços de 100% #1.csv": "\ufeffpão,3\r\n".encode(),
    "all.bin": bytes(range(256)),
    ".env": b"",
    "page.html": b"<body><a href='nowhere'></a></body>",
    "shop/__init__.py": b"from . import prices\n",
    "shop/prices.py": b"import math\ndef half(n):\n    return math.ceil(1 / n)\n",
}
PROGRAM = """
from pathlib import Path
import shop
print(open("dados/preços de 100% #1.csv", encoding="utf-8-sig").read().strip(), shop.prices.half(2))
print(sum((Path(__file__).parent / "all.bin").read_bytes()), len(open(".env").read()))
Path("all.bin").write_bytes(b"spoilt")
Path(".env").unlink()
"""
OUTPUT = "pão,3 1\n32640 0"


@pytest.fixture(scope="module")
def course(browser, tmp_path_factory):
    site = Site.course(tmp_path_factory.mktemp("files"))
    site.append("mkdocs.yml", "use_directory_urls: false\n")
    for name, content in FILES.items():
        site.write(f"docs/a/{name}", content)
    site.write("all.bin", "from outside")
    site.write("big.bin", bytes(MAX_FILES_BYTES + 1))
    site.write("docs/a/threads.py", "import threading")
    site.write("docs/a/json.py", "")
    site.write("private.txt", "secret")
    blocks = [
        block(PROGRAM, f'name=all files="{", ".join(FILES)}"'),
        block("import os\nprint(open('all.bin').read(), os.path.exists('shop'))", "name=other files=../../all.bin"),
        block("pass", "name=big files=../../big.bin"),
        block("import threads", "name=threads files=threads.py"),
        block("import json", "name=hiding files=json.py"),
        block("pass", 'skip="a sketch" files=absent.csv,../../private.txt'),
    ]
    site.write("docs/a/uma lição.pt.md", "# A\n\n" + "".join(blocks))
    site.build()
    return site


@pytest.fixture(scope="module")
def address(course):
    with hosting(course.root / "site", "/sub/") as home:
        yield f"{home}a/uma lição.html"


def test_a_skipped_block_publishes_no_file(course):
    assert b"secret" not in course.files("site").values()


def test_each_file_has_a_link_and_what_can_not_run_here_keeps_its_zip(visit, address):
    page = visit(address, 375)
    for name, content in FILES.items():
        link = page.locator("[data-name=all]").get_by_role("link", name=name)
        assert link.get_attribute("download") == name.rpartition("/")[2]
        with page.expect_download() as started:
            link.click()
        assert started.value.path().read_bytes() == content
    expect(page.locator(".run")).to_have_count(2)
    expect(page.locator(".snippet:has(a[href$='kit.zip']) .snippet-files a")).to_have_text(
        ["big.bin", "threads.py", "json.py"]
    )
    assert not scrolls_sideways(page)
    assert violations(page) == []


def test_each_run_starts_from_its_own_block_s_original_files(visit, address):
    asked = []
    page = visit(address, before=lambda page: page.context.on("request", lambda request: asked.append(request.url)))
    first, other = page.locator("[data-name=all]"), page.locator("[data-name=other]")
    expect(first.locator(".run")).to_be_visible()
    assert [url for url in asked if "/file-" in url] == []

    def run(snippet, ending="Concluído."):
        status = snippet.locator(":scope > .controls [role=status]")
        status.evaluate("(status) => status.replaceChildren()")
        snippet.locator(".run").click()
        expect(status).to_contain_text(ending, timeout=90_000)
        return snippet.locator(".results").inner_text()

    page.context.route("**/all.bin", lambda route: route.fulfill(body="cut"))
    run(first, "download")
    page.context.unroute("**/all.bin")
    assert OUTPUT in run(first)
    assert OUTPUT in run(first)
    assert "from outside False" in run(other)
    open_editor(first)
    set_code(first, "import shop\nshop.prices.half(0)")
    assert 'shop/prices.py", line 3' in run(first, "erro")
    expect(first.locator(".go-to-line")).to_contain_text("2")
