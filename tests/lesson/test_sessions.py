"""What the lesson on sessions says that the Agent SDK does, beyond what its own snippets show."""

import pytest

from sites import ROOT, inventory_of

ASK = """
import asyncio, os, pathlib, tempfile
from claude_agent_sdk import *
os.environ["CLAUDE_CONFIG_DIR"] = tempfile.mkdtemp()
seen = []
def ask(prompt, **options):
    async def main():
        async for message in query(prompt=prompt, options=ClaudeAgentOptions(**options)):
            seen.append(message)
    seen.clear()
    asyncio.run(main())
    return seen[-1].session_id
def init():
    return next(each.data for each in seen if isinstance(each, SystemMessage) and each.subtype == "init")
def fails(prompt, **options):
    try:
        ask(prompt, **options)
    except ResultError:
        return True
    return False
"""


def reply(has=(), lacks=(), **more):
    expected = {"request_has": list(has), "request_lacks": list(lacks)}
    return {"say": "Done"} | {key: texts for key, texts in expected.items() if texts} | more


FACTS = {
    "continue takes the folder's latest session, even a fork, and starts one if there is none": (
        """
first = ask("alpha-1")
fork = ask("bravo-2", resume=first, fork_session=True)
assert ask("charlie-3", continue_conversation=True) == fork != first
assert ask("delta-4", continue_conversation=True, cwd=tempfile.mkdtemp()) not in (first, fork)
""",
        [reply(), reply(["alpha-1"]), reply(["alpha-1", "bravo-2"]), reply(lacks=["alpha-1"])],
    ),
    "fork_session without resume starts blank": (
        "assert ask('alpha-1') != ask('bravo-2', fork_session=True)",
        [reply(), reply(lacks=["alpha-1"])],
    ),
    "resume finds a session from another folder, and by name": (
        """
first = ask("alpha-1")
assert ask("bravo-2", resume=first, cwd=tempfile.mkdtemp()) == first
rename_session(first, "order-4412")
assert ask("charlie-3", resume="order-4412") == first
""",
        [reply(), reply(["alpha-1"]), reply(["alpha-1", "bravo-2"])],
    ),
    "an id is no use without the local transcript, or a store and the same folder": (
        """
store = InMemorySessionStore()
first = ask("alpha-1", session_store=store)
home = pathlib.Path(os.environ["CLAUDE_CONFIG_DIR"])
[transcript] = home.glob(f"projects/*/{first}.jsonl")
os.environ["CLAUDE_CONFIG_DIR"] = tempfile.mkdtemp()
assert fails("bravo-2", resume=first)
assert fails("bravo-2", resume=first, session_store=store, cwd=tempfile.mkdtemp())
assert ask("charlie-3", resume=first, session_store=store) == first
copy = pathlib.Path(os.environ["CLAUDE_CONFIG_DIR"], transcript.relative_to(home))
copy.parent.mkdir(parents=True, exist_ok=True)
copy.write_bytes(transcript.read_bytes())
assert ask("delta-4", resume=first) == first
""",
        [reply(), reply(["alpha-1"]), reply(["alpha-1"], ["charlie-3"])],
    ),
    "resume keeps the model and the first system prompt, and neither tools nor MCP servers": (
        """
@tool("act", "Act.", {})
async def act(args): ...
shop = {"shop": create_sdk_mcp_server("shop", tools=[act])}
first = ask("Go", model="claude-haiku-4-5", system_prompt="rule-old", tools=[], mcp_servers=shop)
assert init()["tools"] == ["mcp__shop__act"]
ask("Go", resume=first, system_prompt="rule-new")
assert init()["model"] == "claude-haiku-4-5"
assert "Bash" in init()["tools"] and "mcp__shop__act" not in init()["tools"]
ask("Go", resume=first, system_prompt={"type": "custom", "prompt": "rule-new", "snapshot": False})
""",
        [reply(["rule-old"]), reply(["rule-old"], ["rule-new"]), reply(["rule-new"], ["rule-old"])],
    ),
    "the model is told the folder, and the new one of a fork that is given its own": (
        """
first = ask("alpha-1", tools=["Read"], cwd=tempfile.mkdtemp("-shop-folder"))
assert ask("Go", tools=["Read"], resume=first, fork_session=True, cwd=tempfile.mkdtemp("-copy-folder")) != first
""",
        [reply(["-shop-folder"]), reply(["alpha-1", "-copy-folder"])],
    ),
    "a client keeps one session": (
        """
async def chat():
    async with ClaudeSDKClient(ClaudeAgentOptions(tools=[])) as client:
        for prompt in ("alpha-1", "bravo-2"):
            await client.query(prompt)
            seen.append([message async for message in client.receive_response()][-1].session_id)
asyncio.run(chat())
assert seen[0] == seen[1]
""",
        [reply(), reply(["alpha-1", "bravo-2"])],
    ),
}


@pytest.mark.parametrize("fact", FACTS)
def test_fact(play, fact):
    code, replies = FACTS[fact]
    assert play(ASK + code, replies)[0] is None


def test_resume_and_fork_warn_of_a_changed_file_that_was_written_but_not_of_one_only_read(play):
    program = """
policy = pathlib.Path("policy.txt")
policy.write_text("days-30")
options = {"tools": ["Read", "Write"], "permission_mode": "acceptEdits"}
first = ask("Go", **options)
policy.write_text("days-7")
pathlib.Path("offer.txt").write_text("offer-new")
assert ask("Go", resume=first, fork_session=True, **options) != first
ask("Go", resume=first, **options)
"""
    read = {"tool": "Read", "input": {"file_path": "policy.txt"}}
    write = {"tool": "Write", "input": {"file_path": "offer.txt", "content": "offer-old"}}
    stale = reply(["days-30", "offer.txt changed on disk", "offer-new"], ["days-7"])
    problem, run = play(ASK + program, [{"calls": [read, write]}, reply(), stale, stale])
    assert problem is None
    # The one mention of the file that was read is the model's own call.
    assert [str(sent.body).count("policy.txt") for sent in run.playback.requests] == [0, 1, 1, 1]


@pytest.fixture(scope="module")
def solutions():
    return {each.label: each.code for each in inventory_of(ROOT).snippets if each.language == "en"}


def test_the_exercises_solutions_drive_the_real_sdk(play, solutions):
    program = """
denied = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "on-hold"}
async def gate(*_):
    return {"hookSpecificOutput": denied}
base = {"tools": ["Read"], "hooks": {"PreToolUse": [HookMatcher(hooks=[gate])]}}
sessions = {}
sessions["ana"] = ask("alpha-1", **options_for("ana", sessions, base))
assert ask("bravo-2", **options_for("ana", sessions, base, explore=True)) != sessions["ana"]
assert ask(change_notice(before, now), **options_for("ana", sessions, base)) == sessions["ana"]
assert init()["tools"] == ["Read"]
"""
    read = {"tool": "Read", "input": {"file_path": "policy.txt"}, "error": "[...]on-hold"}
    resumed = reply(["alpha-1", "policy.txt: modified"], ["bravo-2"], calls=[read])
    code = "\n".join([ASK, solutions["session-options"], solutions["session-change-notice"], program])
    assert play(code, [reply(), reply(["alpha-1"]), resumed, reply()])[0] is None
