"""What the stand-in can say, as the real SDK receives it, and what it won't play."""

import pytest

from lessonkit.standin.faults import Unplayable
from lessonkit.standin.script import Script
from sites import block
from wire import BODY, TOOL, make, post

START = """
import anthropic
client = anthropic.Anthropic()
USER = {"role": "user", "content": "Hi"}
SEARCH = {"type": "web_search_20250305", "name": "web_search"}
BODY = {"model": "claude-opus-5", "max_tokens": 999, "messages": [USER]}
def ask(**change):
    return client.messages.create(**BODY | change)
def kinds(reply):
    return [each.type for each in reply.content]
def raises(kind, action):
    try:
        action()
    except kind as error:
        return error
    assert False
def session(*tools, **settings):
    agent = client.beta.agents.create(name="a", model="claude-opus-5", tools=list(tools))
    place = client.beta.environments.create(name="a")
    return client.beta.sessions.create(agent=agent.id, environment_id=place.id, **settings).id
def turn(name, **event):
    with client.beta.sessions.events.stream(name) as stream:
        event = event or {"type": "user.message", "content": [{"type": "text", "text": "Hi"}]}
        client.beta.sessions.events.send(name, events=[event])
        for each in stream:
            yield each
            if each.type == "session.status_idle":
                break
"""
HIT = {"tool": "web_search", "returns": [{"url": "https://example.org/", "title": "A"}]}
OK = {"say": "Done"}

# The code, whose assertions must hold, and the script.
PROGRAMS = {
    "thinking by default": (
        """
reply = ask()
assert kinds(reply) == ["thinking", "text"] and reply.content[0].thinking == ""
assert kinds(ask(messages=[USER, {"role": "assistant", "content": reply.content}, USER])) == ["text"]
assert kinds(ask(model="claude-haiku-4-5")) == kinds(ask(thinking={"type": "disabled"})) == ["text"]
with client.messages.stream(**BODY, thinking={"type": "adaptive", "display": "summarized"}) as stream:
    assert stream.get_final_message().content[0].thinking == "Let me see."
""",
        [OK | {"thinking": "Hidden."}, OK | {"thinking": False}, OK, OK, OK | {"thinking": "Let me see."}],
    ),
    "streams in pieces": (
        """
with client.messages.stream(**BODY, tools=[{"name": "f", "input_schema": {"type": "object"}}]) as stream:
    deltas = [each.delta for each in stream if each.type == "content_block_delta"]
    assert stream.get_final_message().content[-1].input == {"a": "ção"}
assert len([each for each in deltas if each.type == "text_delta"]) > 1
assert [each.partial_json for each in deltas if each.type == "input_json_delta"] == ["", '{"a": ', '"ção"}']
""",
        [OK | {"calls": [{"tool": "f", "input": {"a": "ção"}}]}],
    ),
    "usage and ids": (
        """
short, long = ask(), ask(system="Many words. " * 100)
assert short.usage.input_tokens < 20 and 250 < long.usage.input_tokens < 400
assert (short._request_id, long._request_id) == ("req_0001", "req_0002")
assert ask(cache_control={"type": "ephemeral"}).usage.cache_read_input_tokens == 5000
assert client.messages.count_tokens(model="claude-opus-5", messages=[USER]).input_tokens == 412
""",
        [OK, OK, OK | {"usage": {"cache_read_input_tokens": 5000}}, {"tokens": 412}],
    ),
    "stop reasons": (
        """
assert ask(stop_sequences=["END"]).stop_sequence == "END"
assert ask().stop_details.type == "refusal"
assert ask().usage.output_tokens == 999
assert ask().stop_reason == "model_context_window_exceeded"
assert ask(max_tokens=0).content == []
""",
        [
            {"stop_reason": name}
            for name in ("stop_sequence", "refusal", "max_tokens", "model_context_window_exceeded", "max_tokens")
        ],
    ),
    "retries, with no real wait": (
        """
assert ask().stop_reason == "end_turn"
error = raises(anthropic.RateLimitError, lambda: client.with_options(max_retries=0).messages.create(**BODY))
assert error.response.headers["retry-after"] == "3600" and error.request_id == error.body["request_id"]
""",
        [
            {"error": {"status": 529}},
            {"error": {"status": 429, "retry_after": 3600}},
            OK,
            {"error": {"status": 429, "retry_after": 3600}},
        ],
    ),
    "streams that break": (
        """
import httpx2
assert "overloaded_error" in str(raises(anthropic.APIStatusError, lambda: list(ask(stream=True))))
raises((httpx2.RemoteProtocolError, anthropic.APIConnectionError), lambda: list(ask(stream=True)))
""",
        [OK | {"breaks": "error"}, OK | {"breaks": "connection"}],
    ),
    "a server tool, paused and resumed": (
        """
paused = ask(tools=[SEARCH])
done = ask(tools=[SEARCH], messages=[USER, {"role": "assistant", "content": paused.content}])
assert kinds(paused) == ["thinking", "server_tool_use"]
assert kinds(done) == ["web_search_tool_result", "thinking", "text"]
assert done.content[0].tool_use_id == paused.content[1].id and done.usage.server_tool_use.web_search_requests == 1
ask(tools=[SEARCH], messages=[USER, {"role": "assistant", "content": paused.content + done.content}, USER])
""",
        [{"server_calls": [{"tool": "web_search"}], "stop_reason": "pause_turn"}, OK | {"server_calls": [HIT]}, OK],
    ),
    "structured output": (
        """
import pydantic
class Order(pydantic.BaseModel):
    id: int
    note: str = pydantic.Field(max_length=9)
assert client.messages.parse(**BODY, output_format=Order).parsed_output.id == 1
""",
        [{"say": '{"id": 1, "note": "a"}'}],
    ),
    "raw replies": (
        """
assert client.files.download("a").read() == b"text"
assert list(client.models.list()) == []
assert kinds(ask()) == ["redacted_thinking"]
""",
        [
            {"raw": {"to": "GET /v1/files/[...]/content", "body": "text"}},
            {"raw": {"to": "GET /v1/models", "body": {"data": [], "has_more": False}}},
            {
                "raw": {
                    "to": "POST /v1/messages",
                    "body": {
                        "id": "a",
                        "type": "message",
                        "role": "assistant",
                        "model": "a",
                        "usage": {"input_tokens": 1, "output_tokens": 1},
                    }
                    | {"content": [{"type": "redacted_thinking", "data": "a"}]},
                }
            },
        ],
    ),
    "adding a tool to a running runner": (
        """
def tool(name):
    return anthropic.beta_tool(lambda: name, name=name, description="a")
runner = client.beta.messages.tool_runner(**BODY, tools=[tool("f")], betas=["inline-tools-2026-09-15"])
next(runner)
runner.add_tools(tool("g"))
runner.until_done()
""",
        [{"calls": [{"tool": "f"}]}, {"calls": [{"tool": "g", "result": "g"}]}, OK],
    ),
    "an undeclared tool, on purpose": (
        """
tool = anthropic.beta_tool(lambda: "", name="f", description="a")
client.beta.messages.tool_runner(**BODY, tools=[tool]).until_done()
""",
        [{"calls": [{"tool": "absent", "undeclared": True, "error": "[...]absent[...]"}]}, OK],
    ),
    "a reply kept for a fork": (
        """
history = [USER, {"role": "assistant", "content": ask().content}, USER]
assert [ask(messages=history).content[-1].text for _ in "ab"] == ["Original", "Fork"]
""",
        [OK, {"say": "Fork", "fork": True}, {"say": "Original"}],
    ),
    "built-in tools and approval in a session": (
        """
asks = {"name": "bash", "permission_policy": {"type": "always_ask"}}
name = session({"type": "agent_toolset_20260401", "configs": [asks]})
first = list(turn(name))
assert [each.type.partition(".")[2] for each in first] == [
    "message", "status_running", "model_request_start", "model_request_end", "tool_use", "tool_result",
    "model_request_start", "model_request_end", "tool_use", "usage", "status_idle",
]
assert first[5].content[0].text == "read it" and first[-1].stop_reason.event_ids == [first[-3].id]
rest = list(turn(name, type="user.tool_confirmation", tool_use_id=first[-3].id, result="deny", deny_message="No"))
assert (rest[1].is_error, rest[1].content[0].text, rest[-1].stop_reason.type) == (True, "No", "end_turn")
spans = [each.model_usage.output_tokens for each in first + rest if each.type == "span.model_request_end"]
assert rest[-2].usage.output_tokens == sum(spans)
for each in first + rest:
    type(each).model_validate(each.to_dict())
""",
        [{"calls": [{"tool": "read", "result": "read it"}]}, {"calls": [{"tool": "bash"}]}, OK],
    ),
    "errors in a session": (
        """
seen = list(turn(session()))
assert [each.error.retry_status.type for each in seen if each.type == "session.error"] == ["retrying", "exhausted"]
assert seen[-1].stop_reason.type == "retries_exhausted"
for each in seen:
    type(each).model_validate(each.to_dict())
""",
        [{"error": {"status": 529}}, {"error": {"status": 500}, "stop_reason": "retries_exhausted"}],
    ),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_real_sdk_gets(play, name):
    code, replies = PROGRAMS[name]
    assert play(START + code, replies)[0] is None


STRICT = TOOL | {"strict": True, "input_schema": {"type": "object", "properties": {}, "additionalProperties": False}}
FORMAT = {"output_config": {"format": {"type": "json_schema", "schema": STRICT["input_schema"]}}}
SEARCH, LOOK = {"tools": [{"type": "web_search_20250305", "name": "web_search"}]}, {"calls": [{"tool": "look"}]}


@pytest.mark.parametrize(
    ("change", "reply", "keys", "message", "playable"),
    [
        ({"tool_choice": {"type": "any"}}, OK, (), "ignores tool_choice 'any': it doesn't call a tool", LOOK),
        (
            {"tool_choice": {"type": "tool", "name": "look"}},
            OK | LOOK,
            ("say",),
            "ignores tool_choice 'tool': a forced",
            LOOK,
        ),
        ({"tool_choice": {"type": "none"}}, LOOK, ("calls",), "ignores tool_choice 'none'", OK),
        (
            {"tool_choice": {"type": "auto", "disable_parallel_tool_use": True}},
            {"calls": LOOK["calls"] * 2},
            ("calls", 1),
            "has several calls",
            LOOK,
        ),
        (
            {"tools": [STRICT]},
            {"calls": [{"tool": "look", "input": {"a": 1}}]},
            ("calls", 0, "input"),
            "breaks the strict schema",
            LOOK,
        ),
        (
            FORMAT,
            OK,
            ("say",),
            "doesn't fit the request's output format: it is not JSON",
            OK | {"stop_reason": "refusal"},
        ),
        (FORMAT, {"say": "[]"}, ("say",), "doesn't fit the request's output format: it must be object", {"say": "{}"}),
        (
            SEARCH,
            {"calls": [{"tool": "web_search"}]},
            ("calls", 0),
            "calls 'web_search' as a client tool",
            {"server_calls": [HIT]},
        ),
        ({}, {"server_calls": [HIT]}, ("server_calls", 0), "runs 'web_search', which is no server tool", LOOK),
        (SEARCH, {"server_calls": [{"tool": "web_search"}]}, ("server_calls", 0), "ends its turn with no result", OK),
        (
            SEARCH,
            {"server_calls": [HIT | {"returns": [{"url": "a"}]}]},
            ("server_calls",),
            "doesn't fit the SDK's types",
            OK,
        ),
        (
            {},
            {"calls": [{"tool": "look", "undeclared": True}]},
            ("calls", 0, "undeclared"),
            "calls 'look' as undeclared",
            LOOK,
        ),
        (
            {},
            {"stop_reason": "budget_reached"},
            ("stop_reason",),
            "stops with 'budget_reached', which this endpoint",
            OK,
        ),
        ({}, {"stop_reason": "compaction"}, ("stop_reason",), "stops with 'compaction', which this endpoint", OK),
        ({}, {"stop_reason": "stop_sequence"}, ("stop_reason",), "stops with 'stop_sequence', which needs", OK),
        ({}, {"stop_reason": "tool_use"}, ("stop_reason",), "stops with 'tool_use', which needs", LOOK),
        (
            {},
            LOOK | {"stop_reason": "end_turn"},
            ("stop_reason",),
            "calls a tool, so",
            LOOK | {"stop_reason": "max_tokens"},
        ),
        ({"max_tokens": 0}, OK, (), "has content, though max_tokens is 0", {"stop_reason": "max_tokens"}),
        ({"model": "claude-haiku-4-5"}, OK | {"thinking": "a"}, ("thinking",), "thinks, though thinking is off", OK),
        ({}, OK | {"breaks": "error"}, ("breaks",), "breaks a stream", OK),
        (
            {},
            OK | {"usage": {"cache_read_input_tokens": 1}},
            ("usage",),
            "uses the cache",
            OK | {"usage": {"input_tokens": 1}},
        ),
        (
            {},
            OK | {"usage": {"output_tokens": 10}},
            ("usage", "output_tokens"),
            "has more output",
            OK | {"usage": {"output_tokens": 9}},
        ),
        (
            {},
            {"raw": {"to": "POST /v1/messages", "body": {"id": "a"}}},
            ("raw", "body"),
            "doesn't fit the SDK's model",
            OK,
        ),
    ],
)
def test_a_reply_that_the_api_could_not_send(change, reply, keys, message, playable):
    post(stand_in := make([reply]), BODY | change)
    [fault] = stand_in.playback.faults
    assert (type(fault), fault.keys) == (Unplayable, keys)
    assert fault.message.startswith(f"reply 1 {message}")
    assert post(make([playable]), BODY | change)[0] == 200


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"stop_reason": "pause_turn"}, "reply 1 stops with 'pause_turn', which a session doesn't have"),
        ({"stop_reason": "budget_reached"}, "reply 1 reaches a budget, and the session has none"),
        ({"server_calls": [HIT]}, "reply 1 has 'server_calls', which a session can't play"),
    ],
)
def test_nor_could_a_session(play, reply, message):
    assert play(START + "list(turn(session()))", [reply])[0].message.endswith(message)


def test_such_a_reply_is_reported_at_its_own_line(site):
    site.write("docs/index.md", block(START + "ask()", "replies=a") + block("ask()", "continue replies=b"))
    site.write("docs/replies/a.yml", "replies:\n  - say: a\n")
    site.write("docs/replies/b.yml", "replies:\n  - say: a\n    stop_reason: budget_reached\n")
    assert site.only_problem("snippets", "--update").startswith(
        "docs/replies/b.yml:3: the API could not send this to the block at docs/index.md:"
    )


def test_code_that_takes_the_first_block_for_text_is_told_why_it_fails(play):
    problem = play(START + "ask().content[0].text", [OK])[0]
    assert problem.message.endswith("has no attribute 'text': this model starts its reply by thinking")
    assert problem.fix.startswith("Pick blocks by their type")


@pytest.mark.parametrize(
    ("expected", "message"),
    [
        ({"request_has": ["H[...]i", "secret"], "request_lacks": "absent"}, None),
        ({"request_has": "absent"}, "the request for reply 1 lacks 'absent'"),
        ({"request_lacks": "secret"}, "the request for reply 1 has 'secret'"),
    ],
)
def test_what_a_request_must_have_or_lack(expected, message):
    post(stand_in := make([OK | expected]), BODY | {"system": "A secret."})
    assert [fault.message for fault in stand_in.playback.faults] == [message] * bool(message)


def test_an_input_can_differ_by_language_and_one_that_only_looks_so_does_not():
    call = {
        "tool": "a",
        "input": {"en": 1, "text": {"pt": 2}},
        "input_by_language": {"pt": {"q": "oi"}, "en": {"q": "hi"}},
    }
    inputs = [
        Script.model_validate({"replies": [{"calls": [call]}]}, context=code).replies[0].calls[0].input
        for code in ("en", "es")
    ]
    assert inputs == [call["input"] | {"q": "hi"}, call["input"] | {"q": "oi"}]
