"""What users stored with an earlier release still opens. Never regenerate these files: add a folder."""

import shutil
from pathlib import Path

from sites import Site


def test_version_1_scripts_recordings_and_stamps(tmp_path):
    site = Site(shutil.copytree(Path(__file__).with_name("v1"), tmp_path / "v1"))
    report = site.check("--strict")
    assert (report["problems"], report["snippets"]["passed"]) == ([], 2)
    site.edit("docs/index.pt.md", "max_tokens=9", "max_tokens=10")
    assert '-    model="claude-opus-5", max_tokens=9' in site.lessonkit("translations", "diff")


def test_version_2_stamps(tmp_path):
    site = Site(shutil.copytree(Path(__file__).with_name("stamps-v2"), tmp_path / "v2"))
    assert site.problems("translations", "--strict") == []
    site.edit("part.pt.md", "Uma", "Outra")
    site.edit("docs/index.pt.md", "old", "new")
    changes = [each["message"].splitlines()[1:] for each in site.problems("translations", "--strict")]
    assert changes == [["-Uma frase.", "+Outra frase."], ["-old", "+new"]]
