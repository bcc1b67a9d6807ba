"""The format of scripted replies: replies/NAME.yml, beside the page."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, JsonValue, model_validator

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.core.schema import Strict, YamlText
from lessonkit.features.snippets.snippet import replies_folder, script_names
from lessonkit.standin import playback

Text = Annotated[dict[str, str], BeforeValidator(lambda value: value if isinstance(value, dict) else {"": value})]
"""One text for all languages, or one per language. A language that is left out gets the first."""

StopReason = Literal["end_turn", "tool_use", "pause_turn", "max_tokens", "stop_sequence", "refusal", "budget_reached"]


class Call(Strict):
    tool: str
    input: dict[str, JsonValue] = {}  # noqa: RUF012 (pydantic copies defaults)
    result: Text | None = None
    error: Text | None = None

    @model_validator(mode="after")
    def _one_outcome(self) -> Self:
        if self.result and self.error:
            raise ValueError("Keep either 'result' or 'error'")
        return self


class Reply(Strict):
    say: Text | None = None
    calls: tuple[Call, ...] = ()
    stop_reason: StopReason | None = None
    when: Text | None = None
    refused: str = ""

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not (self.say or self.calls or self.stop_reason or self.refused):
            raise ValueError("Give the reply a 'say' or 'calls'")
        return self


class Script(Strict):
    version: Literal[1] = 1
    replies: list[Reply]

    def in_language(self, language: str) -> list[playback.Reply]:
        def pick(text: Text | None) -> str | None:
            return text.get(language, next(iter(text.values()))).strip("\n") if text else None

        return [
            playback.Reply(
                say=pick(reply.say) or "",
                calls=[
                    playback.Call(tool=call.tool, input=call.input, result=pick(call.result), error=pick(call.error))
                    for call in reply.calls
                ],
                stop_reason=reply.stop_reason or ("tool_use" if reply.calls else "end_turn"),
                when=pick(reply.when) or "",
                refused=reply.refused,
            )
            for reply in self.replies
        ]

    def texts(self) -> Iterator[tuple[list[str | int], Text]]:
        """Each text that is given per language, with the keys that lead to it."""
        for index, reply in enumerate(self.replies):
            owners: list[tuple[list[str | int], Strict]] = [(["replies", index], reply)]
            owners += [(["replies", index, "calls", n], call) for n, call in enumerate(reply.calls)]
            for keys, owner in owners:
                for name in ("say", "when", "result", "error"):
                    if (text := getattr(owner, name, None)) and "" not in text:
                        yield [*keys, name], text


def scripted_replies(workspace: Workspace, page: str, language: str, name: str, at: Place) -> list[playback.Reply]:
    """The replies that a block at `at` asks for by name."""
    if not name:
        return []
    folder = replies_folder(page)
    path = workspace.find(folder, *script_names(name))
    if not path:
        raise InputError(Problem(at, f"there is no script '{name}'", f"Write {folder}/{name}.yml."))
    return YamlText(workspace.read(path), Place(path)).load(Script).in_language(language)
