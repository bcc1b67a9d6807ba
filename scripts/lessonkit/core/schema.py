"""YAML and JSON files checked against a model, with each fault at its line."""

import json
from collections.abc import Sequence
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from lessonkit.core.problem import InputError, Place, Problem, suggest

Model = TypeVar("Model", bound=BaseModel)


class Strict(BaseModel):
    """A mapping in which an unknown key is a mistake."""

    model_config = ConfigDict(defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, value: Any) -> Any:
        for key in value if isinstance(value, dict) else ():
            if key not in cls.model_fields:
                context = {"key": str(key), "fix": suggest(str(key), cls.model_fields)}
                raise PydanticCustomError("unknown_key", "unknown key '{key}'", context)
        return value


class _Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"the key '{key.value}' is given twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


# Dates go into JSON and prose, where they are text.
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: str(node.value))


class YamlText:
    def __init__(self, text: str, start: Place) -> None:
        self.text, self.start = text, start

    def load(self, model: type[Model]) -> Model:
        try:
            data = yaml.load(self.text, _Loader)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            at = Place(self.start.path, self.start.line + (mark.line if mark else 0))
            reason = getattr(error, "problem", None) or getattr(error, "reason", error)
            fix = 'Indent with spaces, and put text that holds ": " or starts with a symbol in quotes.'
            raise InputError(Problem(at, f"invalid YAML: {reason}", fix)) from None
        try:
            return model.model_validate({} if data is None else data)
        except ValidationError as error:
            raise InputError(*map(self._problem, error.errors())) from None

    def place(self, keys: Sequence[str | int]) -> Place:
        """Where the value under these keys is, or the nearest of its parents that exists."""
        node, line = yaml.compose(self.text, _Loader), 0
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                for name, value in node.value:
                    if name.value == str(key):
                        node, line = value, name.start_mark.line
                        break
            elif isinstance(node, yaml.SequenceNode) and isinstance(key, int):
                node = node.value[key]
                line = node.start_mark.line
        return Place(self.start.path, self.start.line + line)

    def _problem(self, error: ErrorDetails) -> Problem:
        keys, context = error["loc"], error.get("ctx", {})
        if error["type"] == "unknown_key":
            return Problem(self.place([*keys, context["key"]]), error["msg"], context["fix"])
        name = next((key for key in reversed(keys) if isinstance(key, str)), "the file")
        if error["type"] == "missing":
            return Problem(self.place(keys), f"'{name}' is missing", f"Add '{name}:'.")
        expected = error["msg"].removeprefix("Value error, ").replace("Input", "It")
        if error["type"] == "model_type":
            expected = "It should be 'key: value' lines"
        elif error["type"] == "string_type":
            expected = "It should be text: put it in quotes"
        return Problem(self.place(keys), f"wrong value for {name}: {error['input']!r:.80}", f"{expected}.")


def load_json(text: str, path: str, model: type[Model], fix: str) -> Model:
    """Read a file that lessonkit wrote."""
    try:
        return model.model_validate(json.loads(text))
    except json.JSONDecodeError as error:
        raise InputError(Problem(Place(path, error.lineno), f"invalid JSON: {error.msg}", fix)) from None
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("version",):
            problem = Problem(Place(path), f"unknown format version {first['input']!r}", "Upgrade lessonkit.")
        else:
            problem = Problem(Place(path), f"damaged at {'.'.join(map(str, first['loc']))}", fix)
        raise InputError(problem) from None


def dump_json(value: BaseModel) -> str:
    return json.dumps(value.model_dump(), indent=1, ensure_ascii=False) + "\n"
