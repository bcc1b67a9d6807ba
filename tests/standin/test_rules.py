"""Each rule, from both sides: what it refuses, and the nearest request that the API takes."""

import pytest
from anthropic.types import Model

from lessonkit.standin.faults import Refused
from lessonkit.standin.models import MODELS
from lessonkit.standin.protocol import ERROR_TYPES, seal
from lessonkit.standin.rules import RULES
from lessonkit.standin.shapes import literals
from sites import ROOT, Site
from wire import AGENTS_BETA, BODY, CALL, HEADERS, TOOL, USER, make, post, result

HAIKU, OLD_OPUS, SONNET, NEW = "claude-haiku-4-5", "claude-opus-4-6", "claude-sonnet-5", "claude-opus-5-6"
SYSTEM, TEXT = {"role": "system", "content": "a"}, {"type": "text", "text": "a"}
CACHED, HOUR = (
    TEXT | {"cache_control": {"type": "ephemeral"}},
    TEXT | {"cache_control": {"type": "ephemeral", "ttl": "1h"}},
)
ENABLED = {"model": OLD_OPUS, "max_tokens": 2000, "thinking": {"type": "enabled", "budget_tokens": 1024}}
SEARCH = {"type": "web_search_20250305", "name": "web_search"}
SEARCHING = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {}}
CLOSED = {"type": "object", "additionalProperties": False}
FORMAT = {"output_config": {"format": {"type": "json_schema", "schema": CLOSED}}}
DOCUMENT = {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "a"}}
CITED = DOCUMENT | {"citations": {"enabled": True}}
IMAGE = {"type": "image", "source": {"type": "url", "url": "https://example.org/a.png"}}
ADDITION = {"type": "tool_addition", "tool": {"type": "tool_definition", "definition": TOOL | {"name": "new"}}}
TASK, INLINE = "task-budgets-2026-03-13", "inline-tools-2026-09-15"
MESSAGE = {"type": "user.message", "content": [TEXT]}
TOOLSET = {"type": "agent_toolset_20260401"}
ASKING = [TOOLSET | {"default_config": {"permission_policy": {"type": "always_ask"}}}]


def ask(beta="", headers=HEADERS, **change):
    return lambda stand_in: post(stand_in, BODY | change, beta=beta, headers=headers)


def after(*messages, **change):
    return ask(messages=[USER, *messages], **change)


def said(role, *blocks):
    return {"role": role, "content": list(blocks)}


def strict(count=1, **properties):
    schema = CLOSED | {"properties": properties, "$defs": {"a": {"type": "string"}}}
    return ask(tools=[TOOL | {"name": f"t{n}", "strict": True, "input_schema": schema} for n in range(count)])


def thought(text, signed):
    return after(said("assistant", {"type": "thinking", "thinking": text, "signature": signed}, TEXT), USER)


def found(content):
    hit = {"type": "web_search_result", "url": "u", "title": "t", "encrypted_content": content}
    return after(
        said("assistant", SEARCHING, {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": [hit]}),
        USER,
    )


def batch(*names):
    return lambda stand_in: post(
        stand_in, {"requests": [{"custom_id": name, "params": BODY} for name in names]}, "/v1/messages/batches"
    )


def agent(beta=AGENTS_BETA, **change):
    return lambda stand_in: post(stand_in, {"name": "a", "model": "claude-opus-5", **change}, "/v1/agents", beta)


def web(name="web_search", **lists):
    return agent(tools=[TOOLSET | {"configs": [{"name": name, **lists}]}])


def budget(amount):
    return {"budget": {"type": "limit", "max_list_cost": {"amount": amount, "currency": "USD"}}}


def session(*steps, replies=(), model="claude-opus-5", tools=(), **settings):
    """Each step is an event, or a path under the session with its body."""

    def run(stand_in):
        stand_in.playback.__init__(make([*replies, {"say": "a"}]).playback.replies.values())
        agent(model=model, tools=list(tools))(stand_in)
        post(stand_in, {"name": "a"}, "/v1/environments", AGENTS_BETA)
        answer = post(
            stand_in, {"agent": "agent_01", "environment_id": "environment_02", **settings}, "/v1/sessions", AGENTS_BETA
        )
        for path, body in (step if isinstance(step, tuple) else ("/events", {"events": [step]}) for step in steps):
            answer = post(stand_in, body, f"/v1/sessions/session_03{path}", AGENTS_BETA)
        return answer

    return run


def spent(*steps):
    return session(MESSAGE, *steps, replies=[{"stop_reason": "budget_reached"}, {"say": "a"}], **budget("5"))


def confirming(**event):
    confirmation = {"type": "user.tool_confirmation", "tool_use_id": "sevt_01_1", "result": "allow", **event}
    return session(MESSAGE, confirmation, replies=[{"calls": [{"tool": "bash"}]}], tools=ASKING)


def answering(call):
    event = {"type": "user.custom_tool_result", "custom_tool_use_id": call}
    return session(MESSAGE, event, replies=[{"calls": [{"tool": "look"}]}], tools=[TOOL | {"type": "custom"}])


def task(total=20_000, beta=TASK, **change):
    return ask(beta, output_config={"task_budget": {"type": "tokens", "total": total}}, **change)


# The rule, a request that it refuses, and one that is taken.
CASES = [
    ("api-key", ask(headers={"anthropic-version": "a"}), ask(headers={"anthropic-version": "a", "authorization": "a"})),
    ("api-version", ask(headers={"x-api-key": "a"}), ask()),
    ("request-size", ask(system="a" * (32 << 20)), ask(system="a" * (1 << 20))),
    ("unknown-beta", ask("nope-2026"), ask("files-api-2025-04-14, context-1m-2025-08-07")),
    ("agents-beta", agent(TASK), agent()),
    ("batch-ids", batch("a", "a"), batch("a", "b")),
    ("batch-ids", batch("a b"), batch("a-b")),
    ("model", ask(model="claude-opus-55"), ask(model=NEW)),
    ("message-count", ask(messages=[]), ask(messages=[USER, USER])),
    ("beta-field", ask(TASK, thread={"type": "create"}), ask("message-threads-2026-08-12", thread={"type": "create"})),
    ("max-tokens", ask(max_tokens=128_001), ask(max_tokens=128_000)),
    ("max-tokens", ask(model=HAIKU, max_tokens=64_001), ask(model=NEW, max_tokens=10**6)),
    ("prompt-length", ask(model=HAIKU, system="a " * 200_001), ask(system="a " * 200_001)),
    ("sampling", ask(temperature=0), ask(temperature=1)),
    ("sampling", ask(top_k=5), ask(model=NEW, top_k=5)),
    ("sampling", ask(model=HAIKU, temperature=1.5), ask(model=HAIKU, temperature=0)),
    ("two-samplers", ask(model=HAIKU, temperature=0, top_p=0.5), ask(model=HAIKU, top_p=0.5)),
    ("sampling-with-thinking", ask(**ENABLED, top_p=0.9), ask(**ENABLED, top_p=0.95)),
    ("prefill", after(said("assistant", TEXT)), after(said("assistant", TEXT), model=HAIKU)),
    (
        "prefill-form",
        after(said("assistant", TEXT | {"text": "a "}), model=HAIKU),
        after(said("assistant", TEXT), model=NEW),
    ),
    ("prefill-form", after(said("assistant", TEXT), model=HAIKU, **FORMAT), ask(model=HAIKU, **FORMAT)),
    (
        "effort",
        ask(model=OLD_OPUS, output_config={"effort": "xhigh"}),
        ask(model=OLD_OPUS, output_config={"effort": "max"}),
    ),
    ("task-budget", task(19_999), task()),
    ("task-budget", task(beta=INLINE), task(model=NEW)),
    ("task-budget", task(model=SONNET), task(model="claude-opus-4-7")),
    ("fast-mode", ask(model=SONNET, speed="fast"), ask(speed="fast")),
    ("inference-geo", ask(model=HAIKU, inference_geo="us"), ask(inference_geo="us")),
    ("system-place", ask(messages=[SYSTEM, USER]), after(SYSTEM, SYSTEM)),
    ("system-place", after(SYSTEM, USER), after(SYSTEM, said("assistant", TEXT), USER)),
    ("system-place", after(said("assistant", TEXT), SYSTEM), after(CALL, result(), SYSTEM)),
    ("system-model", after(SYSTEM, model=SONNET), after(SYSTEM, model=NEW)),
    ("tool-change-place", after(said("user", ADDITION), beta=INLINE), after(said("system", ADDITION), beta=INLINE)),
    ("image-count", after(said("user", *[IMAGE] * 101), model=HAIKU), after(said("user", *[IMAGE] * 101))),
    ("thinking-type", ask(**ENABLED | {"model": "claude-opus-5"}), ask(**ENABLED)),
    ("thinking-type", ask(model=HAIKU, thinking={"type": "adaptive"}), ask(thinking={"type": "adaptive"})),
    ("thinking-type", ask(model="claude-fable-5", thinking={"type": "disabled"}), ask(thinking={"type": "disabled"})),
    (
        "effort-without-thinking",
        ask(thinking={"type": "disabled"}, output_config={"effort": "max"}),
        ask(model=SONNET, thinking={"type": "disabled"}, output_config={"effort": "max"}),
    ),
    ("thinking-budget", ask(**ENABLED | {"max_tokens": 1024}), ask(**ENABLED | {"max_tokens": 1025})),
    (
        "thinking-budget",
        ask(**ENABLED | {"thinking": {"type": "enabled", "budget_tokens": 1023}}),
        ask("interleaved-thinking-2025-05-14", **ENABLED | {"model": "claude-sonnet-4-6", "max_tokens": 9}),
    ),
    ("forced-with-thinking", ask(**ENABLED, tool_choice={"type": "any"}), ask(tool_choice={"type": "any"})),
    ("thinking-changed", thought("edited", seal("as sent")), thought("as sent", seal("as sent"))),
    ("thinking-changed", thought("", "made up"), thought("ignored", seal(""))),
    ("cache-breakpoints", ask(system=[CACHED] * 5), ask(system=[CACHED] * 4)),
    (
        "cache-breakpoints",
        ask(system=[CACHED] * 4, cache_control={"type": "ephemeral"}),
        ask(system=[CACHED] * 3, cache_control={"type": "ephemeral"}),
    ),
    ("cache-lifetimes", ask(system=[CACHED, HOUR]), ask(system=[HOUR, CACHED])),
    (
        "cache-lifetimes",
        after(said("user", HOUR), cache_control={"type": "ephemeral"}),
        after(said("user", CACHED), cache_control={"type": "ephemeral"}),
    ),
    ("cache-target", ask(system=[CACHED | {"text": ""}]), ask(system=[CACHED])),
    ("cache-warming", ask(max_tokens=0, stream=True), ask(max_tokens=0)),
    ("tool-name", ask(tools=[TOOL | {"name": "previsão"}]), ask(tools=[TOOL | {"name": "a" * 64}])),
    ("tool-schema", ask(tools=[TOOL | {"input_schema": {"type": "string"}}]), ask()),
    (
        "tool-schema",
        ask(tools=[TOOL | {"input_schema": CLOSED, "input_examples": [{"a": 1}]}]),
        ask(tools=[TOOL | {"input_examples": [{"a": 1}]}]),
    ),
    ("tool-results", after(CALL, USER), after(CALL, result(), USER)),
    (
        "tool-results",
        after(CALL, result(), result()),
        after(CALL, CALL | {"content": [CALL["content"][0] | {"id": "b"}]}, result(), result("b")),
    ),
    ("results-first", after(CALL, USER, result()), after(CALL, said("user", *result()["content"], TEXT))),
    (
        "deferred-tools",
        ask(tools=[TOOL | {"defer_loading": True}]),
        ask(tools=[TOOL | {"defer_loading": True}, SEARCH]),
    ),
    (
        "tool-reference",
        after(CALL, result(content=[{"type": "tool_reference", "tool_name": "absent"}])),
        after(CALL, result(content=[{"type": "tool_reference", "tool_name": "look"}])),
    ),
    ("tool-change-beta", after(said("system", ADDITION), beta=TASK), after(said("system", ADDITION), beta=INLINE)),
    (
        "programmatic-tools",
        ask(
            tools=[TOOL | {"allowed_callers": ["code_execution_20260120"]}],
            tool_choice={"type": "tool", "name": "look"},
        ),
        ask(tools=[TOOL | {"allowed_callers": ["code_execution_20260120"]}]),
    ),
    (
        "open-server-call",
        after(said("assistant", SEARCHING), USER, tools=[SEARCH]),
        after(said("assistant", SEARCHING), tools=[SEARCH]),
    ),
    (
        "open-server-call",
        after(said("assistant", SEARCHING)),
        after(said("assistant", SEARCHING, *CALL["content"]), result(), tools=[SEARCH]),
    ),
    (
        "domains",
        ask(tools=[SEARCH | {"allowed_domains": ["a.org"], "blocked_domains": ["b.org"]}]),
        ask(tools=[SEARCH]),
    ),
    (
        "domains",
        ask(tools=[SEARCH | {"allowed_domains": ["*.a.org"]}]),
        ask(tools=[SEARCH | {"allowed_domains": ["a.org/*"]}]),
    ),
    (
        "dynamic-filtering",
        ask(model=HAIKU, tools=[SEARCH | {"type": "web_search_20260209"}]),
        ask(model=HAIKU, tools=[SEARCH | {"type": "web_search_20260209", "allowed_callers": ["direct"]}]),
    ),
    (
        "web-fetch-model",
        ask(tools=[{"type": "web_fetch_20250910", "name": "web_fetch"}]),
        ask(model=SONNET, tools=[{"type": "web_fetch_20250910", "name": "web_fetch"}]),
    ),
    ("search-result-changed", found("other"), found(seal("u"))),
    ("closed-objects", strict(a={"type": "object"}), strict(a=CLOSED)),
    ("schema-keywords", strict(a={"type": "integer", "minimum": 1}), strict(minimum={"type": "array", "minItems": 1})),
    (
        "schema-keywords",
        strict(a={"type": "string", "pattern": r"a\b"}),
        strict(a={"type": "string", "pattern": r"a\\b"}),
    ),
    (
        "schema-keywords",
        strict(a={"format": "phone"}),
        ask(tools=[TOOL | {"input_schema": CLOSED | {"format": "phone"}}]),
    ),
    ("schema-references", strict(a={"$ref": "#"}), strict(a={"$ref": "#/$defs/a"})),
    ("schema-references", strict(a={"allOf": [{"$ref": "#/$defs/a"}]}), strict(a={"anyOf": [{"$ref": "#/$defs/a"}]})),
    ("schema-size", strict(21), strict(20)),
    ("schema-size", strict(**{f"p{n}": {} for n in range(25)}), strict(**{f"p{n}": {} for n in range(24)})),
    ("citations", after(said("user", CITED), **FORMAT), after(said("user", DOCUMENT), **FORMAT)),
    ("citations", after(said("user", CITED, DOCUMENT)), after(said("user", CITED, CITED))),
    ("agent-model", agent(model="claude-opus-55"), agent(model={"id": SONNET})),
    (
        "custom-tool-name",
        agent(tools=[TOOL | {"type": "custom"}] * 2),
        agent(tools=[TOOL | {"type": "custom", "name": "a" * 128}]),
    ),
    ("agent-domains", web(allowed_domains=["https://a.org"]), web(allowed_domains=["a.org/docs"])),
    ("agent-domains", web("web_fetch", blocked_domains=["a.org/docs"]), web("web_fetch", blocked_domains=["A.org/"])),
    ("agent-domains", web(allowed_domains=["a.internal"]), web(allowed_domains=["internal.org"])),
    (
        "mcp-servers",
        agent(mcp_servers=[{"type": "url", "name": "a", "url": "u"}]),
        agent(
            mcp_servers=[{"type": "url", "name": "a", "url": "u"}],
            tools=[{"type": "mcp_toolset", "mcp_server_name": "a"}],
        ),
    ),
    ("session-metadata", session(metadata={"a": "a" * 513}), session(metadata={"a": "a" * 512})),
    ("initial-events", session(initial_events=[MESSAGE] * 51), session(initial_events=[MESSAGE] * 50)),
    ("budget-amount", session(**budget("25.00")), session(**budget("2500"))),
    ("budget-update", session(("", budget("5"))), session(("", budget("5")), **budget("9"))),
    ("budget-update", spent(("", budget("5"))), spent(("", budget("6")))),
    ("budget-reached", spent(MESSAGE), spent(("", {"budget": None}), MESSAGE)),
    ("archived-session", session(("/archive", {}), MESSAGE), session(MESSAGE, ("/archive", {}))),
    ("custom-tool-result", answering("other"), answering("sevt_01_1")),
    ("tool-confirmation", confirming(tool_use_id="other"), confirming()),
    ("tool-confirmation", confirming(deny_message="a"), confirming(result="deny", deny_message="a")),
    (
        "system-event",
        session(("/events", {"events": [MESSAGE, MESSAGE | {"type": "system.message"}]}), model=SONNET),
        session(("/events", {"events": [MESSAGE, MESSAGE | {"type": "system.message"}]})),
    ),
]


@pytest.mark.parametrize(("name", "refused", "taken"), CASES, ids=[case[0] for case in CASES])
def test_both_sides(name, refused, taken):
    [rule] = [each for each in RULES if each.name == name]
    status, body = refused(stand_in := make([]))
    [fault] = stand_in.playback.faults
    assert (status, body["error"]["type"]) == (rule.status, ERROR_TYPES[rule.status])
    assert fault.fix.endswith(f"(Rule {name}, from {rule.page}.)")
    taken(stand_in := make([]))
    assert [each.message for each in stand_in.playback.faults if isinstance(each, Refused)] == []


def test_every_rule_has_its_cases_and_its_row_in_the_manual():
    assert {case[0] for case in CASES} == {rule.name for rule in RULES}
    manual = (ROOT / "docs/guide/api-rules.md").read_text("utf-8")
    rows = [line for line in manual.splitlines() if line.startswith("| `") and "](https://" in line]
    page = "[{}](https://platform.claude.com/docs/en/{})"
    expected = [
        f"| `{each.name}` | {each.refuses} | {each.status} | {page.format(each.page.rpartition('/')[2], each.page)} |"
        for each in RULES
    ]
    assert sorted(rows) == sorted(expected)


def test_the_manual_names_the_models_that_the_table_knows():
    manual = (ROOT / "docs/guide/api-rules.md").read_text("utf-8")
    assert {name for name in literals(Model) if f"`{name}`" in manual} == {
        name for name in MODELS if not name[-8:].isdecimal()
    }


def test_the_weekly_job_names_the_others():
    warning = Site(ROOT).run("python", "scripts/devtools/unknown_models.py").stdout
    assert set(warning.strip().rpartition(": ")[2].split(", ")) == set(literals(Model)) - MODELS.keys()
