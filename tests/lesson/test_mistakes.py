"""Mistakes made in a copy of the real lesson must fail, at their own line."""

import pytest

from sites import OUR_LESSON, Site, as_text

PAGE = f"{OUR_LESSON}.en.md"
# The block, the text to change in it, what it becomes, and words of the verdict.
MISTAKES = [
    ("name=manual-loop", '"claude-opus-5"', '"claude-opus-55"', "unknown model 'claude-opus-55'"),
    ("name=tool-runner", "return json.dumps(", "return 1 / 0 or json.dumps(", "a tool raised ZeroDivisionError"),
    ("replies=agent-sdk", 'args["order_id"]', 'args["id"]', "a tool raised KeyError"),
    ("name=managed-agents", "environment_id=", "enviroment_id=", "enviroment_id"),
    ("name=twenty-lines", "max_iterations=20", "max_iteration=20", "max_iteration"),
    ("replies=deny-tool", "print(reply.stop_reason, orders)", "print(orders)", "the output differs"),
    ("name=task-budget", '"total": 20_000', '"total": 5_000', "output_config.task_budget.total: must be at least"),
    (
        "id=changed-result",
        'str) -> str:\n    """Look up an order\'s status."""\n    return orders',
        "str) -> str:\n    return 'a' or orders",
        "expects",
    ),
]


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    site, lines = Site.ours(tmp_path_factory.mktemp("ours")), {}
    for marker, old, new, _ in MISTAKES:
        text = site.read(PAGE)
        start = text.index(old, text.index(marker))
        site.write(PAGE, text[:start] + new + text[start + len(old) :])
        lines[marker] = text.count("\n", 0, start) + 1
    return lines, site.problems("snippets", "--page", PAGE)


@pytest.mark.parametrize(("marker", "words"), [(each[0], each[3]) for each in MISTAKES])
def test_fails_at_its_line(broken, marker, words):
    lines, problems = broken
    assert [words in as_text(problem) for problem in problems if problem["line"] == lines[marker]] == [True], problems


def test_nothing_else_fails(broken):
    assert len(broken[1]) == len(MISTAKES)


def test_a_program_that_stops_early_fails(tmp_path):
    site = Site.ours(tmp_path)
    site.write("mine.py", "print('Order 4412 has shipped.')\n")
    assert "without using reply 1" in site.lessonkit("run", "tool-runner", "mine.py", status=1)


@pytest.mark.parametrize(("old", "new"), [("max_iterations=20", "max_iterations=50"), ("opus-5", "sonnet-5")])
def test_code_cannot_drift_in_spanish(tmp_path, old, new):
    site, page = Site.ours(tmp_path), f"{OUR_LESSON}.es.md"
    line = site.edit(page, old, new)
    assert site.only_problem("translations").startswith(f"{page}:{line}: the code has")


def test_a_reader_runs_an_edited_agent_sdk_program(tmp_path):
    site = Site.ours(tmp_path)
    site.lessonkit("snippets", "--page", PAGE, "--out", "out")
    site.write("meu agente.py", site.read(f"out/{OUR_LESSON}.en/agent-sdk.py") + "print('mine')\r\n")
    printed = site.lessonkit("run", "agent-sdk", "meu agente.py", "--language", "en")
    assert printed.startswith("Order 4412 has shipped.\nmine\n")
    assert "3. The SDK runs the tool (on your infrastructure)" in printed
