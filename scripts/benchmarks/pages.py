"""The lesson in Chromium: its first load on a slow phone, and its playground."""

import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks import peers
from benchmarks.measure import BIN, ROOT, header, row, seconds
from devtools.browser import chromium
from devtools.hosting import hosting
from lessonkit.runtimes.browser.support import download_sizes

_LESSON = "dominio-1/quatro-formas/"
_SLOW_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
# Material draws into a closed shadow root, so the stock diagram is seen by its host having a height.
_WATCH = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (window.shift += value)))
  .observe({ type: "layout-shift", buffered: true });
(function look() {
  const drawn = [...document.querySelectorAll(".diagram svg, div.mermaid")].some((each) => each.clientHeight > 50);
  requestAnimationFrame(drawn ? () => (window.drawn = performance.now()) : look);
})();
"""
# What to click, where the page then says that it is done, and how.
_BUTTONS = {
    "Run": ("#tool-runner ~ .snippet .run", "#tool-runner ~ .snippet > .controls [role=status]", "Concluído."),
    "Check": ("#x-changed-result .check", "#x-changed-result .verdict", "Ainda não"),
}
_SAYS = "([result, text]) => document.querySelector(result)?.textContent.startsWith(text)"
BYTES_LOADED = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def build(source: Path, site: Path) -> Path:
    seconds([BIN / "mkdocs", "build", "-d", site], source)
    return site


def page_load(folder: Path) -> None:
    ours = build(ROOT, folder / "ours")
    stock = build(peers.stock_site(ROOT / "docs", folder / "source"), folder / "stock")
    header("Slow phone", "First load, KB", "Diagram drawn, s", "Layout shift")
    times = []
    with chromium() as browser:
        for name, site in (("lessonkit", ours), ("Stock", stock)):
            with hosting(site) as address:
                runs = [_load(browser, address + _LESSON) for _ in range(5)]
            size, drawn, shift = map(statistics.median, zip(*runs, strict=True))
            times.append(drawn)
            row(name, round(size / 1000), drawn / 1000, f"{shift:.3f}")
    row("Ratio", "", f"{times[1] / times[0]:.1f}x", "")


@contextmanager
def slow_phone(browser: Browser, storage: Path | None = None) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 375, "height": 667}, is_mobile=True, storage_state=storage) as context:
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", _SLOW_NETWORK)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        yield page


def _load(browser: Browser, address: str) -> tuple[float, float, float]:
    with slow_phone(browser) as page:
        page.add_init_script(_WATCH)
        page.goto(address, wait_until="networkidle", timeout=90_000)
        page.wait_for_function("window.drawn", timeout=90_000)
        return page.evaluate(BYTES_LOADED), page.evaluate("window.drawn"), page.evaluate("window.shift")


def playground(folder: Path) -> None:
    header("Button", "Download, MB", "First, s", "Next, s")
    with chromium() as browser, hosting(build(ROOT, folder / "site")) as address:
        for name, (button, result, text) in _BUTTONS.items():
            runs = [_click_twice(browser, address + _LESSON, button, result, text) for _ in range(3)]
            row(name, sum(download_sizes().values()) / 1e6, *map(statistics.median, zip(*runs, strict=True)))


def _click_twice(browser: Browser, address: str, button: str, result: str, text: str) -> list[float]:
    """In a new profile. Each time is from the click until `result` starts with `text`."""
    times = []
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        for _ in range(2):
            page.evaluate("result => document.querySelector(result)?.replaceChildren()", result)
            start = time.perf_counter()
            page.locator(button).first.click()
            page.wait_for_function(_SAYS, arg=[result, text])
            times.append(time.perf_counter() - start)
    return times
