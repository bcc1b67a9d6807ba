from sites import ROOT, pages_of


def test_the_files_that_the_manual_shows_pass_as_written(course):
    # The tutorial's files are for another course, and have their own test.
    pages = [page for page in pages_of(ROOT, "docs/guide") if page.source.uri != "guide/tutorial.md"]
    fences = [block.fence for page in pages for block in page.blocks]
    examples = [fence for fence in fences if 'title="docs/' in fence.opener]
    for fence in examples:
        course.write(fence.opener.split('"')[1], fence.text + "\n")
    report = course.check("--update")
    assert len(examples) == 6
    assert (report["problems"], report["updated"]) == ([], ["docs/replies/weather.pt.run.json"])
