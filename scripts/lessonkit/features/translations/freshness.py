"""How a translation stands against its original, section by section."""

import difflib
from bisect import bisect_right
from collections.abc import Collection
from enum import StrEnum
from functools import lru_cache

from lessonkit.core.course import Course, Source
from lessonkit.core.problem import Place
from lessonkit.features.translations.fingerprints import TOP, SectionText, sections_of
from lessonkit.features.translations.stamps import load_stamps, save_stamps, stamps_path
from lessonkit.page.page import Page

# An original is read once for each of its translations, one after the other.
_sections = lru_cache(maxsize=8)(sections_of)


class State(StrEnum):
    OUTDATED = "outdated"
    NOT_ACCEPTED = "not accepted"
    MISSING = "missing"
    REMOVED = "removed from the original"


class Translation:
    def __init__(self, course: Course, original: Source, source: Source) -> None:
        self.workspace, self.original, self.source = course.workspace, original, source
        text = self.workspace.read(original.path)
        self.original_sections = _sections(text, course.split_meta)
        self.sections = sections_of(self.workspace.read(source.path), course.split_meta)
        self._stamps_path = stamps_path(original)
        self._stamps = load_stamps(self.workspace, self._stamps_path)
        self.accepted = self._stamps.accepted.get(source.language, {})
        if self.accepted and self.accepted.keys() != self.original_sections.keys():
            self._carry_over(_sections(text, course.split_meta, False))

    def _carry_over(self, wholes: dict[str, SectionText]) -> None:
        """Version 1 stamps may hold one fingerprint for a section and the underlined ones after it."""
        by_line = sorted(wholes.values(), key=lambda whole: whole.line)
        current = {whole.line for whole in by_line if self.accepted.get(whole.id) == whole.fingerprint}
        for name, section in self.original_sections.items():
            if by_line[bisect_right(by_line, section.line, key=lambda whole: whole.line) - 1].line in current:
                self.accepted[name] = section.fingerprint

    @property
    def stale(self) -> dict[str, State]:
        """The sections that are not up to date."""
        states: dict[str, State] = {}
        for name, section in self.original_sections.items():
            if self.accepted.get(name) == section.fingerprint:
                continue
            if name not in self.sections:
                states[name] = State.MISSING
            else:
                states[name] = State.OUTDATED if name in self.accepted else State.NOT_ACCEPTED
        for name in self.sections:
            if name in self.accepted and name not in self.original_sections:
                states[name] = State.REMOVED
        return states

    def place(self, name: str) -> Place:
        return Place(self.source.path, self.sections[name].line if name in self.sections else 1)

    def names_in(self, page: Page) -> list[str | None]:
        """For each section of the original's or the translation's page, the one that starts there, if any does."""
        sections = self.sections if page.source == self.source else self.original_sections
        by_place = {Place(page.source.path, each.line): name for name, each in sections.items() if name != TOP}
        return [by_place.pop(section.at, None) if section.level else TOP for section in page.sections]

    def changes(self, name: str) -> list[str]:
        """What changed in the original since this section was accepted, as the lines of a diff."""
        before = self._stamps.originals.get(self.accepted.get(name, ""), [])
        now = self.original_sections.get(name, SectionText(name, 1)).passages
        return [line for line in difflib.unified_diff(before, now, n=0, lineterm="") if line[:2] != "@@"][2:]

    def accept(self, names: Collection[str]) -> None:
        # Read again: another language of this page may have just been accepted.
        stamps = load_stamps(self.workspace, self._stamps_path)
        accepted = dict(self.accepted)
        for name, section in self.original_sections.items():
            if name in names or accepted.get(name) == section.fingerprint:
                accepted[name] = section.fingerprint
                stamps.originals[section.fingerprint] = section.passages
        known = {**self.original_sections, **self.sections}
        stamps.accepted[self.source.language] = {name: accepted[name] for name in known if name in accepted}
        save_stamps(self.workspace, self._stamps_path, stamps)
