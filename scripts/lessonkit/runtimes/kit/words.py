"""The page's interface strings, on a terminal."""

import re
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass
class Words:
    strings: Mapping[str, str]

    def __call__(self, key: str, **values: object) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), self.strings[key])

    def notice(self, title: str, *lines: str) -> str:
        return "\n".join([f"*** {self(title)} ***", *lines])
