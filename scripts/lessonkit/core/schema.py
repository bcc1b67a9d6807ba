"""Models of stored files, and the JSON ones that lessonkit writes."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from lessonkit.core.problem import InputError, Place, Problem, suggest

Model = TypeVar("Model", bound=BaseModel)


class UnknownVersion(InputError):
    """A later lessonkit wrote the file, so it must not be replaced."""


class Strict(BaseModel):
    """A mapping in which an unknown key is a mistake."""

    model_config = ConfigDict(defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        for key in value:
            if key not in cls.model_fields:
                context = {"key": str(key), "fix": suggest(str(key), cls.model_fields)}
                raise PydanticCustomError("unknown_key", "unknown key '{key}'", context)
        # A key with nothing after it is as good as left out.
        return {key: item for key, item in value.items() if item is not None}


def load_json(text: str, path: str, model: type[Model], fix: str) -> Model:
    """Read a file that lessonkit wrote."""
    try:
        return model.model_validate(json.loads(text))
    except json.JSONDecodeError as error:
        raise InputError(Problem(Place(path, error.lineno), f"invalid JSON: {error.msg}", fix)) from None
    except RecursionError:
        raise InputError(Problem(Place(path), "invalid JSON: it is nested too deeply", fix)) from None
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("version",) and first["type"] != "missing":
            message = f"unknown format version {first['input']!r}"
            raise UnknownVersion(Problem(Place(path), message, "Upgrade lessonkit.")) from None
        raise InputError(Problem(Place(path), f"damaged at {'.'.join(map(str, first['loc']))}", fix)) from None


def dump_json(value: BaseModel) -> str:
    return json.dumps(value.model_dump(), indent=1, ensure_ascii=False) + "\n"
