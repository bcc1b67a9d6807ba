"""What each model accepts, from the model overview, the migration guide and each feature's page.

A model that the SDK lists and this table doesn't gets no refusal that depends on the model.
"""

from typing import NamedTuple


class Abilities(NamedTuple):
    max_output: int
    context: int
    thinking: str
    """The types that it accepts."""
    efforts: str
    features: str

    def has(self, feature: str) -> bool:
        return feature in self.features.split()


_ALL, _BOTH = "low medium high xhigh max", "adaptive disabled"
# "thinks" is by default, "shows" is its thinking by default, and "system" is messages in mid-conversation.
# "effort-needs-thinking" is for xhigh and max. "interleaves" lets a thinking budget pass max_tokens.
_CURRENT = "geo programmatic"
MODELS = {
    "claude-fable-5": Abilities(128_000, 1_000_000, "adaptive", _ALL, f"{_CURRENT} thinks system task-budget fetch"),
    "claude-mythos-5": Abilities(128_000, 1_000_000, "adaptive", _ALL, f"{_CURRENT} thinks system task-budget fetch"),
    "claude-opus-5": Abilities(
        128_000, 1_000_000, _BOTH, _ALL, f"{_CURRENT} thinks system task-budget fast effort-needs-thinking"
    ),
    "claude-sonnet-5": Abilities(128_000, 1_000_000, _BOTH, _ALL, f"{_CURRENT} thinks fetch"),
    "claude-opus-4-8": Abilities(128_000, 1_000_000, _BOTH, _ALL, f"{_CURRENT} system task-budget fast fetch"),
    "claude-opus-4-7": Abilities(128_000, 1_000_000, _BOTH, _ALL, f"{_CURRENT} task-budget fetch"),
    "claude-opus-4-6": Abilities(
        128_000, 1_000_000, f"enabled {_BOTH}", "low medium high max", f"{_CURRENT} shows sampling fast fetch"
    ),
    "claude-sonnet-4-6": Abilities(
        128_000, 1_000_000, f"enabled {_BOTH}", "low medium high max", f"{_CURRENT} shows sampling interleaves fetch"
    ),
    "claude-opus-4-5": Abilities(
        64_000, 200_000, "enabled disabled", "low medium high", "programmatic shows sampling prefill interleaves fetch"
    ),
    "claude-haiku-4-5": Abilities(64_000, 200_000, "enabled disabled", "", "shows sampling one-sampler prefill fetch"),
}
MODELS["claude-opus-4-5-20251101"] = MODELS["claude-opus-4-5"]
MODELS["claude-haiku-4-5-20251001"] = MODELS["claude-haiku-4-5"]
