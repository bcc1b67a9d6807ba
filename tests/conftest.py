import os
from pathlib import Path

import pytest
from hypothesis import settings

from sites import Site

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skipped test is a failure in CI: {report.longrepr}"
    return report


@pytest.fixture
def site(tmp_path: Path):
    """A plain MkDocs site, without our plugin."""
    return Site.plain(tmp_path / "site")


@pytest.fixture
def course(tmp_path: Path):
    """What `lessonkit new site` makes."""
    return Site.course(tmp_path / "course")
