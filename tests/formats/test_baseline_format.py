"""A baseline that an earlier release wrote still excuses its blocks. Never regenerate the sample: add a folder."""

import shutil
from pathlib import Path

from sites import Site


def test_version_1(tmp_path):
    site = Site(shutil.copytree(Path(__file__).with_name("baseline-v1"), tmp_path / "site"))
    report = site.check("snippets", "--strict")
    assert report["problems"] == []
    assert [each["state"] for each in report["baselined"]] == [*["fails"] * 4, "broken", "slow", "flaky"]
