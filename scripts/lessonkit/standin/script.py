"""Scripted replies: the format of replies/NAME.yml, and what the stand-in plays."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    JsonValue,
    NonNegativeInt,
    PositiveInt,
    StrictBool,
    TypeAdapter,
    ValidationInfo,
    model_validator,
)

from lessonkit.core.schema import Strict

_BY_LANGUAGE = TypeAdapter(dict[str, str])
_TEXT_KEYS = {"say", "thinking", "when", "result", "message", "request_has", "request_lacks", "input_by_language"}


def _in_language(value: Any, info: ValidationInfo) -> Any:
    """A script is loaded for one language, its context. A language that is left out gets the first text."""
    if isinstance(value, dict):
        texts = _BY_LANGUAGE.validate_python(value)
        value = texts.get(info.context or "", next(iter(texts.values()), ""))
    return value.strip("\n") if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_in_language)]
Texts = Annotated[list[Text], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Input = dict[str, JsonValue]
StopReason = Literal[
    "end_turn", "tool_use", "pause_turn", "max_tokens", "stop_sequence", "refusal", "model_context_window_exceeded",
    "schema_enforcement_failed", "compaction", "server_timeout", "budget_reached", "retries_exhausted",
]  # fmt: skip


class _AnyCall(Strict):
    tool: str
    input: Input = Field(default_factory=dict)
    input_by_language: dict[str, Input] = Field(default_factory=dict, exclude=True)

    @model_validator(mode="after")
    def _own_input(self, info: ValidationInfo) -> Self:
        first = next(iter(self.input_by_language.values()), {})
        self.input = self.input | self.input_by_language.get(info.context or "", first)
        self.model_fields_set.add("input")
        return self

    @property
    def signature(self) -> str:
        return f"{self.tool}({', '.join(f'{name}={value!r}' for name, value in self.input.items())})"


class Call(_AnyCall):
    result: Text | None = None
    error: Text | None = None
    undeclared: bool = False

    @model_validator(mode="after")
    def _one_outcome(self) -> Self:
        if self.result is not None and self.error is not None:
            raise ValueError("Keep either 'result' or 'error'")
        return self


class ServerCall(_AnyCall):
    returns: JsonValue = None
    """The content of its result. With none, the call is still running when the reply ends."""


class Usage(Strict):
    input_tokens: NonNegativeInt | None = None
    output_tokens: NonNegativeInt | None = None
    cache_creation_input_tokens: NonNegativeInt | None = None
    cache_read_input_tokens: NonNegativeInt | None = None


class Error(Strict):
    status: Literal[400, 401, 402, 403, 404, 409, 413, 429, 500, 504, 529]
    message: Text = ""
    retry_after: PositiveInt | None = None


class Raw(Strict):
    to: Annotated[str, Field(pattern=r"^(GET|POST|PUT|PATCH|DELETE) /\S+$")]
    body: JsonValue


class Reply(Strict):
    say: Text = ""
    calls: tuple[Call, ...] = ()
    server_calls: tuple[ServerCall, ...] = ()
    thinking: StrictBool | Text | None = None
    stop_reason: StopReason = "end_turn"
    usage: Usage = Field(default_factory=Usage)
    breaks: Literal["error", "connection"] | None = None
    # Each of these four stands in place of a message.
    refused: str = ""
    error: Error | None = None
    tokens: NonNegativeInt | None = None
    raw: Raw | None = None
    # Which request it answers.
    when: Text = ""
    fork: bool = False
    request_has: Texts = Field(default_factory=list)
    request_lacks: Texts = Field(default_factory=list)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        is_message = bool(self.model_fields_set & {"say", "stop_reason"} or self.calls or self.server_calls)
        others = sum(each is not None for each in (self.error, self.tokens, self.raw))
        if not (is_message or others or self.refused):
            raise ValueError("Give the reply a 'say' or 'calls'")
        if others + bool(self.refused or (is_message and self.stop_reason != "retries_exhausted")) > 1:
            raise ValueError("Give 'error', 'tokens' or 'raw' a reply of its own")
        if self.calls and "stop_reason" not in self.model_fields_set:
            self.stop_reason = "tool_use"
        return self


class Script(Strict):
    version: Literal[1, 2] = 2
    """Version 2 only adds keys."""
    replies: list[Reply]


def texts_by_language(script: dict[str, Any]) -> Iterator[tuple[list[str | int], dict[str, Any]]]:
    """Each value that a valid script gives per language, with the keys that lead to it."""

    def search(value: Any, keys: list[str | int], is_text: bool) -> Iterator[tuple[list[str | int], dict[str, Any]]]:
        if isinstance(value, list):
            for index, item in enumerate(value):
                yield from search(item, [*keys, index], is_text)
        elif isinstance(value, dict) and is_text:
            yield keys, value
        elif isinstance(value, dict):
            for key in value.keys() - {"input", "returns", "raw"}:
                # A call's error is a text, and a reply's is not.
                yield from search(value[key], [*keys, key], key in _TEXT_KEYS or (key == "error" and "calls" in keys))

    return search(script["replies"], ["replies"], False)
