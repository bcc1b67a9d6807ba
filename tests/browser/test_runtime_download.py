"""A download that goes wrong, from a host that lets browsers cache what it sent."""

import mimetypes
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from devtools.hosting import QuietHandler, serving
from reading import LESSON


@pytest.fixture
def host(home, built):
    """Gives a lesson's address, and the faults to come: for a file's name, one for each of its next requests."""
    faults, over = {}, threading.Event()

    class Handler(QuietHandler):
        def end_headers(self):
            self.send_header("cache-control", "max-age=600")
            super().end_headers()

        def do_GET(self):
            path = urlsplit(self.path).path
            file = built / path.lstrip("/") / ("index.html" if path.endswith("/") else "")
            if not file.is_file():
                return self.send_error(404)
            body, fault = file.read_bytes(), (faults.get(file.name) or [None]).pop(0)
            if fault == "stall":
                return over.wait()
            body = {"cut": body[: len(body) // 3], "garbled": body[:-999] + bytes(999)}.get(fault, body)
            return self.send_file(503 if fault == "down" else 200, mimetypes.guess_type(file)[0], body)

    with serving(Handler) as origin:
        yield f"{origin}/en/{LESSON}", faults
        over.set()


def run(page):
    snippet = page.locator(".snippet").first
    status = snippet.locator(":scope > .controls").get_by_role("status")
    status.evaluate("(status) => status.replaceChildren()")
    snippet.locator(".run").click()
    return status


def test_each_kind_of_failed_download_recovers_on_a_retry(visit, host):
    address, faults = host
    page = visit(address, before=lambda page: page.clock.install())
    for name, fault in (("output.js", "down"), ("worker.js", "cut"), ("packages.bin", "cut"), ("python.bin", "down")):
        faults[name] = [fault] * 2
        expect(run(page)).to_contain_text("The download failed")
        assert len(faults.pop(name)) < 2

    faults["tape.js"] = ["stall"]
    status = run(page)
    expect(status).to_contain_text("Loading")
    page.clock.fast_forward("00:21")
    expect(status).to_contain_text("The download failed")
    faults.clear()
    expect(run(page)).to_have_text("Finished.", timeout=90_000)


def test_a_file_that_comes_damaged_once_is_fetched_again_unasked(visit, host):
    address, faults = host
    faults |= {"standin.zip": ["cut"], "pyodide.js": ["cut"], "stdlib.bin": ["garbled"], "glue.bin": ["down"]}
    expect(run(visit(address))).to_have_text("Finished.", timeout=90_000)
    assert not any(faults.values())
