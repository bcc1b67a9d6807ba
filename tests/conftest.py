import os
from pathlib import Path

import pytest
import yaml
from hypothesis import settings

from lessonkit.core.files import Workspace
from lessonkit.features.snippets.check import run_and_judge
from lessonkit.runtimes.process.runner import Runner
from sites import Site, block, inventory_of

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
def new_processes(monkeypatch):
    """Each command starts as it does from a shell, and not as a fork."""
    monkeypatch.setattr(Site, "may_fork", False)


@pytest.fixture
def site(tmp_path: Path):
    """A plain MkDocs site, without our plugin."""
    return Site.plain(tmp_path / "site")


@pytest.fixture
def course(tmp_path: Path):
    """What `lessonkit new site` makes."""
    return Site.course(tmp_path / "course")


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """Runs code with a script. Gives its problem, if any, and the run."""
    site = Site.plain(tmp_path_factory.mktemp("facts"))
    with Runner() as runner:

        def play(code, replies):
            site.write("docs/index.md", block(code, "replies=fact"))
            site.write("docs/replies/fact.yml", yaml.dump({"replies": replies}))
            run, problem = run_and_judge(inventory_of(site.root).snippets[0], runner, Workspace(site.root))
            return problem, run

        yield play
