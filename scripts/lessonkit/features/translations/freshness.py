"""How a translation stands against its original, section by section."""

import difflib
from bisect import bisect_right
from collections.abc import Collection
from enum import StrEnum
from functools import cached_property, lru_cache

from lessonkit.core.course import Course, Source
from lessonkit.core.problem import Place
from lessonkit.features.translations.fingerprints import TOP, SectionText, sections_of
from lessonkit.features.translations.stamps import load_stamps, save_stamps, stamps_path
from lessonkit.page.page import Page
from lessonkit.page.reading import read_markdown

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
        self._course, text = course, read_markdown(self.workspace, original.path)
        self.original_sections = _sections(text, course.split_meta)
        self.sections = sections_of(read_markdown(self.workspace, source.path), course.split_meta)
        self._stamps_path = stamps_path(original)
        self._stamps = load_stamps(self.workspace, self._stamps_path)
        self.accepted = self._stamps.accepted.get(source.language, {})
        self._accepted_in_full = self._stamps.in_full.get(source.language, {})
        self.options = self._stamps.options.get(source.language, {})
        if self.accepted and self.accepted.keys() != self.original_sections.keys():
            self._carry_over(_sections(text, course.split_meta, False))

    def _carry_over(self, wholes: dict[str, SectionText]) -> None:
        """Version 1 stamps may hold one fingerprint for a section and the underlined ones after it."""
        by_line = sorted(wholes.values(), key=lambda whole: whole.line)
        current = {whole.line for whole in by_line if self.accepted.get(whole.id) == whole.fingerprint}
        for name, section in self.original_sections.items():
            if by_line[bisect_right(by_line, section.line, key=lambda whole: whole.line) - 1].line in current:
                self.accepted[name] = section.fingerprint

    @cached_property
    def _in_full(self) -> dict[str, SectionText]:
        def expand(lines: list[str]) -> list[str]:
            from lessonkit.page.internals import expand_includes

            options = self._course.include_options(self.original)
            return lines if options is None else expand_includes(lines, options, self.workspace)

        return {name: full for name, each in self.original_sections.items() if (full := each.in_full(expand))}

    def _changed_in_full(self, name: str) -> bool:
        """What the stamps don't hold counts as unchanged, until the next time that it is accepted."""
        now = self._in_full.get(name) if name in self._accepted_in_full else None
        return now is not None and now.fingerprint != self._accepted_in_full[name]

    @cached_property
    def stale(self) -> dict[str, State]:
        """The sections that are not up to date."""
        states: dict[str, State] = {}
        for name, section in self.original_sections.items():
            if self.accepted.get(name) == section.fingerprint and not self._changed_in_full(name):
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

    def passages(self, name: str) -> tuple[list[str], list[str]]:
        """Those of the original when this section was accepted, and now."""
        accepted, sections = self.accepted, self.original_sections
        if self._changed_in_full(name):
            accepted, sections = self._accepted_in_full, self._in_full
        return self._stamps.originals.get(accepted.get(name, ""), []), sections.get(name, SectionText(name, 1)).passages

    def changes(self, name: str) -> list[str]:
        """What changed in the original since this section was accepted, as the lines of a diff."""
        return [line for line in difflib.unified_diff(*self.passages(name), n=0, lineterm="") if line[:2] != "@@"][2:]

    def accept(self, names: Collection[str], options: dict[str, dict[str, str]]) -> None:
        """The sections that are up to date are stamped again too, which adds what older stamps lack."""
        # Read again: another language of this page may have just been accepted.
        stamps = load_stamps(self.workspace, self._stamps_path)
        before, language = stamps.model_copy(deep=True), self.source.language
        accepted, in_full = dict(self.accepted), dict(self._accepted_in_full)
        for name in (name for name in self.original_sections if name in names or name not in self.stale):
            in_full.pop(name, None)
            for stamped, section in ((accepted, self.original_sections[name]), (in_full, self._in_full.get(name))):
                if section:
                    stamped[name] = section.fingerprint
                    stamps.originals[section.fingerprint] = section.passages
        known = {**self.original_sections, **self.sections}
        stamps.accepted[language] = {name: accepted[name] for name in known if name in accepted}
        stamps.in_full.pop(language, None)
        if kept := {name: in_full[name] for name in self.original_sections if name in in_full}:
            stamps.in_full[language] = kept
        stamps.options.pop(language, None)
        if options:
            stamps.options[language] = options
        if stamps != before:
            save_stamps(self.workspace, self._stamps_path, stamps)
