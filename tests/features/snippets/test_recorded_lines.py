"""What a recording keeps of the lines that acted, and what becomes of them when the code is edited."""

import json
import re

import pytest

from sites import block

CODE = """import anthropic, random

@anthropic.beta_tool
def look() -> str:
    "Looks."
    return "found"

anthropic.Anthropic().beta.messages.tool_runner(
    model="claude-opus-5", max_tokens=9, max_iterations=1, tools=[look], messages=[{"role": "user", "content": "a"}]
).until_done()
"""
STORED = "docs/replies/a.pt.run.json"


@pytest.fixture
def site(course):
    return course


@pytest.fixture
def record(site):
    def record(page):
        site.write("docs/a.pt.md", page)
        site.write("docs/replies/a.yml", "replies: [{calls: [{tool: look}]}]")
        assert site.problems("snippets", "--update") == []
        return json.loads(site.read(STORED))

    return record


def published_lines(site):
    site.build()
    return [json.loads(each) for each in re.findall(r'data-lines="(.*?)"', site.read("site/a/index.html"))]


def test_an_edit_never_leaves_the_wrong_lines_marked(site, record):
    record(block(CODE, "replies=a"))
    site.edit("docs/a.pt.md", "import anthropic, random", "import anthropic")
    assert (published_lines(site), site.problems("snippets")) == ([[[8, 10]], [[8, 10]], [[3, 6]]], [])

    site.edit("docs/a.pt.md", "import anthropic", "# A comment\nimport anthropic")
    assert published_lines(site) == []
    assert "nunca chegou ao modelo" in site.read("site/a/index.html")
    assert "lines that the steps highlight have moved" in site.only_problem("snippets")
    assert site.problems("snippets", "--update") == []
    assert published_lines(site) == [[[9, 11]], [[9, 11]], [[4, 7]]]


def test_a_version_2_recording_passes_without_the_step_that_it_lacks(site, record):
    now = record(block(CODE, "replies=a"))
    steps = [{key: value for key, value in step.items() if key != "lines"} for step in now["steps"][:2]]
    site.write(STORED, json.dumps({"version": 2, "steps": steps, "requests": now["requests"]}))
    assert site.problems("snippets", "--strict") == []
    site.edit(STORED, '"text": "a"', '"text": "b"')
    assert "differs from its recording" in site.only_problem("snippets")


def test_an_unsent_result_that_changes_is_masked(record):
    code = CODE.replace('"found"', 'f"found {random.random()}"')
    assert record(block(code, "replies=a"))["steps"][2]["text"] == "found [...]"


def test_a_block_points_only_at_its_own_lines(site, record):
    tool, _, rest = CODE.rpartition("\n\n")
    steps = record(f"{block(tool)}\n{block(rest, 'continue replies=a')}")["steps"]
    assert [(step["kind"], step.get("lines")) for step in steps] == [
        *(("request", [[1, 3]]), ("reply", [[1, 3]]), ("tool", None))
    ]
