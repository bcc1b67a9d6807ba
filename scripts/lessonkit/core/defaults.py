"""How blocks are checked unless their markers say otherwise: for a site, some of its paths, or a page."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from typing import Any, Self

from lessonkit.core.files import folded
from lessonkit.core.problem import InputError, Place, Problem, suggest

SWITCHES = {"continue": "continues", "await": "awaits", "compile": "compile", "leave_out": "leave_out"}
"""The field for each setting that is true or false."""
_KEY = "lessonkit"
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


@dataclass(frozen=True)
class Preamble:
    code: str
    """Empty where it is turned off."""
    places: tuple[Place, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Defaults:
    """None leaves a setting to what is further from the block."""

    continues: bool | None = None
    preamble: Preamble | None = None
    awaits: bool | None = None
    compile: bool | None = None
    leave_out: bool | None = None

    def under(self, nearer: Self) -> Self:
        given = {name: value for name, value in vars(nearer).items() if value is not None}
        # To ask that a block be compiled is to take it back in.
        if nearer.compile:
            given.setdefault("leave_out", False)
        return replace(self, **given) if given else self


@dataclass(frozen=True)
class Scope:
    """A folder, a page or a glob."""

    written: str
    defaults: Defaults
    at: Place

    @property
    def pattern(self) -> str:
        return folded(self.written).replace("\\", "/").removeprefix("./").strip("/")

    @property
    def nearness(self) -> tuple[int, bool, int]:
        """How many names it gives, whether the last is a page's, and how many are given in full."""
        names = [name for name in self.pattern.split("/") if name.removesuffix(".md").strip("*")]
        return len(names), self.pattern.endswith(".md"), sum(not re.search(r"[*?]", name) for name in names)

    def covers(self, *names: str) -> bool:
        """`names` are those of one page."""
        return any(_compiled(self.pattern).fullmatch(folded(name)) for name in names)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    pieces = re.split(r"(\*\*/|\*\*|\*|\?)", re.sub(r"\*{3,}", "**", pattern))
    return re.compile("".join(_WILDCARDS.get(piece) or re.escape(piece) for piece in pieces) + "(?:/.*)?")


@dataclass(frozen=True)
class SiteDefaults:
    everywhere: Defaults = field(default_factory=Defaults)
    scopes: Sequence[Scope] = ()

    def of(self, *names: str) -> Defaults:
        defaults = self.everywhere
        for scope in sorted((each for each in self.scopes if each.covers(*names)), key=lambda each: each.nearness):
            defaults = defaults.under(scope.defaults)
        return defaults


class SettingsReader:
    """Reads what stands under a `lessonkit` key. `locate` gives the place of a path of keys, and that line's text."""

    def __init__(self, locate: Callable[[Sequence[str]], tuple[Place, str]]) -> None:
        self._locate = locate

    def site(self, extra: Mapping[Any, Any]) -> SiteDefaults:
        keys = ["extra", _KEY]
        values = self._ours(extra, keys[:1])
        everywhere, keys = self._defaults(values, keys, ["paths"]), [*keys, "paths"]
        scopes = [
            Scope(str(path), self._defaults(own, [*keys, str(path)]), self._locate([*keys, str(path)])[0])
            for path, own in self._mapping(values.get("paths"), keys, "api/: {compile: true}").items()
        ]
        return SiteDefaults(everywhere, scopes)

    def page(self, front_matter: Mapping[Any, Any]) -> Defaults:
        return self._defaults(self._ours(front_matter, []), [_KEY])

    def _ours(self, around: Mapping[Any, Any], keys: list[str]) -> Mapping[Any, Any]:
        for key in map(str, around):
            if key != _KEY and get_close_matches(key.lower(), [_KEY], cutoff=0.85):
                raise self._error([*keys, key], f"unknown key '{key}'", f"Did you mean '{_KEY}'?")
        return self._mapping(around.get(_KEY), [*keys, _KEY])

    def _mapping(self, value: Any, keys: list[str], example: str = "compile: true") -> Mapping[Any, Any]:
        if not isinstance(value, Mapping | None):
            fix = f"Put indented 'key: value' lines under it, such as '{example}'."
            raise self._error(keys, f"wrong value for {keys[-1]}: {value!r:.80}", fix)
        return value or {}

    def _defaults(self, values: Any, keys: list[str], others: Collection[str] = ()) -> Defaults:
        given: dict[str, Any] = {}
        for key, value in self._mapping(values, keys).items():
            here, wrong = [*keys, str(key)], f"wrong value for {key}: {value!r:.80}"
            if key in SWITCHES:
                if not isinstance(value, bool):
                    raise self._error(here, wrong, "Write true or false, without quotes.")
                given[SWITCHES[key]] = value
            elif key == "preamble":
                if value is not False and not isinstance(value, str):
                    raise self._error(here, wrong, "Write 'preamble: |' with Python indented under it, or false.")
                given[key] = self._preamble(value or "", here)
            elif key not in others:
                fix = suggest(str(key), [*SWITCHES, "preamble", *others])
                fix = "Folders and globs go under 'paths:'." if others and isinstance(value, Mapping) else fix
                raise self._error(here, f"unknown setting '{key}'", fix)
        return Defaults(**given)

    def _preamble(self, code: str, keys: list[str]) -> Preamble:
        at, text = self._locate(keys)
        if not re.search(r"preamble['\"]?\s*:\s*\|", text):
            return Preamble(code, (at,) * (code.count("\n") + 1))
        return Preamble(code, tuple(Place(at.path, at.line + 1 + n) for n in range(len(code.splitlines()) or 1)))

    def _error(self, keys: list[str], message: str, fix: str) -> InputError:
        return InputError(Problem(self._locate(keys)[0], message, fix))


def locate_in(text: str, start: Place, keys: Sequence[str]) -> tuple[Place, str]:
    """pydantic is slow to load, so this waits until a place is wanted."""
    from lessonkit.core.yaml_text import YamlText

    at = YamlText(text, start).place(keys)
    return at, text.split("\n")[at.line - start.line]
