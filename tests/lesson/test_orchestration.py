"""What lesson 2 says that its programs and the Agent SDK do, beyond what its own recordings show."""

import json

import pytest

from lesson.programs import AGENT
from lessonkit.runtimes.grading import grade
from sites import ROOT, inventory_of

PAGE = "dominio-1/orquestracao/index.en.md"
DELEGATE = {"tool": "delegate", "input": {"source": "orders", "brief": "Check the order"}}


@pytest.fixture(scope="module")
def snippets():
    return {each.label: each for each in inventory_of(ROOT).snippets if each.page.endswith(PAGE)}


def starts(prompt):
    task = {"subagent_type": "worker", "description": "Work", "prompt": prompt, "run_in_background": False}
    return {"calls": [{"tool": "Agent", "input": task}]}


def test_a_subagent_can_start_another(play):
    code = AGENT + "start(tools=['Agent'], agents={'worker': AgentDefinition(description='a', prompt='b')})"
    replies = [
        starts("Outer task"),
        {"when": "Outer task", **starts("Inner task")},
        {"when": "Inner task", "say": "Inner report"},
        {"when": "Outer task", "request_has": "Inner report", "say": "Outer report"},
        {"request_has": "Outer report", "request_lacks": "Inner report", "say": "Done"},
    ]
    assert play(code, replies)[0] is None


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ({"say": "Order 4412 is", "stop_reason": "max_tokens"}, "max_tokens"),
        ({"error": {"status": 400, "message": "prompt is too long"}}, "prompt is too long"),
    ],
)
def test_a_subagents_failure_reaches_the_coordinator_as_an_error(play, snippets, failure, cause):
    replies = [{"calls": [DELEGATE | {"error": f"[...](orders)[...]{cause}[...]"}]}, failure, {"say": "Unchecked"}]
    problem, run = play(snippets["coordinator"].code, replies)
    assert problem is None
    assert run.outcome["stdout"].endswith("Unchecked\n")


def test_gaps_that_outlast_the_rounds_are_reported(play, snippets):
    gap = json.dumps({"tasks": [{"source": "payments", "brief": "Look again"}]})
    problem, run = play(snippets["gaps"].code, [{"say": "A report"}, {"say": gap}] * 3)
    assert problem is None
    assert run.outcome["stdout"].endswith("Incomplete coverage: no rounds left.\n")


def test_the_passes_per_file_overlap_and_the_integration_waits_for_them(play, snippets):
    watch = """
events, unwatched = [], ask
async def ask(prompt):
    events.append("start")
    text = await unwatched(prompt)
    events.append("end")
    return text
asyncio.run(main())
assert events == ["start", "start", "end", "end", "start", "end"], events
"""
    code = snippets["review"].code.replace("asyncio.run(main())", watch)
    assert play(code, [{"say": "A note"}] * 3)[0] is None


AUDIT = """
def audit(required, plan):
    seen, twice = set(), set()
    for areas in plan.values():
        twice |= seen & set(areas)
        seen |= set(areas)
    return {area for area in required if area not in seen}, twice
"""
REPORT = """
def delegate(brief, worker):
    try:
        report = worker(brief)
    except Exception as error:
        return {"is_error": True, "content": f"{error!r} in {brief}"}
    return {"is_error": False, "content": report}
"""
# The exercise, a right answer that isn't the lesson's, and mistakes in it, each with the check that it fails.
ANSWERS = [
    (
        "audit-the-plan",
        AUDIT,
        [
            ("{area for area in required if area not in seen}", "seen ^ set(required)", 0),
            ("seen & set(areas)", "seen & set(areas) & set(required)", 1),
            ("seen & set(areas)", "{a for a in areas if a in seen or areas.count(a) > 1}", 2),
        ],
    ),
    (
        "hidden-subagent-failure",
        REPORT,
        [('"is_error": True, ', "", 0), ("{error!r}", "A failure", 1), ("False", "not report", 2)],
    ),
]


@pytest.mark.parametrize(("exercise", "answer", "mistakes"), ANSWERS, ids=[each[0] for each in ANSWERS])
def test_an_exercise_takes_another_right_answer_and_no_mistake(snippets, exercise, answer, mistakes):
    checks = [check.expression for check in snippets[exercise].exercise.checks]

    def failed(code):
        names = {}
        exec(code, names)
        grades = grade(checks, names, "", {"requests": [], "calls": []})
        return [number for number, each in enumerate(grades) if not each["holds"]]

    assert failed(answer) == []
    assert [failed(answer.replace(old, new)) for old, new, _ in mistakes] == [[check] for *_, check in mistakes]
