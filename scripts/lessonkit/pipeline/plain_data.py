"""Our records as JSON. Reading them back sets fields and runs no code of the writer's choosing, as a pickle would."""

import json
import sys
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

from lessonkit.page.lines import Line, placed

_PACKAGE = "lessonkit."
_SCALARS = {str, int, float, bool, type(None)}
_BUILT_IN: dict[str, Callable[[Any], object]] = {
    "dict": dict,
    "tuple": tuple,
    "set": set,
    "path": Path,
    "line": lambda fields: placed(*fields),
}


class NotPlainError(Exception):
    pass


def encode(value: object) -> bytes:
    """All but a list or a scalar becomes `{kind: content}`. A record that is held twice stays one record."""
    numbers: dict[int, int] = {}

    def each(values: Any) -> list[Any]:
        return [value if type(value) in _SCALARS else plain(value) for value in values]

    def plain(value: Any) -> Any:
        kind: Any = type(value)
        if kind is list:
            return each(value)
        if kind is dict:
            return {"dict": [each(pair) for pair in value.items()]}
        if kind is tuple or kind is set:
            return {kind.__name__: each(value)}
        if kind is Line:
            return {"line": each([str(value), value.at])}
        if isinstance(value, Path):
            return {"path": str(value)}
        name = _name(kind)
        if isinstance(value, tuple):
            return {name: each(value)}
        if isinstance(value, Enum):
            return {name: value.value}
        if id(value) in numbers:
            return {"same": numbers[id(value)]}
        fields = each([getattr(value, field) for field in kind.__dataclass_fields__])
        numbers[id(value)] = len(numbers)
        return {name: fields}

    return json.dumps(each([value])[0], separators=(",", ":"), check_circular=False).encode()


def decode(content: bytes) -> Any:
    records: list[object] = []

    def revive(pairs: list[tuple[str, Any]]) -> object:
        [(name, value)] = pairs
        if name == "same":
            return records[value]
        make, is_record = _maker(name)
        made = make(value)
        if is_record:
            records.append(made)
        return made

    try:
        return json.loads(content, object_pairs_hook=revive)
    except (ValueError, TypeError, LookupError) as error:
        raise NotPlainError(error) from error


@cache
def _name(kind: type) -> str:
    name = f"{kind.__module__.removeprefix(_PACKAGE)}:{kind.__name__}"
    if _class(name) is not kind:
        raise NotPlainError(name)
    return name


def _class(name: str) -> Any:
    module, _, attribute = name.partition(":")
    kind = getattr(sys.modules.get(_PACKAGE + module), attribute, None)
    is_ours = isinstance(kind, type) and kind.__module__ == _PACKAGE + module
    if not (kind and is_ours and (is_dataclass(kind) or issubclass(kind, tuple | Enum))):
        raise NotPlainError(name)
    return kind


@cache
def _maker(name: str) -> tuple[Callable[[Any], object], bool]:
    """And whether it makes a record, which something later may refer to."""
    if name in _BUILT_IN:
        return _BUILT_IN[name], False
    kind = _class(name)
    if issubclass(kind, tuple):
        return kind._make, False
    if issubclass(kind, Enum):
        return kind, False

    def make(values: list[object]) -> object:
        record = object.__new__(kind)
        vars(record).update(zip(kind.__dataclass_fields__, values, strict=True))
        return record

    return make, True
