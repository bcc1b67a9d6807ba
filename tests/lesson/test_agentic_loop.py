"""What lesson 1 says that the SDKs and its programs do, beyond what its own snippets show."""

from typing import get_args

import pytest
from anthropic.types import StopReason

from lesson.programs import AGENT, RUNNER
from sites import ROOT, inventory_of

LESSON = "docs/dominio-1/loop-agentico/index.en.md"
ACT, DONE = {"tool": "act"}, {"say": "Done"}
LOOK_UP = {"calls": [{"tool": "lookup_order", "input": {"order_id": "4412"}}]}

MANUAL = """
import anthropic
client = anthropic.Anthropic()
question = {"role": "user", "content": "Go"}
def ask(*later, **options):
    tools = [{"name": "act", "strict": True, "input_schema": {"type": "object", "additionalProperties": False}}]
    return client.messages.create(
        model="claude-opus-5", max_tokens=9, tools=tools, messages=[question, *later], **options
    )
def user(*blocks):
    return {"role": "user", "content": list(blocks)}
"""
ANSWERING = (
    MANUAL
    + """
reply = ask()
whole = {"role": "assistant", "content": reply.content}
text = {"type": "text", "text": "Here"}
calls = [block for block in reply.content if block.type == "tool_use"]
results = [{"type": "tool_result", "tool_use_id": call.id, "content": "done"} for call in calls]
"""
)
TWO_CALLS = {"say": "Looking", "calls": [ACT, ACT]}
REFUSED = {
    "a call with no result": ("whole, user(results[0])", "tool_result"),
    "text before the results": ("whole, user(text, *results)", "tool_result"),
    "results whose calls were dropped": ("{'role': 'assistant', 'content': 'Looking'}, user(*results)", "tool_use_id"),
}


@pytest.fixture(scope="module")
def programs():
    return {each.label: each.code for each in inventory_of(ROOT).snippets if each.id.startswith(LESSON)}


def test_the_page_lists_the_eight_stop_reasons_of_the_sdk():
    assert len(get_args(StopReason)) == 8
    for page in (ROOT / LESSON).parent.glob("index.*.md"):
        listed = [line.split("`")[1] for line in page.read_text("utf-8").splitlines() if line.startswith("- **`")]
        assert sorted(listed) == sorted(get_args(StopReason)), page.name


def test_no_stop_reason_raises(play):
    reasons = [reason for reason in get_args(StopReason) if reason != "tool_use"]
    code = f"for _ in range({len(reasons)}):\n    print(ask(stop_sequences=['END']).stop_reason)"
    problem, run = play(MANUAL + code, [{"say": "Or", "stop_reason": reason} for reason in reasons])
    assert (problem, run.outcome["stdout"].split()) == (None, reasons)


def test_the_client_keeps_no_history(play):
    replies = [{"say": "Shipped"}, DONE | {"request_lacks": "Shipped"}]
    assert play(MANUAL + "ask()\nask()", replies)[0] is None


@pytest.mark.parametrize("mistake", REFUSED)
def test_a_malformed_answer_raises_a_400(play, mistake):
    messages, words = REFUSED[mistake]
    code = f"try:\n    ask({messages})\nexcept anthropic.BadRequestError as error:\n    print(error.status_code)"
    problem, run = play(ANSWERING + code, [TWO_CALLS, {"refused": words}])
    assert (problem, run.outcome["stdout"]) == (None, "400\n")


@pytest.mark.parametrize("reason", ["max_tokens", "refusal"])
def test_the_runner_stops_without_running_an_interrupted_replys_calls(play, reason):
    code = RUNNER + f"assert start().until_done().stop_reason == {reason!r} and not ran"
    assert play(code, [{"calls": [ACT, ACT], "stop_reason": reason}])[0] is None


@pytest.mark.parametrize("reason", ["max_tokens", "refusal"])
def test_an_eager_runner_may_already_have_run_one(play, reason):
    code = RUNNER + f"assert start(stream=True, run_tools_eagerly=True).until_done().stop_reason == {reason!r} and ran"
    assert play(code, [{"calls": [ACT, ACT], "stop_reason": reason}])[0] is None


def test_an_api_error_is_an_agent_sdk_success_with_is_error_and_then_raises(play):
    code = "try:\n    start(tools=[])\nexcept ResultError:\n    print(seen[-1].subtype, seen[-1].is_error)"
    # The Agent SDK asks for an unknown model twice before it gives up.
    problem, run = play(AGENT.replace("claude-opus-5", "claude-oops-5") + code, [{"refused": "claude-oops-5"}] * 2)
    assert (problem, run.outcome["stdout"]) == (None, "success True\n")


@pytest.mark.parametrize(
    ("replies", "last_line"),
    [
        ([LOOK_UP, DONE], "Done"),
        ([LOOK_UP] * 20, "Unfinished task: tool_use"),
        ([{"say": "Order 44", "stop_reason": "max_tokens"}], "Unfinished task: max_tokens"),
    ],
    ids=["one lookup fewer", "out of turns", "cut off"],
)
def test_the_loop_follows_the_model_and_says_how_it_ended(play, programs, replies, last_line):
    problem, run = play(programs["whole-loop"], replies)
    assert (problem, run.outcome["stdout"].splitlines()[-1]) == (None, last_line)
