"""Scripted replies: the format of replies/NAME.yml, and what the stand-in plays."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, JsonValue, TypeAdapter, ValidationInfo, model_validator

from lessonkit.core.schema import Strict

_BY_LANGUAGE = TypeAdapter(dict[str, str])


def _in_language(value: Any, info: ValidationInfo) -> Any:
    """A script is loaded for one language, its context. A language that is left out gets the first text."""
    if isinstance(value, dict):
        texts = _BY_LANGUAGE.validate_python(value)
        value = texts.get(info.context or "", next(iter(texts.values()), ""))
    return value.strip("\n") if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_in_language)]
StopReason = Literal["end_turn", "tool_use", "pause_turn", "max_tokens", "stop_sequence", "refusal", "budget_reached"]


class Call(Strict):
    tool: str
    input: dict[str, JsonValue] = {}  # noqa: RUF012 (pydantic copies defaults)
    result: Text | None = None
    error: Text | None = None

    @model_validator(mode="after")
    def _one_outcome(self) -> Self:
        if self.result is not None and self.error is not None:
            raise ValueError("Keep either 'result' or 'error'")
        return self


class Reply(Strict):
    say: Text = ""
    calls: tuple[Call, ...] = ()
    stop_reason: StopReason = "end_turn"
    when: Text = ""
    refused: str = ""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (self.model_fields_set & {"say", "stop_reason"} or self.calls or self.refused):
            raise ValueError("Give the reply a 'say' or 'calls'")
        if self.calls and "stop_reason" not in self.model_fields_set:
            self.stop_reason = "tool_use"
        return self


class Script(Strict):
    version: Literal[1] = 1
    replies: list[Reply]


def texts_by_language(script: dict[str, Any]) -> Iterator[tuple[list[str | int], dict[str, str]]]:
    """Each text that a valid script gives per language, with the keys that lead to it."""
    for index, reply in enumerate(script["replies"]):
        calls = (((index, "calls", n), call) for n, call in enumerate(reply.get("calls") or ()))
        for keys, owner in [((index,), reply), *calls]:
            for name in ("say", "when", "result", "error"):
                if isinstance(owner.get(name), dict):
                    yield ["replies", *keys, name], owner[name]
