"""Rules on prompt caching."""

from itertools import pairwise

from lessonkit.standin.prompt import Prompt
from lessonkit.standin.protocol import Json, Refusal, blocks_of
from lessonkit.standin.rules.table import Refusals, rule

_PAGE = "build-with-claude/prompt-caching"
_MOST = 4


def _cacheable(prompt: Prompt) -> list[tuple[str, Json]]:
    """In the order in which they are cached."""
    tools = [(f"tools.{index}", tool) for index, tool in enumerate(prompt.body.get("tools", []))]
    system = [(f"system.{index}", block) for index, block in enumerate(blocks_of(prompt.body.get("system")))]
    return [*tools, *system, *prompt.blocks()]


def breakpoints(prompt: Prompt) -> list[tuple[str, str]]:
    """The field and lifetime of each. The request's own falls on its last block."""
    marked = [(field, block) for field, block in _cacheable(prompt) if block.get("cache_control")]
    found = [(f"{field}.cache_control", block["cache_control"].get("ttl", "5m")) for field, block in marked]
    if automatic := prompt.setting("cache_control"):
        last = "".join(field for field, _ in _cacheable(prompt)[-1:])
        if (f"{last}.cache_control", ttl := automatic.get("ttl", "5m")) not in found:
            found.append(("cache_control", ttl))
    return found


@rule("message", _PAGE, "Over four cache breakpoints, counting the request's own")
def cache_breakpoints(prompt: Prompt) -> Refusals:
    for field, _ in breakpoints(prompt)[_MOST:]:
        yield Refusal(field, f"a request can have up to {_MOST} cache breakpoints", "Remove one.")


@rule("message", _PAGE, "A one-hour breakpoint after a five-minute one, or two lifetimes on the last block")
def cache_lifetimes(prompt: Prompt) -> Refusals:
    for (_, before), (field, ttl) in pairwise(breakpoints(prompt)):
        on_same_block = field == "cache_control" and _cacheable(prompt)[-1][1].get("cache_control")
        if (before, ttl) == ("5m", "1h") or on_same_block:
            yield Refusal(field, f"a lifetime of {ttl} can't follow one of {before} here", value="ttl")


@rule("message", _PAGE, "A breakpoint on empty text")
def cache_target(prompt: Prompt) -> Refusals:
    for field, block in _cacheable(prompt):
        if block.get("cache_control") and block.get("text") == "":
            yield Refusal(f"{field}.cache_control", "can't be set on empty text")


@rule("message", _PAGE, "`max_tokens: 0` with a stream, a thinking budget, an output format or a forced tool")
def cache_warming(prompt: Prompt) -> Refusals:
    needs_output = (
        prompt.body.get("stream") or prompt.thinking == "enabled" or prompt.format or prompt.choice in ("any", "tool")
    )
    if prompt.body["max_tokens"] == 0 and needs_output:
        yield Refusal("max_tokens", "can be 0 only in a request that needs no output")
