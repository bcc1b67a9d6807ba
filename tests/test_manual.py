from sites import ROOT, pages_of


def test_the_files_that_the_manual_shows_pass_as_written(course):
    fences = [block.fence for page in pages_of(ROOT, "docs/guide") for block in page.blocks]
    examples = [fence for fence in fences if 'title="docs/' in fence.opener]
    for fence in examples:
        course.write(fence.opener.split('"')[1], fence.text + "\n")
    report = course.check("--update")
    assert len(examples) == 6
    assert (report["problems"], report["updated"]) == ([], ["docs/replies/weather.pt.run.json"])
