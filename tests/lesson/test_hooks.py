"""What lesson 6 says that hooks do, beyond what its own snippets show. An upgrade that changes one fails here."""

from typing import get_args

import pytest
from claude_agent_sdk.types import HookEvent

from lesson.programs import AGENT
from sites import ROOT, inventory_of

SHOP = (
    AGENT
    + """
ran, fired = [], []
@tool("refund_order", "Refund.", {"type": "object", "properties": {}})
async def refund_order(args):
    ran.append(args)
    if args.get("case") == "raises in the tool":
        raise RuntimeError("bank is down")
    text = args.get("returns", "refunded")
    return {"content": [{"type": "text", "text": text}], "is_error": args.get("case") == "is_error"}
def shop(hooks, **options):
    defaults = {"tools": [], "allowed_tools": ["mcp__shop__refund_order"]}
    start(mcp_servers={"shop": create_sdk_mcp_server("shop", tools=[refund_order])}, hooks=hooks, **defaults | options)
def specific(event, **fields):
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}
def decide(decision, **fields):
    return specific("PreToolUse", permissionDecision=decision, permissionDecisionReason="over the limit", **fields)
def answering(answers):
    async def hook(data, tool_use_id, context):
        return answers.get(data["tool_input"]["case"], {})
    return hook
def noting(label):
    async def hook(data, tool_use_id, context):
        fired.append((label, data))
        return {}
    return hook
def labels():
    return [label for label, _ in fired]
def cases():
    return [args["case"] for args in ran]
"""
)
DONE = {"say": "Done"}


def refund(case, arguments=None, **expected):
    return {"calls": [{"tool": "mcp__shop__refund_order", "input": {"case": case, **(arguments or {})}, **expected}]}


DENIED = "[...]over the limit[...]"
FACTS = {
    "which events fire, and in what order": (
        """
events = "SessionStart UserPromptSubmit PreToolUse PostToolUse PostToolUseFailure Stop SessionEnd".split()
async def inform(data, tool_use_id, context):
    return specific("UserPromptSubmit", additionalContext="a gold customer")
hooks = {event: [HookMatcher(hooks=[noting(event)])] for event in events}
hooks["UserPromptSubmit"].append(HookMatcher(hooks=[inform]))
shop(hooks)
failure = ["PreToolUse", "PostToolUseFailure"]
assert labels() == ["UserPromptSubmit", "PreToolUse", "PostToolUse", *failure, *failure, "Stop"], labels()
assert "bank is down" in fired[4][1]["error"]
assert fired[2][1]["tool_response"] == [{"type": "text", "text": "refunded"}]""",
        [
            refund("works") | {"request_has": "a gold customer"},
            refund("raises in the tool", error="[...]bank is down[...]"),
            refund("is_error", error="refunded"),
            DONE,
        ],
    ),
    "which matchers match": (
        """
hits = [None, "mcp__shop__refund_order", "mcp__shop__.*", "Bash|mcp__shop__refund_order"]
misses = ["refund_order", "mcp__shop", "Write|Edit", ".*4412.*"]
shop({"PreToolUse": [HookMatcher(matcher=each, hooks=[noting(each)]) for each in hits + misses]})
assert set(labels()) == set(hits), labels()""",
        [refund("4412", result="refunded"), DONE],
    ),
    "a denial beats an approval, hooks overlap, and no later hook fires": (
        """
approved = asyncio.Event()
async def deny(data, tool_use_id, context):
    await approved.wait()
    return decide("deny")
async def approve(data, tool_use_id, context):
    approved.set()
    return decide("allow")
after = [HookMatcher(hooks=[noting("after")])]
shop({"PreToolUse": [HookMatcher(hooks=[deny, approve])], "PostToolUse": after, "PostToolUseFailure": after})
assert not ran and not fired and seen[-1].subtype == "success" and len(seen[-1].permission_denials) == 1""",
        [refund("denied", error=DENIED), DONE],
    ),
    "allow approves unless a rule objects, and an empty answer or a new input does not": (
        """
answers = {
    "allow": decide("allow", updatedInput={"id": "C-7"}),
    "rewritten": specific("PreToolUse", updatedInput={"id": "C-17"}),
}
async def approve(data, tool_use_id, context):
    fired.append(data["tool_input"]["command"])
    return decide("allow")
shop(
    {"PreToolUse": [
        HookMatcher(matcher="mcp__shop__.*", hooks=[answering(answers)]),
        HookMatcher(matcher="Bash", hooks=[approve]),
    ]},
    tools=["Bash"],
    allowed_tools=[],
    permission_mode="default",
    settings='{"permissions": {"deny": ["Bash(echo denied)"], "ask": ["Bash(echo asked)"]}}',
)
assert ran == [{"id": "C-7"}] and fired == ["echo hi", "echo denied", "echo asked"], (ran, fired)""",
        [
            refund("allow"),
            refund("empty", error="[...]"),
            refund("rewritten", error="[...]"),
            {"calls": [{"tool": "Bash", "input": {"command": "echo hi"}, "result": "hi"}]},
            {"calls": [{"tool": "Bash", "input": {"command": "echo denied"}, "error": "[...]"}]},
            {"calls": [{"tool": "Bash", "input": {"command": "echo asked"}, "error": "[...]"}]},
            DONE,
        ],
    ),
    "hooks apply inside a subagent": (
        """
shop(
    {
        "PreToolUse": [HookMatcher(matcher="mcp__shop__.*", hooks=[answering({"denied": decide("deny")})])],
        **{event: [HookMatcher(hooks=[noting(event)])] for event in ("SubagentStart", "SubagentStop", "Stop")},
    },
    tools=["Agent"],
    agents={"billing": AgentDefinition(description="a", prompt="b")},
)
assert not ran and labels() == ["SubagentStart", "SubagentStop", "Stop"], labels()""",
        [
            {
                "calls": [
                    {
                        "tool": "Agent",
                        "input": {
                            "subagent_type": "billing",
                            "description": "a",
                            "prompt": "Refund it",
                            "run_in_background": False,
                        },
                    }
                ]
            },
            refund("denied", error=DENIED) | {"when": "Refund it"},
            {"when": "Refund it", "say": "Denied"},
            DONE,
        ],
    ),
    "updatedInput replaces the whole input, and the history keeps the original": (
        """
answers = {"asked for": specific("PreToolUse", updatedInput={"id": "C-7"})}
shop({"PreToolUse": [HookMatcher(hooks=[answering(answers)])]})
assert ran == [{"id": "C-7"}], ran""",
        [refund("asked for"), DONE | {"request_has": "asked for", "request_lacks": "C-7"}],
    ),
    "what the model reads after a tool": (
        """
shell = {"stdout": "masked", "stderr": "", "interrupted": False}
answers = {
    "block": {"decision": "block", "reason": "too late"},
    "notes": {"systemMessage": "for the person", **specific("PostToolUse", additionalContext="for the model")},
    "string": specific("PostToolUse", updatedToolOutput="masked"),
    "shape": specific("PostToolUse", updatedToolOutput=shell),
}
async def after(data, tool_use_id, context):
    case = data["tool_input"].get("case") or data["tool_input"]["description"]
    if case == "raises":
        raise ConnectionError
    return answers[case]
shop({"PostToolUse": [HookMatcher(hooks=[after], on_failure="block")]}, tools=["Bash"])
assert cases() == ["block", "notes", "string", "raises"]""",
        [
            refund("block", result="refunded[...]"),
            refund("notes", result="refunded[...]") | {"request_has": "too late"},
            refund("string", result="masked") | {"request_has": "for the model", "request_lacks": "for the person"},
            refund("raises", result="refunded[...]"),
            {"calls": [{"tool": "Bash", "input": {"command": "echo hi", "description": "string"}, "result": "hi"}]},
            {"calls": [{"tool": "Bash", "input": {"command": "echo hi", "description": "shape"}, "result": "masked"}]},
            DONE,
        ],
    ),
    "a Stop hook is overruled after eight blocks with no call between them, and the run is a success": (
        """
async def insist(data, tool_use_id, context):
    fired.append(data["stop_hook_active"])
    return {"decision": "block", "reason": "not yet"}
shop({"Stop": [HookMatcher(hooks=[insist])]})
assert fired == [False, *[True] * 11] and seen[-1].subtype == "success" and not seen[-1].is_error, fired""",
        # The call wipes out the three blocks before it.
        [DONE, *[DONE | {"request_has": "not yet"}] * 2, refund("is_error", error="refunded"), *[DONE] * 9],
    ),
}

BROKEN_GATE = """
async def gate(data, tool_use_id, context):
    case = data["tool_input"]["case"]
    if case == "raises":
        raise ConnectionError
    mistakes = {"none": None, "misspelt": decide("Deny"), "misplaced": {"permissionDecision": "deny"}}
    return {"denied": decide("deny"), "empty": {}, **mistakes}[case]
async def hang(data, tool_use_id, context):
    await asyncio.Event().wait()
shop({"PreToolUse": [
    HookMatcher(matcher="mcp__shop__.*", hooks=[gate], on_failure=ON_FAILURE),
    HookMatcher(matcher="Bash", hooks=[hang], timeout=0.1, on_failure=ON_FAILURE),
    HookMatcher(matcher="refund_order", hooks=[noting("missed")], on_failure=ON_FAILURE),
]}, tools=["Bash"])
assert cases() == RUNS and not fired, ran
"""


@pytest.mark.parametrize("fact", FACTS)
def test_fact(play, fact):
    code, replies = FACTS[fact]
    assert play(SHOP + code, replies)[0] is None


@pytest.mark.parametrize(
    ("on_failure", "runs"),
    [(None, ["raises", "none", "misspelt", "misplaced", "empty"]), ("block", ["misplaced", "empty"])],
)
def test_which_calls_get_past_a_broken_gate(play, on_failure, runs):
    replies = [
        refund(case, **({"result": "refunded"} if case in runs else {"error": "[...]"}))
        for case in ("denied", "raises", "none", "misspelt", "misplaced", "empty")
    ]
    hangs = {"calls": [{"tool": "Bash", "input": {"command": "echo hi"}, "error": "[...]timeout[...]"}]}
    settings = f"ON_FAILURE, RUNS = {on_failure!r}, {runs}"
    assert play(SHOP + settings + BROKEN_GATE, [*replies, hangs, DONE])[0] is None


def test_python_has_ten_events():
    assert {get_args(each)[0] for each in get_args(HookEvent)} == {
        *("UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop"),
        *("SubagentStart", "SubagentStop", "PreCompact", "PermissionRequest", "Notification"),
    }


def test_the_exercises_solutions_work_on_the_real_sdk(play):
    solutions = [
        each.code
        for each in inventory_of(ROOT).snippets
        if each.language == "en" and each.label in ("hook-denies-refund", "hook-hides-card")
    ]
    code = """
shop({
    "PreToolUse": [HookMatcher(hooks=[limit_refund], on_failure="block")],
    "PostToolUse": [HookMatcher(hooks=[hide_card], on_failure="block")],
})
assert cases() == ["small"], ran"""
    replies = [
        refund("large", {"amount": 501}, error="[...]escalate_to_human[...]"),
        refund("small", {"amount": 500, "returns": '{"card": "5555444433331111"}'}, result='{"card": "1111"}'),
        DONE,
    ]
    assert play("\n".join([*solutions, SHOP, code]), replies)[0] is None
