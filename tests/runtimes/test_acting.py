"""Which lines each step points at, and which tools have a step, on the real SDKs."""

import re

import pytest

from devtools.agent_runs import DELEGATES, START, delegation, look
from lessonkit.runtimes.acting import MAX_CALLS
from lessonkit.standin.story import steps_of

CALL = {"tool": "find", "input": {"id": "7"}}
ONE_CALL = [{"calls": [CALL]}, {"say": "a"}]
HEAD = """
import anthropic, asyncio
from anthropic.lib.tools import ToolError
ASK = {"model": "claude-opus-5", "max_tokens": 99, "messages": [{"role": "user", "content": "a"}]}
TOOLS = [{"name": "find", "input_schema": {"type": "object"}}]
client = anthropic.Anthropic()
"""


@pytest.fixture
def steps(play):
    """Programs label their lines, as `# A`. A step is told by the labels on its lines."""

    def steps(code, replies, fails=False):
        problem, run = play(code, replies)
        assert bool(problem) == fails, problem
        source, told = run.job["parts"][-1]["code"].split("\n"), []
        for step in steps_of(run.playback, run.authored, run.acted):
            lines = "\n".join(line for first, last in step.get("lines", []) for line in source[first - 1 : last])
            flags = [flag for flag in ("unsent", "failed") if step.get(flag)]
            words = [
                step["actor"],
                step["kind"],
                *flags,
                step.get("place"),
                "".join(re.findall(r"# (\w)$", lines, re.M)),
            ]
            told.append(" ".join(filter(None, words)))
        steps.texts = [step["text"] for step in steps_of(run.playback, run.authored, run.acted)]
        return told

    return steps


def manual(result, before="", after="client.messages.create(**ASK, tools=TOOLS)  # D"):
    return f"""{HEAD}
{before}
reply = client.messages.create(  # A
    **ASK, tools=TOOLS
)  # B
calls = [b for b in reply.content if b.type == "tool_use"]
results = [{{"type": "tool_result", "tool_use_id": b.id, "content": {result}}} for b in calls]  # C
ASK["messages"] += [{{"role": "assistant", "content": reply.content}}, {{"role": "user", "content": results}}]
{after}
"""


FIND = "def find(id):  # F\n    return 'found ' + id  # G\n"


def test_a_manual_loop(steps):
    assert steps(manual("find(**b.input)", FIND), ONE_CALL) == [
        *("code request AB", "anthropic reply AB", "code tool FGC", "code results D", "anthropic reply D")
    ]


@pytest.mark.parametrize(
    ("result", "before", "step"),
    [
        ("TABLE[b.name](**b.input)", FIND.replace("find", "other") + "TABLE = {'find': other}", "code tool FGC"),
        ("other(b.input['id'])", FIND.replace("find", "other"), "code tool FGC"),
        ("run(b)", FIND + "def run(b):\n    return find(**b.input)  # R", "code tool FGR"),
        ("'in place'", "", "code supply C"),
        ("'denied'", FIND + "find('7')", "code answer C"),
        ("run(b)", FIND + "def run(b):\n    return 'denied'", "code answer C"),
    ],
)
def test_however_the_loop_reaches_its_tool_or_does_not(steps, result, before, step):
    assert steps(manual(result, before), ONE_CALL)[2] == step


def test_of_two_calls_only_the_one_that_ran_has_a_tools_step(steps):
    replies = [{"calls": [{"tool": "find", "input": {"id": "6"}}, CALL]}, {"say": "a"}]
    told = steps(manual("find(**b.input) if b.input['id'] == '7' else 'no'", FIND), replies)
    assert told[2:4] == ["code answer C", "code tool FGC"]


def test_a_function_that_ran_too_often_to_follow_is_not_said_not_to_have_run(steps):
    code = manual("find(**b.input)", FIND).replace(
        "reply = ", "client.messages.create(**ASK)\n[find('1') for _ in range(N)]\nreply = "
    )
    assert steps(code.replace("(N)", f"({MAX_CALLS})"), [{"say": "a"}, *ONE_CALL])[4] == "code supply C"


def test_a_result_that_is_never_sent_or_is_refused(steps):
    assert steps(manual("find(**b.input)", FIND, ""), ONE_CALL[:1])[2:] == ["code tool unsent FGC"]
    assert steps.texts[2] == "found 7"
    wrong = manual("find(**b.input)", FIND).replace("b.id", "'toolu_wrong'")
    assert steps(wrong, ONE_CALL, fails=True)[2:] == ["code tool unsent FGC", "anthropic refusal failed D"]


def test_a_tool_that_ends_the_program(steps):
    told = steps(manual("find(**b.input)", FIND.replace("'found ' + id", "1 / 0")), ONE_CALL, fails=True)
    assert (told[2:], steps.texts[2]) == (["code tool unsent failed FGC"], "ZeroDivisionError: division by zero")


def runner(body="pass", does="return 'found'", limit=9):
    return f"""{HEAD}
@anthropic.beta_tool(name="find")  # E
def search(id: str) -> str:  # F
    {does}  # G
runner = client.beta.messages.tool_runner(**ASK, tools=[search], max_iterations={limit})
for message in runner:  # L
    {body}  # M
"""


def asynchronous(code):
    code, loop = code.split("for message")
    code = code.replace("beta_tool", "beta_async_tool").replace("Anthropic()", "AsyncAnthropic()")
    code = code.replace(
        "def search(id: str) -> str:  # F", "async def search(id: str) -> str:  # F\n    await asyncio.sleep(0)"
    )
    return f"{code}async def main():\n    async for message{loop.replace('    ', '        ')}asyncio.run(main())  # Z"


@pytest.mark.parametrize("form", [str, asynchronous])
def test_the_tool_runner(steps, form):
    opening = ["sdk request L", "anthropic reply L"]
    assert steps(form(runner()), ONE_CALL) == [*opening, "sdk tool EFG", "sdk results L", "anthropic reply L"]
    assert steps(form(runner(limit=1)), ONE_CALL[:1]) == [*opening, "sdk tool unsent EFG"]
    assert steps.texts[2] == "found"
    assert steps(form(runner("break")), ONE_CALL[:1]) == opening
    denies = runner(does="raise ToolError('No')", limit=1)
    assert steps(form(denies), ONE_CALL[:1]) == [*opening, "sdk tool unsent failed EFG"]


@pytest.mark.parametrize("call", [{"tool": "find", "input": {}}, {"tool": "lose", "undeclared": True}])
def test_a_call_that_the_tool_runner_turns_down(steps, call):
    assert steps(runner(), [{"calls": [{**call, "error": "[...]"}]}, {"say": "a"}])[2] == "sdk answer failed L"


def test_a_result_that_the_program_replaces(steps):
    body = "if (sent := runner.generate_tool_call_response()): sent['content'][0]['content'] = 'Tidy'"
    assert steps(runner(body), ONE_CALL)[2:4] == ["sdk tool unsent EFG", "code new_result"]
    assert steps.texts[2:4] == ["found", "Tidy"]


def test_a_retry_is_the_sdks_doing(steps):
    assert steps(f"{HEAD}client.messages.create(**ASK)  # A", [{"error": {"status": 529}}, {"say": "a"}]) == [
        *("code request A", "anthropic error failed A", "sdk retry A", "anthropic reply A")
    ]


def test_requests_from_tasks_threads_and_streams(steps):
    code = f"""{HEAD}
import threading
async def main():
    await asyncio.gather(anthropic.AsyncAnthropic().messages.create(**ASK))  # A
asyncio.run(main())
def work():
    client.messages.create(**ASK)  # B
thread = threading.Thread(target=work)
thread.start()
thread.join()
with client.messages.stream(**ASK) as stream:  # C
    stream.get_final_text()  # D
"""
    assert steps(code, [{"say": each} for each in "abc"])[::2] == ["code request A", "code request B", "code request C"]


def session(kind):
    return f"""{HEAD}{FIND}
tools = [{{"type": "custom", "description": "a", **TOOLS[0]}}, {{"type": "agent_toolset_20260401"}}]
agent = client.beta.agents.create(name="a", model="claude-opus-5", tools=tools)  # A
environment = client.beta.environments.create(name="a", config={{"type": "{kind}"}})  # B
session = client.beta.sessions.create(agent=agent.id, environment_id=environment.id)  # C
def send(text, **event):
    event["content"] = [{{"type": "text", "text": text}}]
    client.beta.sessions.events.send(session.id, events=[event])  # S
with client.beta.sessions.events.stream(session.id) as stream:
    send("a", type="user.message")  # T
    for event in stream:  # L
        if event.type == "agent.custom_tool_use":
            found = find(**event.input)  # U
            send(found, type="user.custom_tool_result", custom_tool_use_id=event.id)  # V
        elif event.type == "agent.message":
            break
"""


@pytest.mark.parametrize(("kind", "bash"), [("cloud", "anthropic tool"), ("self_hosted", "anthropic tool yours")])
def test_managed_agents(steps, kind, bash):
    assert steps(session(kind), [{"calls": [{"tool": "bash", "input": {"command": "ls"}}]}, *ONE_CALL]) == [
        *("code create A", "code create B", "code create C", "code request ST", "anthropic reply L", bash),
        *("anthropic reply L", "code tool FGU", "code results SV", "anthropic reply L"),
    ]


AGENT = START.replace("(args):", "(args):  # F").replace("options)):", "options)):  # Q")


# A program that looks for a submodule which it didn't import gets a new interpreter, where the SDK is yet to load.
@pytest.mark.parametrize("first", ["", "import importlib\nlambda: importlib.metadata\n"])
def test_the_agent_sdk_with_hooks(steps, first):
    code = """
async def before(data, call, context):  # H
    no = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "No"}
    return {"hookSpecificOutput": no} if data["tool_input"]["id"] == "1" else {}
async def watch(data, call, context):  # W
    return {}
go(hooks={"PreToolUse": [HookMatcher(hooks=[watch, before])]})
"""
    assert steps(first + AGENT + code, [{"calls": [look("1", error="[...]No"), look("2")]}, {"say": "a"}]) == [
        *("sdk request Q", "anthropic reply Q", "hook deny H", "sdk tool F", "sdk results Q", "anthropic reply Q")
    ]


def test_calls_that_the_agent_sdk_turns_down(steps):
    write = {"tool": "Write", "input": {"file_path": "a", "content": "a"}, "error": "[...]"}
    calls = [look("1", error="[...]"), write, {"tool": "Lose", "undeclared": True, "error": "[...]"}]
    told = steps(
        AGENT + "go(allowed_tools=[], tools=['Write'], permission_mode='default')", [{"calls": calls}, {"say": "a"}]
    )
    assert told[2:5] == ["sdk answer failed Q"] * 3, steps.texts


def test_tools_that_ran_in_the_agent_sdks_last_turn(steps):
    code = """
try:
    go(tools=["Bash"], allowed_tools=["Bash", "mcp__shop__look"], max_turns=1)
except ResultError:
    pass
"""
    calls = [look("1"), {"tool": "Bash", "input": {"command": "echo ran"}}]
    assert steps(AGENT + code, [{"calls": calls}])[2:] == ["sdk tool unsent F", "sdk tool unsent Q"]
    assert steps.texts[2:] == ["saw 1", "ran"]


def test_each_prompt_of_a_client_has_its_own_lines(steps):
    code = """
async def main():
    async with ClaudeSDKClient(ClaudeAgentOptions(model="claude-opus-5", tools=[])) as client:
        await client.query("One")  # A
        async for _ in client.receive_response(): pass  # B
        await client.query("Two")  # C
        async for _ in client.receive_response(): pass  # D
asyncio.run(main())
"""
    assert steps(AGENT + code, [{"say": "a"}, {"say": "b"}]) == [
        *("sdk request A", "anthropic reply B", "sdk request C", "anthropic reply D")
    ]


def test_subagents_tools(steps):
    told = steps(DELEGATES.replace(START, AGENT), delegation(False))
    assert (told.count("sdk tool F"), {each[-1] for each in told}) == (2, {"F", "Q"})


def test_a_run_with_no_replies_is_not_traced(play):
    assert play("import anthropic, sys\nprint(sys.gettrace())", [])[1].outcome["stdout"] == "None\n"
