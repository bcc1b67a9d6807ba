"""The machine's own Chromium, driven by Playwright."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

HOW_TO_INSTALL = "No Chromium found. Install it (sudo apt-get install chromium), or set LESSONKIT_CHROMIUM to its path."
# Even with background networking off, Chromium looks up its maker's hosts.
_LOOPBACK_ONLY = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]


def find_chromium() -> str | None:
    setting = os.environ.get("LESSONKIT_CHROMIUM")
    names = [setting] if setting else ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (path := find_chromium()):
        raise SystemExit(HOW_TO_INSTALL)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=_LOOPBACK_ONLY) as browser,
    ):
        yield browser
