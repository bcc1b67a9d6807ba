"""YAML that an author typed, checked against a model, with each fault at its line."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.core.schema import Model
from lessonkit.core.yaml_limits import check_limits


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

    @cached_property
    def data(self) -> Any:
        check_limits(self.text, self.start)
        try:
            return yaml.load(self.text, _Loader)
        except (yaml.YAMLError, ValueError) as error:
            mark = getattr(error, "problem_mark", None)
            at = Place(self.start.path, self.start.line + (mark.line if mark else 0))
            reason = getattr(error, "problem", None) or getattr(error, "reason", error)
            fix = 'Indent with spaces, and put text that holds ": " or starts with a symbol in quotes.'
            raise InputError(Problem(at, f"invalid YAML: {reason}", fix)) from None

    def load(self, model: type[Model], context: object = None) -> Model:
        try:
            return model.model_validate({} if self.data is None else self.data, context=context)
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
