"""Converted pages, kept between the builds of a preview. It lives in memory, so there is nothing on disk to go bad."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from lessonkit.core.files import Signature, signature

Value = TypeVar("Value")


class Cache(Generic[Value]):
    def __init__(self) -> None:
        self._conditions = ""
        self._entries: dict[str, tuple[str, Mapping[str, Signature], Value]] = {}

    def begin(self, conditions: str) -> None:
        """`conditions` are all that pages depend on besides their Markdown and their own files."""
        if conditions != self._conditions:
            self._conditions, self._entries = conditions, {}

    def get(self, name: str, markdown: str) -> Value | None:
        made_from, inputs, value = self._entries.get(name, (None, {}, None))
        return value if made_from == markdown and all(signature(file) == old for file, old in inputs.items()) else None

    def put(self, name: str, markdown: str, inputs: Mapping[str, Signature], value: Value) -> None:
        self._entries[name] = markdown, inputs, value
