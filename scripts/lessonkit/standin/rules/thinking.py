"""Rules on thinking."""

from lessonkit.standin.prompt import Prompt
from lessonkit.standin.protocol import Refusal, seal
from lessonkit.standin.rules.table import Refusals, rule

_THINKING, _TROUBLE = "build-with-claude/thinking", "build-with-claude/thinking-troubleshooting"


@rule("prompt", _TROUBLE, "A type of thinking that the model doesn't have")
def thinking_type(prompt: Prompt) -> Refusals:
    if prompt.model and prompt.thinking in {"enabled", "adaptive", "disabled"} - set(
        types := prompt.model.thinking.split()
    ):
        reason = f"'{prompt.thinking}' is not supported for this model"
        yield Refusal("thinking.type", reason, f"Use one of: {', '.join(types)}.", value=prompt.thinking)


@rule("prompt", _TROUBLE, "Thinking disabled at effort `xhigh` or `max` on Opus 5")
def effort_without_thinking(prompt: Prompt) -> Refusals:
    level = prompt.setting("output_config").get("effort")
    if prompt.has("effort-needs-thinking") and not prompt.thinks and level in ("xhigh", "max"):
        yield Refusal("thinking.type", f"can't be 'disabled' at effort '{level}' on this model", value="disabled")


@rule(
    "message",
    "build-with-claude/extended-thinking",
    "A thinking budget under 1,024, or not under `max_tokens` unless interleaved",
)
def thinking_budget(prompt: Prompt) -> Refusals:
    if prompt.thinking == "enabled":
        budget = prompt.body["thinking"]["budget_tokens"]
        interleaved = (
            "interleaved-thinking-2025-05-14" in prompt.request.betas
            and prompt.tools
            and not prompt.lacks("interleaves")
        )
        if budget < 1024 or (budget >= prompt.body["max_tokens"] and not interleaved):
            yield Refusal("thinking.budget_tokens", "must be at least 1024, and less than max_tokens")


@rule("prompt", "agents-and-tools/tool-use/define-tools", "A forced tool call with thinking of type `enabled`")
def forced_with_thinking(prompt: Prompt) -> Refusals:
    if prompt.thinking == "enabled" and prompt.choice in ("any", "tool"):
        yield Refusal("tool_choice", "can't force a tool with thinking enabled", "Use 'auto', or adaptive thinking.")


@rule("message", _THINKING, "A thinking block in the last assistant turn that is not as it was sent")
def thinking_changed(prompt: Prompt) -> Refusals:
    for turn in [turn for turn in prompt.turns if turn.role == "assistant"][-1:]:
        for field, block in turn.blocks:
            # Text put into a block that came with none is ignored.
            if block["type"] == "thinking" and block["signature"] not in (
                seal(block["thinking"]),
                seal(""),
                *prompt.signed,
            ):
                reason = "thinking blocks in the latest assistant message cannot be modified"
                yield Refusal(field, reason, "Send the reply's content back as it came.", value="signature")
