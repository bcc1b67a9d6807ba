"""Subagents, hooks and sessions on the real Agent SDK: their steps, and what their recordings hold them to."""

import yaml

from devtools.agent_runs import DELEGATES, START, delegation, look
from lessonkit.standin.pins import pins_of
from lessonkit.standin.story import steps_of
from sites import block


def told(problem, run):
    assert problem is None
    return steps_of(run.playback, run.authored)


def outline(steps):
    return [" ".join([*step.get("agents", []), step["kind"], step["text"]]).strip() for step in steps]


def work(name):
    return [f"{name} {rest}" for rest in ("reply", f"tool saw {name}", "results", f"reply {name} is fine")]


OPENING = ["request The code is 7731.", "reply", "shipping request Check shipping", "billing request Check billing"]


def test_parallel_subagents_start_together_inside_their_call(play):
    steps = told(*play(DELEGATES, delegation(False)))
    assert outline(steps) == [
        *(*OPENING, *work("shipping"), *work("billing")),
        *("report shipping is fine", "report billing is fine", "results", "reply Both are fine"),
    ]
    assert all(step.get("overlaps", False) == ("agents" in step) for step in steps)


def test_background_subagents_report_one_by_one(play):
    assert outline(told(*play(DELEGATES, delegation(True)))) == [
        *(*OPENING, "launch", "launch", "results", "reply Started"),
        *(*work("shipping"), "report shipping is fine", "reply One is in"),
        *(*work("billing"), "report billing is fine", "reply Both are fine"),
    ]


def test_a_phrase_is_not_sought_among_the_sdks_random_ids(play):
    replies = [{"say": "Hello", "request_has": "Go", "request_lacks": ["device_id", "account_uuid"]}]
    assert outline(told(*play(START + "go()", replies))) == ["request Go", "reply Hello"]


def test_a_recording_has_the_authors_text_and_none_of_the_sdks(play):
    _, run = play(DELEGATES, delegation(True))
    pins = pins_of(run.playback, run.authored)
    assert [pins[0][key] for key in ("model", "system")] == [
        "claude-opus-5",
        ["Does billing.", "Does shipping.", "You delegate."],
    ]
    assert pins[0]["tools"][1:] == ["Agent"]
    assert [pins[1][key] for key in ("model", "system", "history")] == [
        "haiku",
        ["You do shipping."],
        ["user: Check shipping"],
    ]
    assert len(str(pins)) < 3500


HOOKS = """
def output(event, **fields):
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}
async def before(data, call, context):
    if data["tool_input"]["id"] == "1":
        return output("PreToolUse", permissionDecision="deny", permissionDecisionReason="Too large")
    if data["tool_input"]["id"] == "2":
        return output("PreToolUse", permissionDecision="allow", updatedInput={"id": "X"})
    return {}
async def after(data, call, context):
    if data["tool_input"]["id"] == "3":
        return output("PostToolUse", updatedToolOutput="Tidy", additionalContext="Mind this")
    return {}
async def stop(data, call, context):
    return {} if data["stop_hook_active"] else {"decision": "block", "reason": "Again"}
events = {"PreToolUse": before, "PostToolUse": after, "Stop": stop}
go(hooks={event: [HookMatcher(hooks=[hook])] for event, hook in events.items()})
"""


def test_a_hook_is_shown_as_what_it_did(play):
    calls = [look("1", error="[...]Too large"), look("2", result="saw X"), look("3", result="Tidy")]
    problem, run = play(START + HOOKS, [{"calls": calls}, {"say": "a", "request_has": "Mind this"}, {"say": "b"}])
    assert [(step["actor"], step["kind"], step["text"], *step.get("code", [])) for step in told(problem, run)[2:]] == [
        ("hook", "deny", "Too large", "mcp__shop__look(id='1')"),
        ("hook", "new_input", "", "mcp__shop__look(id='X')"),
        ("sdk", "tool", "saw X", "mcp__shop__look(id='X')"),
        ("sdk", "tool", "", "mcp__shop__look(id='3')"),
        ("hook", "new_result", "Tidy"),
        ("sdk", "results", ""),
        ("anthropic", "reply", "a"),
        ("hook", "send_back", "Again"),
        ("anthropic", "reply", "b"),
    ]
    assert pins_of(run.playback, run.authored)[-1]["system"] == ["Again", "Mind this"]


def test_a_permission_callback_that_denies(play):
    code = (
        "async def no(*_):\n    return PermissionResultDeny(message='Not now')\ngo(allowed_tools=[], can_use_tool=no)"
    )
    steps = told(*play(START + code, [{"calls": [look("1", error="Not now")]}, {"say": "a"}]))
    assert (steps[2]["actor"], steps[2]["kind"], steps[2]["text"]) == ("code", "deny", "Not now")


def test_a_deferred_call_has_a_step(play):
    code = """
async def later(*_):
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "defer"}}
go(hooks={"PreToolUse": [HookMatcher(hooks=[later])]})"""
    steps = told(*play(START + code, [{"calls": [{"tool": "mcp__shop__look", "input": {"id": "1"}}]}]))
    assert [(step["actor"], step["kind"]) for step in steps[1:]] == [("anthropic", "reply"), ("hook", "defer")]


SESSIONS = (
    START
    + 'first = go("A", system_prompt="Be brief.")\ngo("B", resume=first, fork_session=True)\ngo("C", resume=first)'
)
REPLIES = [{"say": "a"}, {"say": "c", "request_lacks": "from the fork"}, {"say": "from the fork", "fork": True}]


def test_steps_name_their_session_and_its_fork(play):
    problem, run = play(SESSIONS, REPLIES)
    assert run.outcome["stdout"] == "a\nfrom the fork\nc\n"
    replies = [step for step in told(problem, run) if step["kind"] == "reply"]
    assert [(step["text"], step["session"], step.get("fork_of")) for step in replies] == [
        ("a", 1, None),
        ("c", 1, None),
        ("from the fork", 2, 1),
    ]


def test_the_recording_fails_once_the_code_stops_doing_it(site):
    site.write("docs/index.md", page := block(SESSIONS, "replies=a"))
    site.write("docs/replies/a.yml", yaml.dump({"replies": [{"say": each} for each in "abc"]}))
    assert site.problems("snippets", "--update") == []
    for dropped in (", fork_session=True", '"C", resume=first', ', system_prompt="Be brief."', '"tools": [], '):
        site.write("docs/index.md", page.replace(dropped, '"C"' * ("resume" in dropped)))
        assert "differs from its recording" in site.only_problem("snippets"), dropped
