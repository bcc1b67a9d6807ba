"""What the lesson on enforcement says that the SDKs do, beyond what its own snippets show."""

import pytest

from lesson.programs import AGENT, RUNNER
from sites import ROOT, inventory_of

SHOP = (
    AGENT
    + """
log = []
def logged(name, **settings):
    @tool(name, name, {}, **settings)
    async def handler(args):
        log.append(name)
        return {"content": [{"type": "text", "text": "done"}]}
    return handler
def shop(*tools):
    return {"tools": [], "mcp_servers": {"shop": create_sdk_mcp_server("shop", tools=list(tools))}}
def deciding(**decisions):
    async def hook(data, tool_use_id, context):
        decision = decisions.get(data["tool_name"].removeprefix("mcp__shop__"))
        output = {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": "gated"}
        return {"hookSpecificOutput": output} if decision else {}
    return {"PreToolUse": [HookMatcher(hooks=[hook])]}
"""
)
DEFERRED = (
    SHOP
    + """
options = shop(logged("refund")) | {"allowed_tools": ALLOWED}
start(**options, hooks=deciding(refund="defer"))
paused = seen[-1]
assert (paused.subtype, paused.is_error, paused.stop_reason, log) == ("success", False, "tool_deferred", [])
"""
)
STRUCTURED = (
    AGENT
    + """
schema = {"type": "object", "properties": {"cause": {"type": "string"}}, "required": ["cause"]}
start(tools=[], output_format={"type": "json_schema", "schema": schema})
"""
)
DONE = {"say": "Done"}


def call(name, **expected):
    return {"tool": f"mcp__shop__{name}", **expected}


FACTS = {
    "allowed_tools skips can_use_tool, with a warning, but not a hook": (
        SHOP
        + """
import warnings
asked = []
async def refuse(name, arguments, context):
    asked.append(name)
    return PermissionResultDeny(message="refused")
with warnings.catch_warnings(record=True) as caught:
    start(
        **shop(*map(logged, ["listed", "unlisted", "hooked", "asking"])),
        allowed_tools=["mcp__shop__listed", "mcp__shop__hooked", "mcp__shop__asking"],
        can_use_tool=refuse,
        hooks=deciding(hooked="deny", asking="ask"),
    )
assert (log, asked) == (["listed"], ["mcp__shop__unlisted", "mcp__shop__asking"])
assert CanUseToolShadowedWarning in [each.category for each in caught]""",
        [
            {
                "calls": [
                    call("listed", result="done"),
                    call("unlisted", error="refused"),
                    call("hooked", error="[...]gated[...]"),
                    call("asking", error="refused"),
                ]
            },
            DONE,
        ],
    ),
    "a tool refuses with is_error, and calls run in order unless both are read-only": (
        SHOP
        + """
def pair(name, check_is_read_only, gate_is_read_only):
    finished, gate_was_checked = [], asyncio.Event()
    @tool(f"check_{name}", "a", {}, annotations=ToolAnnotations(readOnlyHint=check_is_read_only))
    async def check(args):
        await (gate_was_checked.wait() if gate_is_read_only else asyncio.sleep(0.2))
        finished.append(name)
        return {"content": [{"type": "text", "text": "done"}]}
    @tool(f"gate_{name}", "a", {}, annotations=ToolAnnotations(readOnlyHint=gate_is_read_only))
    async def gate(args):
        gate_was_checked.set()
        return {"content": [{"type": "text", "text": "done" if finished else "early"}], "is_error": not finished}
    return check, gate
tools = [*pair("plain", False, False), *pair("mixed", True, False), *pair("hinted", True, True)]
start(**shop(*tools), allowed_tools=["mcp__shop__*"])""",
        [
            {"calls": [call("check_plain"), call("gate_plain", result="done")]},
            {"calls": [call("check_mixed"), call("gate_mixed", result="done")]},
            {"calls": [call("check_hinted"), call("gate_hinted", error="early")]},
            DONE,
        ],
    ),
    "resuming without the hook runs a deferred call that is in allowed_tools": (
        "ALLOWED = ['mcp__shop__refund']"
        + DEFERRED
        + "start(**options, resume=paused.session_id)\nassert log == ['refund']",
        [{"calls": [call("refund", result="done")]}, DONE, DONE],
    ),
    "resuming without the hook refuses a deferred call that is not in allowed_tools": (
        "ALLOWED = []" + DEFERRED + "start(**options, resume=paused.session_id)\nassert log == []",
        [{"calls": [call("refund", error="[...]permission[...]")]}, DONE, DONE],
    ),
    "output_format sends back an answer that breaks the schema": (
        STRUCTURED + "assert seen[-1].structured_output == {'cause': 'broken'}",
        [
            {"calls": [{"tool": "StructuredOutput", "input": {}, "error": "[...]cause[...]"}]},
            {"calls": [{"tool": "StructuredOutput", "input": {"cause": "broken"}}]},
        ],
    ),
    "output_format can succeed with no output": (
        STRUCTURED + "assert (seen[-1].subtype, seen[-1].structured_output) == ('success', None)",
        [DONE, DONE],
    ),
    "the runner runs one reply's calls in order, even after a refusal": (
        RUNNER.replace("tools=[act]", "tools=[act, check]")
        + """
@anthropic.beta_tool
def check() -> str:
    "Check."
    ran.append("check")
    raise anthropic.lib.tools.ToolError("no")
start().until_done()
assert ran == ["check", 1]""",
        [{"calls": [{"tool": "check", "error": "no"}, {"tool": "act", "result": "done"}]}, DONE],
    ),
}


@pytest.mark.parametrize("fact", FACTS)
def test_fact(play, fact):
    assert play(*FACTS[fact])[0] is None


@pytest.fixture(scope="module")
def programs():
    return {each.label: each.code for each in inventory_of(ROOT).snippets if each.language == "en"}


def test_the_gate_opens_for_neither_a_wrong_pin_nor_an_order_of_someone_else(play, programs):
    def verify(pin, **expected):
        return {"tool": "get_customer", "input": {"customer_id": "C-17", "pin": pin}, **expected}

    def refused(order_id):
        return {"tool": "refund_order", "input": {"order_id": order_id}, "error": "Verify the owner[...]"}

    replies = [
        {"calls": [verify("0000", error="The details[...]"), refused("4412")]},
        {"calls": [verify("7391", result="verified"), refused("4411")]},
        DONE,
    ]
    problem, run = play(programs["gated-refund"], replies)
    assert (problem, run.outcome["stdout"]) == (None, "Done\n")


def test_a_deferred_refund_that_is_not_approved_never_runs(play, programs):
    refund = call("refund_order", input={"order_id": "4412", "amount": 900}, error="[...]decision is final[...]")
    problem, run = play("input = lambda: 'no'\n" + programs["deferred-refund"], [{"calls": [refund]}, DONE, DONE])
    assert problem is None
    assert "tool_deferred" in run.outcome["stdout"]
    assert "Refunded:" not in run.outcome["stdout"]


def test_approving_one_deferred_refund_does_not_unlock_the_next(play, programs):
    refund = {"calls": [call("refund_order", input={"order_id": "4412", "amount": 900})]}
    problem, run = play("input = lambda: '4412'\n" + programs["deferred-refund"], [refund, DONE, refund])
    assert problem is None
    assert run.outcome["stdout"].count("Refunded:") == 1
