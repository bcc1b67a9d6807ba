"""Checks a request body against the SDK's own TypedDicts.

pydantic won't do here: it checks `Iterable` fields lazily, and lets unknown keys of nested types pass.
"""

import collections.abc
import types
from functools import cache
from typing import Annotated, Any, Literal, NotRequired, Required, Union, get_args, get_origin

from pydantic import BaseModel
from typing_extensions import get_type_hints, is_typeddict

from lessonkit.core.problem import suggest
from lessonkit.standin.protocol import Refusal

_JSON_NAMES = {
    str: "a string",
    int: "an integer",
    float: "a number",
    bool: "true or false",
    type(None): "null",
    list: "a list",
    dict: "an object",
}


def check_shape(value: Any, shape: Any, field: str = "") -> None:
    options = [option for option in _options(shape) if _is_json_type(value, option)]
    if not options:
        expected = dict.fromkeys(_JSON_NAMES[_json_type(option)] for option in _options(shape))
        raise Refusal(field or "body", f"should be {' or '.join(expected)}, not {value!r:.60}")
    refusals = []
    for option in _by_tag(value, options, field):
        try:
            return _check_option(value, option, field)
        except Refusal as refusal:
            refusals.append(refusal)
    # The option that got furthest is the one that was meant.
    raise max(refusals, key=lambda refusal: refusal.field.count("."))


def literals(shape: Any) -> list[str]:
    """The names that one of the SDK's types lists."""
    return [name for option in _options(shape) for name in get_args(option)]


def _check_option(value: Any, shape: Any, field: str) -> None:
    def inner(key: str | int) -> str:
        return f"{field}.{key}" if field else str(key)

    arguments = get_args(shape)
    if get_origin(shape) is Literal:
        if value not in arguments:
            fix = suggest(str(value), map(str, arguments))
            raise Refusal(field, f"{value!r} is not allowed", value=str(value), fix=fix)
    elif is_typeddict(shape):
        fields, required = _fields(shape)
        for key, item in value.items():
            if key not in fields:
                raise Refusal(inner(key), "unknown field", fix=suggest(key, fields))
            check_shape(item, fields[key], inner(key))
        for key in required:
            if key not in value:
                raise Refusal(inner(key), "this field is required")
    elif arguments and isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            check_shape(item, arguments[-1], inner(key))


def _by_tag(value: Any, options: list[Any], field: str) -> list[Any]:
    """Narrow a union to the members whose `type` or `role` the value has."""
    if not isinstance(value, dict) or len(options) == 1:
        return options
    tag = "role" if "role" in value else "type"

    def fits(option: Any) -> bool:
        if not is_typeddict(option):
            return True
        fields, required = _fields(option)
        if tag not in value or tag not in fields:
            return tag not in value and tag not in required
        return any(value[tag] in get_args(choice) or choice is str for choice in _options(fields[tag]))

    if fitting := [option for option in options if fits(option)]:
        return fitting
    if tag not in value:
        raise Refusal(f"{field}.{tag}", "this field is required")
    hints = [_fields(option)[0].get(tag, str) for option in options]
    tags = [str(name) for hint in hints for choice in _options(hint) for name in get_args(choice)]
    given = str(value[tag])
    raise Refusal(f"{field}.{tag}", f"{given!r} is not allowed", value=given, fix=suggest(given, tags))


@cache
def _fields(shape: Any) -> tuple[dict[str, Any], list[str]]:
    fields = get_type_hints(shape, include_extras=True)
    origins: dict[str, object] = {name: get_origin(hint) for name, hint in fields.items()}
    return fields, [name for name, origin in origins.items() if origin is Required]


def _options(shape: Any) -> list[Any]:
    origin: Any = get_origin(shape)
    arguments = get_args(shape)
    if origin in (Required, NotRequired, Annotated):
        return _options(arguments[0])
    if origin in (Union, types.UnionType):
        return [option for argument in arguments for option in _options(argument)]
    # A reply's model may be passed back in. On the wire it must fit the TypedDict beside it in the union.
    return [] if isinstance(shape, type) and issubclass(shape, BaseModel) else [shape]


def _json_type(shape: Any) -> Any:
    origin: Any = get_origin(shape)
    if origin is Literal:
        return type(get_args(shape)[0])
    if is_typeddict(shape) or origin in (dict, collections.abc.Mapping):
        return dict
    if origin:
        return list
    # The SDK sends dates and files as strings.
    return shape if shape in _JSON_NAMES or shape in (object, Any) else str


def _is_json_type(value: Any, shape: Any) -> bool:
    expected = _json_type(shape)
    return expected in (object, Any, type(value)) or (expected is float and type(value) is int)
