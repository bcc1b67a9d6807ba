"""What the lesson on subagents says that the Agent SDK does, beyond what its own snippets show."""

import pytest
from claude_agent_sdk import AgentDefinition

from lesson.programs import AGENT
from sites import ROOT, inventory_of

LOOKUP, REFUND = "mcp__shop__lookup_order", "mcp__shop__refund_order"
DONE = {"say": "Done"}
SHOP = (
    AGENT
    + f"""
refunds = []
@tool("lookup_order", "Look up.", {{}})
async def lookup_order(args):
    return {{"content": [{{"type": "text", "text": "RAW ROW"}}]}}
@tool("refund_order", "Refund.", {{}})
async def refund_order(args):
    refunds.append(1)
    return {{"content": [{{"type": "text", "text": "refunded"}}]}}
shop = dict(
    mcp_servers={{"shop": create_sdk_mcp_server("shop", tools=[lookup_order, refund_order])}},
    allowed_tools={[LOOKUP, REFUND]},
)
FOREGROUND = {{"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1"}}
def agent(**fields):
    return AgentDefinition(description="WHEN TO CALL", prompt="HOW TO WORK", **fields)
def all_of(*kinds):
    return [message for message in seen if isinstance(message, kinds)]
def events():
    return ["start" if isinstance(each, TaskStartedMessage) else "stop"
            for each in all_of(TaskStartedMessage, TaskNotificationMessage)]
"""
)


def delegate(agent, brief, **more):
    return {"tool": "Agent", "input": {"subagent_type": agent, "description": "Work", "prompt": brief, **more}}


def passing(play, code, replies):
    problem, run = play(SHOP + code, replies)
    assert problem is None
    return run


def first_request(run, topic=""):
    return next(sent.body for sent in run.playback.requests if sent.conversation.topic == topic)


def tools_seen(run, topic=""):
    return {tool["name"] for tool in first_request(run, topic).get("tools", [])} - {"DeferredToolPlaceholder"}


@pytest.fixture(scope="module")
def programs():
    return {
        each.label: each.code for each in inventory_of(ROOT).snippets if each.page.endswith("subagentes/index.en.md")
    }


@pytest.fixture(scope="module")
def solutions(programs):
    """The functions that the exercises' solutions define."""
    names = {}
    for label in ("subagent-brief-with-sources", "subagent-visible-tools"):
        exec(programs[label], names)
    return names


@pytest.mark.parametrize(
    "fields", [{"description": "a"}, {"prompt": "b"}, {"description": "a", "prompt": "b", "max_turns": 1}]
)
def test_a_definition_needs_a_description_and_a_prompt_and_has_no_max_turns(fields):
    with pytest.raises(TypeError):
        AgentDefinition(**fields)


def test_only_the_brief_goes_in_and_only_the_report_comes_out(play, solutions):
    brief = solutions["brief"]("First job", [{"fact": "late", "source": "carrier"}, {"fact": "a gift"}])
    parents = ["PARENT RULE", "PARENT WORDS", "CUSTOMER WORDS", "refunded"]
    code = """
open("CLAUDE.md", "w").write("PROJECT RULE")
async def main():
    options = ClaudeAgentOptions(
        model="claude-opus-5", system_prompt="PARENT RULE", tools=["Agent"], permission_mode="dontAsk",
        agents={"a": agent()}, **shop,
    )
    seen.extend([message async for message in query(prompt="CUSTOMER WORDS", options=options)])
asyncio.run(main())
assert "Task" in seen[0].data["tools"] and "Agent" not in seen[0].data["tools"]
assert events() == ["start", "stop", "start", "stop"]
assert len(all_of(ResultMessage)) == 1
"""
    run = passing(
        play,
        code,
        [
            {"request_has": "WHEN TO CALL", "say": "PARENT WORDS", "calls": [{"tool": REFUND, "result": "refunded"}]},
            {"calls": [delegate("a", brief, run_in_background=False) | {"result": "[...]FIRST REPORT[...]"}]},
            {
                "when": "First job",
                "request_has": ["HOW TO WORK", "PROJECT RULE", *brief.splitlines()],
                "request_lacks": parents,
                "calls": [{"tool": LOOKUP, "result": "RAW ROW"}],
            },
            {"when": "First job", "say": "FIRST REPORT"},
            {"calls": [delegate("a", "Second job", run_in_background=False)]},
            {"when": "Second job", "request_lacks": ["First job", "RAW ROW", "FIRST REPORT", *parents], **DONE},
            {"request_has": ["FIRST REPORT", *parents], "request_lacks": ["RAW ROW", "HOW TO WORK"], **DONE},
        ],
    )
    assert first_request(run, "First job")["model"] == "claude-opus-5"


def test_a_definition_picks_from_the_coordinators_tools(play, solutions):
    listed = {"omitted": None, "empty": [], "one": [LOOKUP], "extra": ["Read", "Bash"]}
    code = f"""
agents = {{name: agent(tools=tools) for name, tools in {listed}.items()}}
agents |= {{"small": agent(model="haiku"), "short": agent(tools=["lookup_order"])}}
start(tools=["Agent", "Read"], env=FOREGROUND, agents=agents, **shop)
assert len(refunds) == 2
"""
    names = [*listed, "small", "general-purpose"]
    run = passing(
        play,
        code,
        [
            {"calls": [delegate(name, f"Job {name}: use {REFUND}") for name in names]},
            *({"when": f"Job {name}", "calls": [{"tool": REFUND}]} for name in ("omitted", "general-purpose")),
            *({"when": f"Job {name}", **DONE} for name in names),
            {"calls": [delegate("short", "Job short") | {"error": "[...]unrecognized [lookup_order][...]"}]},
            DONE,
        ],
    )
    parent = tools_seen(run)
    seen = {name: tools_seen(run, f"Job {name}") for name in listed}
    assert parent == {"Agent", "Read", LOOKUP, REFUND} == tools_seen(run, "Job general-purpose")
    assert seen == {"omitted": parent, "empty": set(), "one": {LOOKUP}, "extra": {"Read"}}
    assert seen == {name: set(solutions["visible"](list(parent), tools)) for name, tools in listed.items()}
    assert "haiku" in first_request(run, "Job small")["model"]


def test_empty_tools_removes_the_agent_tool_even_if_it_is_approved(play):
    run = passing(play, "start(tools=[], allowed_tools=['Agent', 'Task'], agents={'a': agent()})", [DONE])
    assert tools_seen(run) == set()


def test_a_fork_inherits_and_outlasts_the_other_built_in_agents(play):
    code = """
env = FOREGROUND | {"CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS": "1"}
start(tools=["Agent"], system_prompt="PARENT RULE", env=env, agents={"a": agent()})
assert [each.summary for each in all_of(TaskNotificationMessage)] == ["Forked"]
"""
    run = passing(
        play,
        code,
        [
            {"say": "PARENT WORDS", "calls": [delegate("general-purpose", "Job") | {"error": "[...]not found[...]"}]},
            {"calls": [delegate("fork", "Job")]},
            {"request_has": ["PARENT RULE", "PARENT WORDS"], "say": "Forked"},
            DONE,
        ],
    )
    [offered] = [tool for tool in first_request(run)["tools"] if tool["name"] == "Agent"]
    assert '"fork"' in offered["description"]


def test_a_rule_denies_the_fork(play):
    denied = delegate("fork", "Job") | {"error": "[...]denied by permission rule[...]"}
    passing(play, "start(tools=['Agent'], disallowed_tools=['Agent(fork)'])", [{"calls": [denied]}, DONE])


@pytest.mark.parametrize(("waits", "reads"), [(False, [["Started"], ["Done"]]), (True, [["Started", "Done"]])])
def test_the_client_stops_at_the_first_result_unless_it_waits(play, waits, reads):
    code = f"""
async def main():
    options = ClaudeAgentOptions(
        model="claude-opus-5", system_prompt="PARENT RULE", tools=["Agent"],
        agents={{"a": agent(background=False)}}, wait_for_background_agents={waits},
    )
    async with ClaudeSDKClient(options) as client:
        await client.query("CUSTOMER WORDS")
        for expected in {reads}:
            results = [each async for each in client.receive_response() if isinstance(each, ResultMessage)]
            assert [(each.subtype, each.result) for each in results] == [("success", text) for text in expected]
asyncio.run(main())
"""
    passing(
        play,
        code,
        [
            {"calls": [delegate("a", "Job") | {"result": "[...]launched[...]"}]},
            {"request_lacks": "THE REPORT", "say": "Started"},
            {"when": "Job", "request_lacks": ["PARENT RULE", "CUSTOMER WORDS"], "say": "THE REPORT"},
            {"request_has": "THE REPORT", **DONE},
        ],
    )


def test_foreground_calls_in_one_reply_overlap_and_reports_name_their_calls(play):
    code = """
start(tools=["Agent"], env=FOREGROUND, agents={"a": agent()})
assert events() == ["start", "start", "stop", "stop"]
assert len(all_of(ResultMessage)) == 1
blocks = [block for message in all_of(AssistantMessage) for block in message.content]
briefs = {block.id: block.input["prompt"] for block in blocks if isinstance(block, ToolUseBlock)}
reports = {briefs[each.tool_use_id]: each.summary for each in all_of(TaskNotificationMessage)}
assert reports == {"Job 1": "One", "Job 2": "Two"}
"""
    calls = [delegate("a", "Job 1"), delegate("a", "Job 2")]
    passing(play, code, [{"calls": calls}, {"when": "Job 1", "say": "One"}, {"when": "Job 2", "say": "Two"}, DONE])


def test_only_max_turns_in_the_definition_stops_a_subagent_and_it_is_no_error(play):
    code = """
start(tools=["Agent"], max_turns=2, env=FOREGROUND, agents={"a": agent(maxTurns=3)}, **shop)
[notice] = all_of(TaskNotificationMessage)
assert notice.status == "completed" and "incomplete" in notice.summary
assert [(each.subtype, each.is_error) for each in all_of(ResultMessage)] == [("success", False)]
"""
    cut_short = delegate("a", "Job") | {"result": "[...]3-turn limit[...]incomplete[...]STILL LOOKING[...]"}
    turn = {"when": "Job", "say": "STILL LOOKING", "calls": [{"tool": LOOKUP}]}
    passing(play, code, [{"calls": [cut_short]}, turn, turn, turn, DONE])


def test_a_background_subagent_cut_short_is_no_error_either_and_its_summary_says_so(play):
    code = """
start(tools=["Agent"], agents={"a": agent(maxTurns=1)}, **shop)
[notice] = all_of(TaskNotificationMessage)
assert notice.status == "completed" and "incomplete" in notice.summary
assert [each.subtype for each in all_of(ResultMessage)] == ["success", "success"]
"""
    turn = {"when": "Job", "say": "STILL LOOKING", "calls": [{"tool": LOOKUP}]}
    told = {"request_has": ["incomplete", "STILL LOOKING"], **DONE}
    passing(play, code, [{"calls": [delegate("a", "Job")]}, {"say": "Started"}, turn, told])


def test_the_first_program_also_works_if_the_model_picks_the_foreground(play, programs):
    call = delegate("shipping", "Job", run_in_background=False)
    problem, run = play(programs["first-subagent"], [{"calls": [call]}, {"when": "Job", "say": "Fine"}, DONE])
    assert (problem, run.outcome["stdout"]) == (None, "Result: Done\n")


def test_the_parallel_program_keeps_the_last_result_if_the_model_picks_the_background(play, programs):
    replies = [{"calls": [delegate("shipping", "Job")]}, {"say": "Started"}, {"when": "Job", "say": "Fine"}, DONE]
    problem, run = play(programs["two-at-once"], replies)
    assert (problem, run.outcome["stdout"].splitlines()[-1]) == (None, "Answer: Done")
