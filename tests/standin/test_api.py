"""The stand-in's core, called directly: no SDK client and no socket."""

import json

import pytest
from anthropic.types import Message
from anthropic.types.beta import BetaEnvironment, BetaManagedAgentsAgent, BetaManagedAgentsSession, BetaMessage
from anthropic.types.beta.sessions import BetaManagedAgentsSendSessionEvents, BetaManagedAgentsStreamSessionEvents
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from wire import AGENTS_BETA, BODY, CALL, HEADERS, TOOL, USER, events, make, post, result


def test_replies_fit_the_sdks_models():
    stand_in = make()
    first = Message.model_validate(post(stand_in, BODY)[1])
    second = BetaMessage.model_validate(post(stand_in, {**BODY, "messages": [USER, CALL, result()]})[1])
    assert (first.stop_reason, first.content[2].name, second.stop_reason) == ("tool_use", "look", "end_turn")
    assert (stand_in.playback.faults, stand_in.playback.unused) == ([], {})


@pytest.mark.parametrize(
    ("change", "beta", "message"),
    [
        ({"max_token": 1}, "", "max_token: unknown field"),
        ({"max_tokens": "9"}, "", "max_tokens: should be an integer"),
        ({"max_tokens": True}, "", "max_tokens: should be an integer"),
        ({"max_tokens": -1}, "", "max_tokens: can't be negative"),
        ({"model": "claude-opus-55"}, "", "model: unknown model"),
        ({"messages": []}, "", "messages: at least one"),
        ({"messages": [{"role": "human", "content": "a"}]}, "", "messages.0.role: 'human' is not allowed"),
        ({"messages": [{"role": "user"}]}, "", "messages.0.content: this field is required"),
        ({"messages": [{"role": "user", "content": [{"type": "text", "txt": "a"}]}]}, "", "messages.0.content.0.txt"),
        ({"tools": [{"name": "look", "parameters": {}}]}, "", "tools.0.parameters: unknown field"),
        ({"messages": [USER, CALL, USER]}, "", "messages.1: tool_use ids have no tool_result"),
        ({"messages": [USER, CALL, result("other")]}, "", "messages.2.content.0.tool_use_id: 'other' matches no"),
        ({"messages": [USER, result()]}, "", "messages.1.content.0.tool_use_id"),
        ({"messages": [USER, CALL, result(content={"a": 1})]}, "", "messages.2.content.0.content: should be"),
        ({"thread": {"type": "create"}}, AGENTS_BETA, "thread: needs the beta header"),
        ({"thread": {"type": "continue", "previous_message_id": "a"}}, "message-threads-2026-08-12", "no thread"),
        (
            {"output_config": {"task_budget": {"type": "tokens", "total": 20_000}}},
            AGENTS_BETA,
            "task-budgets-2026-03-13",
        ),
        ({"output_config": {"task_budget": {"type": "tokens", "total": 19_999}}}, "task-budgets-2026-03-13", "20000"),
        ({"tools": []}, "", "calls the tool 'look', which the request doesn't declare"),
    ],
)
def test_refuses(change, beta, message):
    stand_in = make()
    status, body = post(stand_in, BODY | change, beta=beta)
    assert status in (400, 404)
    assert message in body["error"]["message"]
    assert len(stand_in.playback.faults) == 1
    assert len(stand_in.playback.unused) == 2


def test_refuses_missing_headers_and_unknown_routes():
    assert post(make(), BODY, headers={})[0] == 401
    assert "anthropic-version" in post(make(), BODY, headers={"x-api-key": "a"})[1]["error"]["message"]
    assert AGENTS_BETA in post(make(), {}, "/v1/agents")[1]["error"]["message"]
    assert "doesn't serve POST /v1/files" in post(make(), {}, "/v1/files")[1]["error"]["message"]


def test_never_invents_a_reply():
    assert "no reply left" in post(make([]), BODY)[1]["error"]["message"]


def test_a_scripted_refusal_must_happen():
    expected, unexpected = make([{"refused": "model"}]), make([{"refused": "model"}])
    post(expected, BODY | {"model": "a"})
    post(unexpected, BODY)
    assert (expected.playback.faults, expected.playback.unused) == ([], {})
    assert "expects a refusal" in unexpected.playback.faults[0].message


def test_a_wrong_tool_result_is_a_fault():
    stand_in = make()
    post(stand_in, BODY)
    post(stand_in, {**BODY, "messages": [USER, CALL, result(content="other")]})
    assert [fault.message for fault in stand_in.playback.faults] == [
        "the tool look returned 'other', but the script expects 'ok'"
    ]


def test_replies_go_by_conversation_not_by_arrival():
    stand_in = make([{"say": "main"}, {"when": "Count", "say": "helper"}])
    prompts = ("Count the files", "Hi")
    replies = [post(stand_in, BODY | {"messages": [USER | {"content": text}]})[1] for text in prompts]
    assert [reply["content"][-1]["text"] for reply in replies] == ["helper", "main"]


def test_a_managed_session_fits_the_sdks_models():
    stand_in = make()

    def call(path, body):
        return post(stand_in, body, f"/v1/{path}", AGENTS_BETA)[1]

    def stream():
        headers = {**HEADERS, "anthropic-beta": AGENTS_BETA}.items()
        return stand_in.handle("GET", f"/v1/sessions/{session.id}/events/stream", headers, b"")

    def send(**event):
        return call(
            f"sessions/{session.id}/events", {"events": [event | {"content": [{"type": "text", "text": "ok"}]}]}
        )

    agent = call("agents", {"name": "a", "model": "claude-opus-5", "tools": [TOOL | {"type": "custom"}]})
    environment = BetaEnvironment.model_validate(call("environments", {"name": "a"}))
    wanted = {"agent": BetaManagedAgentsAgent.model_validate(agent).id, "environment_id": environment.id}
    assert "no environment" in call("sessions", wanted | {"environment_id": "a"})["error"]["message"]
    session = BetaManagedAgentsSession.model_validate(call("sessions", wanted))
    early = stream()
    BetaManagedAgentsSendSessionEvents.model_validate(send(type="user.message"))
    assert list(events(stream())) == []
    assert "is waiting" in send(type="user.message")["error"]["message"]
    assert "no pending" in send(type="user.custom_tool_result", custom_tool_use_id="a")["error"]["message"]
    send(type="user.custom_tool_result", custom_tool_use_id="sevt_01_1")
    seen = list(map(TypeAdapter(BetaManagedAgentsStreamSessionEvents).validate_python, events(early)))
    stops = [event.stop_reason.type for event in seen if event.type == "session.status_idle"]
    assert stops == ["requires_action", "end_turn"]


WORDS = st.sampled_from(["type", "text", "role", "user", "content", "tool_result", "name", "assistant"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)


@given(st.sampled_from([*BODY, "system", "thread", "output_config", "stream"]), JSON, st.sampled_from(["", "a"]))
def test_any_body_gets_an_answer(field, value, beta):
    body = json.dumps(BODY | {field: value}).encode()
    response = make().handle("POST", "/v1/messages", {**HEADERS, "anthropic-beta": beta}.items(), body)
    assert response.status in (200, 400, 404)
