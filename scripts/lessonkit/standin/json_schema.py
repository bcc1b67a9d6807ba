"""JSON Schema, as far as the stand-in needs it."""

import re
from collections.abc import Iterator
from typing import Any

from lessonkit.standin.protocol import Json, nested


def subschemas(schema: Any, field: str) -> Iterator[tuple[str, Json]]:
    """A schema and each one inside it, with its field."""
    if not isinstance(schema, dict):
        return
    yield field, schema
    yield from subschemas(schema.get("items"), f"{field}.items")
    for key in ("properties", "$defs", "definitions", "anyOf", "allOf", "oneOf"):
        inner = schema.get(key)
        for name, each in (
            inner.items() if isinstance(inner, dict) else enumerate(inner) if isinstance(inner, list) else ()
        ):
            yield from subschemas(each, f"{field}.{key}.{name}")


def violation(value: Any, schema: Json) -> str | None:
    """How a value breaks a schema. A schema that can't be used, or that points outside itself, is broken by none."""
    import fastjsonschema

    if any(
        not str(each["$ref"]).startswith("#") for each in nested(schema) if isinstance(each, dict) and "$ref" in each
    ):
        return None
    try:
        fastjsonschema.validate(
            {key: item for key, item in schema.items() if key not in ("$id", "id")}, value, use_default=False
        )
    except fastjsonschema.JsonSchemaValueException as error:
        return str(error.message).replace("data", "it", 1)
    except (ValueError, TypeError, AttributeError, LookupError, re.error):
        pass
    return None
