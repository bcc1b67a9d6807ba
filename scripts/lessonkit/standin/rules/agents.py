"""Rules on Managed Agents: agents, sessions and events."""

import re

from lessonkit.standin.models import MODELS
from lessonkit.standin.protocol import Json, Refusal
from lessonkit.standin.rules.messages import unknown_model
from lessonkit.standin.rules.table import Refusals, rule
from lessonkit.standin.sdk_types import sdk_type
from lessonkit.standin.session import SETTLING_EVENTS, Session
from lessonkit.standin.shapes import literals

_TOOLS, _BUDGETS, _EVENTS = (f"managed-agents/{page}" for page in ("tools", "budgets", "events-and-streaming"))
_DOMAIN = re.compile(
    r"(?:[a-z\d](?:[a-z\d-]*[a-z\d])?\.)+(?!\d+(?:/|$))[a-z\d](?:[a-z\d-]*[a-z\d])?(?P<path>/[^\s?#$,|^!*]*)?"
)
_PRIVATE = re.compile(r"[^/]*\.(?:localhost|local|internal|localdomain|invalid)(?:/|$)")

Sent = tuple[Session, str, Json]
"""An event, with its session and its field."""


def model_of(agent: Json) -> str:
    return str(agent["model"] if isinstance(agent["model"], str) else agent["model"]["id"])


@rule("agent", "managed-agents/agent-setup", "An agent on a model that the SDK doesn't list for agents", 404)
def agent_model(body: Json) -> Refusals:
    models = literals(sdk_type("beta.beta_managed_agents_model.BetaManagedAgentsModel"))
    yield from unknown_model(model_of(body), models)


@rule(
    "agent", _TOOLS, "A custom tool whose name is repeated, or isn't 1 to 128 unaccented letters, digits, `_` and `-`"
)
def custom_tool_name(body: Json) -> Refusals:
    names = [tool["name"] for tool in body.get("tools", []) if tool["type"] == "custom"]
    for name in names:
        if names.count(name) > 1 or not re.fullmatch(r"[a-zA-Z0-9_-]{1,128}", name):
            yield Refusal("tools.name", f"'{name}' must be unique, and 1 to 128 of a-z, A-Z, 0-9, _ and -", value=name)


@rule(
    "agent", _TOOLS, "A web tool with both lists of domains, an empty one, over 64, or one that is no public host name"
)
def agent_domains(body: Json) -> Refusals:
    for config in (config for tool in body.get("tools", []) for config in tool.get("configs", [])):
        lists = {name: config[name] for name in ("allowed_domains", "blocked_domains") if config.get(name) is not None}
        for name, listed in lists.items():
            domains = [domain.lower().removesuffix("/") for domain in listed]
            if len(lists) > 1 or not 0 < len(domains) <= 64 or len(set(domains)) < len(domains):
                yield Refusal(f"tools.configs.{name}", "must be the only list, with 1 to 64 different domains")
            for domain in domains:
                form = _DOMAIN.fullmatch(domain) if len(domain) <= 255 else None
                if not form or _PRIVATE.match(domain) or (form["path"] and config["name"] == "web_fetch"):
                    yield Refusal(
                        f"tools.configs.{name}", f"'{domain}' must be a public host name", "Write it as example.com."
                    )


@rule(
    "agent", "managed-agents/mcp-connector", "An MCP server with no toolset or the reverse, a repeated one, or over 20"
)
def mcp_servers(body: Json) -> Refusals:
    servers = [server["name"] for server in body.get("mcp_servers", [])]
    toolsets = {tool["mcp_server_name"] for tool in body.get("tools", []) if tool["type"] == "mcp_toolset"}
    if sorted(servers) != sorted(toolsets) or len(servers) > 20:
        yield Refusal("mcp_servers", "each of up to 20 needs a name of its own, and an mcp_toolset with that name")


@rule("session", "managed-agents/sessions", "Metadata with over 16 pairs, a key over 64 characters or a value over 512")
def session_metadata(body: Json) -> Refusals:
    pairs = (body.get("metadata") or {}).items()
    if len(pairs) > 16 or any(len(key) > 64 or len(value or "") > 512 for key, value in pairs):
        yield Refusal("metadata", "holds up to 16 pairs, with keys up to 64 characters and values up to 512")


@rule("session", "managed-agents/sessions", "Over 50 initial events")
def initial_events(body: Json) -> Refusals:
    if len(body.get("initial_events") or ()) > 50:
        yield Refusal("initial_events", "holds up to 50")


@rule("session", _BUDGETS, "A budget that isn't a whole number of cents above 0")
def budget_amount(body: Json) -> Refusals:
    if body.get("budget") and not re.fullmatch(r"[1-9][0-9]*", amount := body["budget"]["max_list_cost"]["amount"]):
        fix = 'Write 25 dollars as "2500".'
        yield Refusal(
            "budget.max_list_cost.amount", f"'{amount}' is not a whole number of cents above 0", fix, value=amount
        )


@rule("session update", _BUDGETS, "Adding a budget to a session that has none, or setting one that is already spent")
def budget_update(update: tuple[Session, Json]) -> Refusals:
    session, budget = update[0], update[1].get("budget")
    if budget and not session.resource["budget"]:
        yield Refusal("budget", "can only be given when a session is created")
    if budget and int(budget["max_list_cost"]["amount"]) <= session.spent:
        yield Refusal("budget.max_list_cost.amount", f"must be more than the {session.spent} cents that are spent")


@rule("event", _BUDGETS, "An event that would start work in a session that has reached its budget")
def budget_reached(sent: Sent) -> Refusals:
    session, field, event = sent
    if session.at_budget and event["type"] not in SETTLING_EVENTS:
        yield Refusal(field, "the session has reached its budget", "Raise or remove the budget first.")


@rule("event", "managed-agents/session-operations", "An event to an archived session")
def archived_session(sent: Sent) -> Refusals:
    if sent[0].resource.get("archived_at"):
        yield Refusal(sent[1], "the session is archived")


@rule("event", _EVENTS, "A tool result for no call that waits for one")
def custom_tool_result(sent: Sent) -> Refusals:
    session, field, event = sent
    if (
        event["type"] == "user.custom_tool_result"
        and (call := event["custom_tool_use_id"]) not in session.awaiting_result
    ):
        yield Refusal(f"{field}.custom_tool_use_id", f"'{call}' matches no pending tool call")


@rule(
    "event",
    "managed-agents/permission-policies",
    "A confirmation for no call that asked, or one that allows and has a `deny_message`",
)
def tool_confirmation(sent: Sent) -> Refusals:
    session, field, event = sent
    if event["type"] == "user.tool_confirmation":
        if event["tool_use_id"] not in session.awaiting_approval:
            yield Refusal(f"{field}.tool_use_id", f"'{event['tool_use_id']}' matches no call that waits for approval")
        if event["result"] == "allow" and event.get("deny_message"):
            yield Refusal(f"{field}.deny_message", "goes only with the result 'deny'")


@rule("event", _EVENTS, "A system message to an agent whose model takes none")
def system_event(sent: Sent) -> Refusals:
    session, field, event = sent
    model = MODELS.get(model_of(session.resource["agent"]))
    if event["type"] == "system.message" and model and not model.has("system"):
        yield Refusal(field, "this model takes no system message in a conversation", value="system.message")
