"""A download that goes wrong, from a host that lets browsers cache the damage."""

import mimetypes
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from devtools.hosting import QuietHandler, serving
from reading import LESSON
from sites import wait_until

FAULTS = [
    ("output.js", "stall"),
    ("output.js", "down"),
    ("worker.js", "cut"),
    ("packages.bin", "cut"),
    ("python.bin", "down"),
    ("lock.bin", "stall"),
]


@pytest.fixture
def host(home, built):
    """Gives a lesson's address, and the faults to come: for a file's name, one for each of its next requests."""
    faults, over = {}, threading.Event()

    class Handler(QuietHandler):
        fault = None

        def end_headers(self):
            # A sound copy isn't kept, so that each fault meets a request.
            self.send_header("cache-control", "max-age=600" if self.fault else "no-store")
            super().end_headers()

        def do_GET(self):
            path = urlsplit(self.path).path
            file = built / path.lstrip("/") / ("index.html" if path.endswith("/") else "")
            if not file.is_file():
                return self.send_error(404)
            body, fault = file.read_bytes(), (faults.get(file.name) or [None]).pop(0)
            self.fault = fault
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
    for name, fault in FAULTS:
        faults[name] = [fault] * 2
        status = run(page)
        wait_until(lambda name=name: len(faults[name]) < 2)
        if fault == "stall":
            wait_until(lambda status=status: page.clock.fast_forward("00:21") or "failed" in status.text_content())
        expect(status).to_contain_text("The download failed")
        del faults[name]
    expect(run(page)).to_have_text("Finished.", timeout=90_000)


def test_a_file_that_comes_damaged_once_is_fetched_again_unasked(visit, host):
    address, faults = host
    faults |= {"standin.zip": ["cut"], "pyodide.js": ["cut"], "stdlib.bin": ["garbled"], "glue.bin": ["down"]}
    expect(run(visit(address))).to_have_text("Finished.", timeout=90_000)
    assert not any(faults.values())
