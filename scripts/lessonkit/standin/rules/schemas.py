"""Rules on the schemas of strict tools and of structured output."""

import re
from graphlib import CycleError, TopologicalSorter

from lessonkit.standin.json_schema import subschemas
from lessonkit.standin.prompt import Prompt
from lessonkit.standin.protocol import Json, Refusal
from lessonkit.standin.rules.table import Refusals, rule

_PAGE = "build-with-claude/structured-outputs"
_UNSUPPORTED = (
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"),
    *("maxItems", "uniqueItems", "contains", "minContains", "maxContains"),
)
_FORMATS = ("date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid")
_REGEX_FEATURE = re.compile(r"(?<!\\)(?:\\\\)*(?:\\[1-9bB]|\(\?<?[=!])")
_LIMITS = {"strict tools": 20, "optional parameters": 24, "parameters with a union type": 16}


def _roots(prompt: Prompt) -> list[tuple[str, Json]]:
    strict = [
        (f"{field}.input_schema", tool.get("input_schema", {}))
        for field, tool in prompt.definitions
        if tool.get("strict")
    ]
    return strict + ([("output_config.format.schema", prompt.format.get("schema", {}))] if prompt.format else [])


def _schemas(prompt: Prompt) -> list[tuple[str, Json]]:
    return [each for field, root in _roots(prompt) for each in subschemas(root, field)]


@rule("message", _PAGE, "In a strict schema, an object without `additionalProperties: false`")
def closed_objects(prompt: Prompt) -> Refusals:
    for field, schema in _schemas(prompt):
        if schema.get("type") == "object" and schema.get("additionalProperties") is not False:
            yield Refusal(f"{field}.additionalProperties", "must be false", 'Add "additionalProperties": False.')


@rule(
    "message",
    _PAGE,
    "In a strict schema: a bound, an unknown format, a complex `enum`, a lookaround, backreference or `\\b`",
)
def schema_keywords(prompt: Prompt) -> Refusals:
    for field, schema in _schemas(prompt):
        unsupported = {key: key in schema for key in _UNSUPPORTED} | {
            "minItems": schema.get("minItems", 0) not in (0, 1),
            "format": schema.get("format", "date") not in _FORMATS,
            "enum": isinstance(schema.get("enum"), list)
            and any(isinstance(each, dict | list) for each in schema["enum"]),
            "pattern": _REGEX_FEATURE.search(str(schema.get("pattern", ""))),
        }
        for key in filter(unsupported.get, unsupported):
            yield Refusal(f"{field}.{key}", "is not supported in a strict schema", "Say it in the description instead.")


@rule("message", _PAGE, "In a strict schema, a `$ref` that is outside it, recursive, or under `allOf`")
def schema_references(prompt: Prompt) -> Refusals:
    for root_field, root in _roots(prompt):
        # Each reference, by where it stands and where it leads.
        found = {field: str(each["$ref"]) for field, each in subschemas(root, "#") if "$ref" in each}
        leads = {
            field: {other for other in found if f"{other}.".startswith(f"{to.replace('/', '.')}.")}
            for field, to in found.items()
        }
        refused = [field for field, to in found.items() if not to.startswith("#") or re.search(r"\.allOf\.\d+$", field)]
        try:
            TopologicalSorter(leads).prepare()
        except CycleError as cycle:
            refused += cycle.args[1]
        for field in refused:
            yield Refusal(f"{root_field}{field[1:]}.$ref", "can't be external, recursive or under allOf")


@rule("message", _PAGE, "Over 20 strict tools, 24 optional parameters or 16 with a union type")
def schema_size(prompt: Prompt) -> Refusals:
    objects = [schema for _, schema in _schemas(prompt) if isinstance(schema.get("properties"), dict)]
    parameters = [
        (name in (each.get("required") or ()), kind) for each in objects for name, kind in each["properties"].items()
    ]
    counts = (
        sum(bool(tool.get("strict")) for _, tool in prompt.definitions),
        sum(not required for required, _ in parameters),
        sum(
            isinstance(kind, dict) and ("anyOf" in kind or isinstance(kind.get("type"), list)) for _, kind in parameters
        ),
    )
    for (what, most), count in zip(_LIMITS.items(), counts, strict=True):
        if count > most:
            yield Refusal("tools", f"the request has {count} {what}, and the limit is {most}", value="strict")


@rule("message", _PAGE, "Citations with an output format, or on only some documents")
def citations(prompt: Prompt) -> Refusals:
    cited = {
        field: bool((block.get("citations") or {}).get("enabled"))
        for field, block in prompt.blocks("document", "search_result")
    }
    mixed = len({cited[field] for field, _ in prompt.blocks("document")}) > 1
    for field in filter(cited.get, cited) if prompt.format or mixed else ():
        yield Refusal(f"{field}.citations", "must be on for all documents or none, and can't go with an output format")
