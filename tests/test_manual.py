from lessonkit.hosts.mkdocs.project import Project
from lessonkit.page.document import Reader
from sites import ROOT


def test_the_files_that_the_manual_shows_pass_as_written(course):
    project = Project(ROOT / "mkdocs.yml")
    pages = [Reader(project).read(source) for source in project.select(["docs/guide"])]
    examples = [fence for page in pages for fence in page.trace.fences if 'title="docs/' in fence.opener]
    for fence in examples:
        course.write(fence.opener.split('"')[1], fence.text + "\n")
    report = course.check("--update")
    assert len(examples) == 6
    assert (report["problems"], report["updated"]) == ([], ["docs/replies/weather.pt.run.json"])
