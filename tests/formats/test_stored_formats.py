"""What users stored with an earlier release still opens. Never regenerate these files: add a folder."""

import json
import re
import shutil
from pathlib import Path

from sites import Site, block


def copy_of(name, tmp_path):
    return Site(shutil.copytree(Path(__file__).with_name(name), tmp_path / name))


def test_version_1_stamps(tmp_path):
    site = copy_of("v1", tmp_path)
    assert site.problems("lessons", "translations", "links", "--strict") == []
    site.edit("docs/index.pt.md", "max_tokens=9", "max_tokens=10")
    assert '-    model="claude-opus-5", max_tokens=9' in site.lessonkit("translations", "diff")


def test_version_1_scripts_and_recordings(tmp_path):
    site, stored = copy_of("v1", tmp_path), "docs/replies/look.pt.run.json"
    # The sample's pages take a reply's first block for its text. The changelog gives this step.
    assert ["by thinking" in each["message"] for each in site.problems("snippets")] == [True, True]
    for language in ("pt", "en"):
        site.edit(f"docs/index.{language}.md", "content[0]", "content[-1]")
    report = site.check("snippets", "--strict")
    assert (report["problems"], report["snippets"]["passed"]) == ([], 2)

    site.edit(stored, "found a", "found b")
    assert "differs from its recording" in site.only_problem("snippets")
    site.edit(stored, "found b", "found a")
    before = json.loads(site.read(stored))
    assert stored in site.check("snippets", "--update")["updated"]
    after = json.loads(site.read(stored))
    assert (after["version"], [step["kind"] for step in after["steps"]]) == (
        3,
        [step["kind"] for step in before["steps"]],
    )
    assert site.problems("snippets") == []


def test_a_version_1_recording_shows_its_steps_and_where_it_was_cut(course):
    steps = [{"kind": "reply", "actor": "anthropic", "text": "a" * length} for length in (399, 400)]
    course.write("docs/a.pt.md", block("pass", "replies=a"))
    course.write("docs/replies/a.yml", "replies: []")
    course.write("docs/replies/a.pt.run.json", json.dumps({"version": 1, "steps": steps}))
    course.build()
    assert re.findall(r"<samp>a+(.?)</samp>", course.read("site/a/index.html")) == ["", "…"]


def test_version_2_scripts_and_recordings(tmp_path):
    site, stored = copy_of("replies-v2", tmp_path), "docs/replies/client.run.json"
    report = site.check("snippets", "--strict")
    assert (report["problems"], report["snippets"]["passed"]) == ([], 2)
    assert len(site.check("snippets", "--update")["updated"]) == 2
    assert json.loads(site.read(stored))["version"] == 3


def test_version_3_recordings(tmp_path):
    site = copy_of("recordings-v3", tmp_path)
    report = site.check("snippets", "--strict", "--update")
    assert (report["problems"], report["updated"], report["snippets"]["passed"]) == ([], [], 2)


def test_version_2_stamps(tmp_path):
    site = copy_of("stamps-v2", tmp_path)
    assert site.problems("translations", "--strict") == []
    site.edit("part.pt.md", "Uma", "Outra")
    site.edit("docs/index.pt.md", "old", "new")
    changes = [each["message"].splitlines()[1:] for each in site.problems("translations", "--strict")]
    assert changes == [["-Uma frase.", "+Outra frase."], ["-old", "+new"]]


def test_version_3_stamps(tmp_path):
    site = copy_of("stamps-v3", tmp_path)
    assert site.problems("translations", "--strict") == []
    site.build()
    # The translation's wrong options were moved after it was accepted.
    pt, en = (
        json.loads(site.read(f"site/assets/course/{name}.json"))["lessons"][0]["questions"][0] for name in ("pt", "en")
    )
    assert en["options"] == [pt["options"][index] for index in (0, 2, 1)]
