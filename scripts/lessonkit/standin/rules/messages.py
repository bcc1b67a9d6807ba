"""Rules on a prompt's model, limits, sampling, prefill and system messages."""

from lessonkit.core.problem import suggest
from lessonkit.standin.prompt import SERVER_CALLS, Prompt, Turn
from lessonkit.standin.protocol import Refusal, nested, text_of
from lessonkit.standin.rules.requests import needs_beta
from lessonkit.standin.rules.table import Refusals, rule
from lessonkit.standin.sdk_types import sdk_type
from lessonkit.standin.shapes import literals
from lessonkit.standin.usage import fewest_tokens

_BASICS, _SYSTEM = "build-with-claude/working-with-messages", "build-with-claude/mid-conversation-system-messages"
_MIGRATION = "about-claude/models/migration-guide"
_BETA_FIELDS = {"thread": "message-threads-2026-08-12", "compaction": "compact-2026-09-04"}
_MIN_TASK_BUDGET = 20_000


def unknown_model(model: str, known: list[str]) -> Refusals:
    if model not in known:
        yield Refusal("model", f"unknown model '{model}'", suggest(model, known), value=model)


def _samplers(prompt: Prompt) -> list[str]:
    """Those that are not at their default."""
    body = prompt.body
    return [
        name
        for name, usual in {"temperature": 1, "top_p": 1, "top_k": None}.items()
        if body.get(name) not in (None, usual)
    ]


@rule("any prompt", "about-claude/models/overview", "A model that the SDK doesn't list", 404)
def model(prompt: Prompt) -> Refusals:
    yield from unknown_model(prompt.body["model"], literals(sdk_type("model.Model")))


@rule("any prompt", _BASICS, "No messages, or over 100,000")
def message_count(prompt: Prompt) -> Refusals:
    if not 0 < len(prompt.body["messages"]) <= 100_000:
        yield Refusal("messages", "at least one message is required, and at most 100,000")


@rule("any prompt", "api/beta-headers", "A thread or compaction without its beta")
def beta_field(prompt: Prompt) -> Refusals:
    for field, beta in _BETA_FIELDS.items():
        if prompt.body.get(field):
            yield from needs_beta(prompt.request, field, beta)


@rule("message", "about-claude/models/overview", "`max_tokens` below 0, or above the model's limit")
def max_tokens(prompt: Prompt) -> Refusals:
    if prompt.body["max_tokens"] < 0:
        yield Refusal("max_tokens", "can't be negative")
    if prompt.model and prompt.body["max_tokens"] > prompt.model.max_output:
        yield Refusal("max_tokens", f"is over this model's limit of {prompt.model.max_output}")


@rule("message", "build-with-claude/context-windows", "A prompt that is certain to pass the model's context window")
def prompt_length(prompt: Prompt) -> Refusals:
    if prompt.model and fewest_tokens([prompt.body.get("system"), prompt.body["messages"]]) > prompt.model.context:
        yield Refusal("messages", f"prompt is too long for this model's {prompt.model.context} tokens", "Send less.")


@rule("message", _BASICS, "`temperature`, `top_p` or `top_k` out of range, or changed on a model that takes none")
def sampling(prompt: Prompt) -> Refusals:
    for name in _samplers(prompt):
        if prompt.lacks("sampling"):
            yield Refusal(name, "can't be changed on this model", "Remove it, and steer the model by its prompt.")
        if prompt.body[name] < 0 or (name != "top_k" and prompt.body[name] > 1):
            yield Refusal(name, "is out of range")


@rule("message", _MIGRATION, "`temperature` with `top_p` on Haiku 4.5")
def two_samplers(prompt: Prompt) -> Refusals:
    if prompt.has("one-sampler") and {"temperature", "top_p"} <= prompt.body.keys():
        yield Refusal("top_p", "can't be given with temperature on this model", "Keep one.")


@rule("message", "build-with-claude/thinking", "With thinking on: `temperature`, `top_k`, or `top_p` under 0.95")
def sampling_with_thinking(prompt: Prompt) -> Refusals:
    for name in _samplers(prompt) if prompt.model and prompt.thinks else ():
        if name != "top_p" or prompt.body[name] < 0.95:
            yield Refusal(name, "can't have this value with thinking on", "Remove it.")


def _prefill(prompt: Prompt) -> Turn | None:
    last = prompt.turns[-1]
    continues = prompt.resumes or prompt.body.get("fallback_credit_token") or last.of_type(*SERVER_CALLS, "compaction")
    return last if last.role == "assistant" and not continues else None


@rule(
    "message",
    "api/errors",
    "A last message from the assistant on a model with no prefill, unless it resumes a paused turn",
)
def prefill(prompt: Prompt) -> Refusals:
    if (turn := _prefill(prompt)) and prompt.lacks("prefill"):
        fix = "End with a user message. To shape the reply, use output_config.format."
        yield Refusal(turn.field, "this model does not support assistant message prefill", fix, value="assistant")


@rule(
    "message",
    "build-with-claude/thinking",
    "A prefill with thinking on, with an output format, or ending in white space",
)
def prefill_form(prompt: Prompt) -> Refusals:
    if turn := _prefill(prompt):
        if prompt.thinks or prompt.format:
            yield Refusal(turn.field, "a prefill can't go with thinking or an output format", value="assistant")
        if text_of(turn.of_type("text"))[-1:].isspace():
            yield Refusal(turn.field, "a prefill can't end in white space", value="assistant")


@rule("prompt", "build-with-claude/effort", "An effort level that the model doesn't have")
def effort(prompt: Prompt) -> Refusals:
    level = prompt.setting("output_config").get("effort")
    if level and prompt.model and level not in (levels := prompt.model.efforts.split()):
        fix = f"Use one of: {', '.join(levels)}." if levels else "Remove it."
        yield Refusal("output_config.effort", f"this model has no effort '{level}'", fix)


@rule(
    "prompt", "build-with-claude/task-budgets", "A task budget without its beta, under 20,000, or on a model with none"
)
def task_budget(prompt: Prompt) -> Refusals:
    if budget := prompt.setting("output_config").get("task_budget"):
        yield from needs_beta(prompt.request, "output_config.task_budget", "task-budgets-2026-03-13")
        if budget["total"] < _MIN_TASK_BUDGET:
            yield Refusal("output_config.task_budget.total", f"must be at least {_MIN_TASK_BUDGET}")
        if prompt.lacks("task-budget"):
            yield Refusal("output_config.task_budget", "this model has no task budgets")


@rule("message", "build-with-claude/fast-mode", "`speed: fast` on a model without it")
def fast_mode(prompt: Prompt) -> Refusals:
    if prompt.body.get("speed") == "fast" and prompt.lacks("fast"):
        yield Refusal("speed", "this model has no fast mode")


@rule("message", "build-with-claude/data-residency", "`inference_geo` on a model before 4.6")
def inference_geo(prompt: Prompt) -> Refusals:
    if prompt.body.get("inference_geo") and prompt.lacks("geo"):
        yield Refusal("inference_geo", "this model doesn't take it")


@rule(
    "prompt",
    _SYSTEM,
    "A system message that is first, follows no user turn or server result, or comes right before a user turn",
)
def system_place(prompt: Prompt) -> Refusals:
    turns = prompt.turns
    for index, turn in enumerate(turns):
        if turn.role == "system":
            before = turns[index - 1] if index else None
            if not before:
                yield Refusal(turn.field, "a system message can't come first", "Pass it as system=.", value="system")
            elif before.role != "user" and not any(
                block["type"].endswith("_tool_result") for _, block in before.blocks[-1:]
            ):
                yield Refusal(turn.field, "a system message must follow a user turn", value="system")
            elif any(after.role == "user" for after in turns[index + 1 : index + 2]):
                yield Refusal(
                    turn.field, "a system message must be last, or come before the assistant's turn", value="system"
                )


@rule("prompt", _SYSTEM, "A system message on a model that takes none")
def system_model(prompt: Prompt) -> Refusals:
    for turn in prompt.turns:
        if turn.role == "system" and prompt.lacks("system"):
            yield Refusal(
                turn.field,
                "this model takes no system message in a conversation",
                "Pass it as system=.",
                value="system",
            )


@rule("prompt", _SYSTEM, "Adding or removing a tool in any but a system message")
def tool_change_place(prompt: Prompt) -> Refusals:
    for turn in prompt.dialogue:
        for block in turn.of_type("tool_addition", "tool_removal"):
            yield Refusal(turn.field, f"only a system message can hold a '{block['type']}' block", value=block["type"])


@rule("prompt", "build-with-claude/vision", "Over 600 images, or 100 on a model with a 200,000-token context")
def image_count(prompt: Prompt) -> Refusals:
    most = 100 if prompt.model and prompt.model.context <= 200_000 else 600
    if sum(isinstance(each, dict) and each.get("type") == "image" for each in nested(prompt.body["messages"])) > most:
        yield Refusal("messages", f"has over {most} images")
