"""A page's front matter."""

from difflib import get_close_matches
from functools import partial
from typing import Any

from pydantic import PositiveInt, ValidationInfo, field_validator, model_validator

from lessonkit.core.defaults import SettingsReader, locate_in
from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.core.schema import Strict
from lessonkit.core.yaml_text import YamlText
from lessonkit.page.reading import front_matter_of

# Two letters swapped in five.
_NEARLY = 0.8


class FrontMatter(Strict):
    title: str | None = None
    description: str | None = None
    domain: str | None = None
    """The title of the group of lessons that this one is in."""
    lesson: PositiveInt | None = None
    lessons: PositiveInt | None = None
    """How many lessons the domain has, counting those not published here."""
    order: int | None = None
    """The place of a page that is not a lesson among its neighbours."""
    template: str | None = None
    hide: list[str] | None = None
    """Material's, whose templates stop at a number."""
    lessonkit: Any = None
    """The page's defaults, which any site may have, and so are read apart."""

    @model_validator(mode="before")
    @classmethod
    def _without_others_keys(cls, value: Any) -> Any:
        """Material, plugins and templates have keys too. One that is nearly ours stays, to be reported."""
        if not isinstance(value, dict):
            return value
        ours = cls.model_fields.keys() - {"hide"}
        return {
            key: item
            for key, item in value.items()
            if key in cls.model_fields or get_close_matches(str(key).lower(), ours, cutoff=_NEARLY)
        }

    @field_validator("hide", mode="before")
    @classmethod
    def _one_or_several(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    @field_validator("lessons")
    @classmethod
    def _includes_this_lesson(cls, total: int | None, info: ValidationInfo) -> int | None:
        if total and total < (info.data.get("lesson") or 0):
            raise ValueError("'lesson' can't be greater than 'lessons'")
        return total


def check_front_matter(text: str, path: str) -> None:
    if found := front_matter_of(text):
        line, yaml = found
        if yaml is None:
            raise InputError(Problem(Place(path, line), "the front matter is never closed", "End it with ---."))
        written = YamlText(yaml, Place(path, line + 1))
        written.load(FrontMatter)
        SettingsReader(partial(locate_in, yaml, written.start)).page(written.data or {})
