"""How a translation stands against its original, section by section."""

import difflib
from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from lessonkit.core.files import Workspace
from lessonkit.core.problem import Place
from lessonkit.features.translations.fingerprints import Section, sections_of
from lessonkit.features.translations.stamps import load_stamps, save_stamps, stamps_path

State = Literal["outdated", "not accepted", "missing", "removed from the original"]

# An original is read once for each of its translations, one after the other.
_sections = lru_cache(maxsize=8)(sections_of)


class Translation:
    def __init__(self, workspace: Workspace, original: str, path: str, key: str, language: str) -> None:
        self.workspace, self.original, self.path, self.language = workspace, original, path, language
        self.original_sections = _sections(workspace.read(original))
        self.sections = sections_of(workspace.read(path))
        self._stamps_path = stamps_path(original, key)
        self._stamps = load_stamps(workspace, self._stamps_path)
        self.accepted = self._stamps.accepted.get(language, {})

    @property
    def stale(self) -> dict[str, State]:
        """The sections that are not up to date."""
        states: dict[str, State] = {}
        for name, section in self.original_sections.items():
            if self.accepted.get(name) == section.fingerprint:
                continue
            if name not in self.sections:
                states[name] = "missing"
            else:
                states[name] = "outdated" if name in self.accepted else "not accepted"
        for name in self.sections:
            if name in self.accepted and name not in self.original_sections:
                states[name] = "removed from the original"
        return states

    def place(self, name: str) -> Place:
        return Place(self.path, self.sections[name].line if name in self.sections else 1)

    def changes(self, name: str) -> list[str]:
        """What changed in the original since this section was accepted, as the lines of a diff."""
        before = self._stamps.originals.get(self.accepted.get(name, ""), [])
        now = self.original_sections.get(name, Section(name, 1)).passages
        return [line for line in difflib.unified_diff(before, now, n=0, lineterm="") if line[:2] != "@@"][2:]

    def accept(self, names: Collection[str]) -> None:
        # Read again: another language of this page may have just been accepted.
        stamps = load_stamps(self.workspace, self._stamps_path)
        accepted = dict(self.accepted)
        for name in names:
            if section := self.original_sections.get(name):
                accepted[name] = section.fingerprint
                stamps.originals[section.fingerprint] = section.passages
        known = {**self.original_sections, **self.sections}
        stamps.accepted[self.language] = {name: accepted[name] for name in known if name in accepted}
        save_stamps(self.workspace, self._stamps_path, stamps)
