import json
from pathlib import Path

import pytest

from sites import Site

CASES = Path(__file__).with_name("fence-cases")
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def problems():
    return Site(CASES).problems("snippets")


@pytest.mark.parametrize("name", EXPECTED)
def test_verdict(name, problems):
    case = EXPECTED[name]
    found = [problem for problem in problems if problem["path"] == case.get("path", f"docs/{name}.md")]
    ran = [problem["line"] for problem in found if f"CASE-{name}" in problem["message"]]
    assert ran == ([case["line"]] if case["verdict"] == "fails" else [])
    assert len(found) in {"fails": [1], "broken": [1], "ignored": [0], "ignored-or-broken": [0, 1]}[case["verdict"]]
