"""Interface strings: strings/LANGUAGE.yml in the theme, and in a site's own `custom_dir`."""

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import RootModel

from lessonkit.core.files import Workspace
from lessonkit.core.problem import Place, Problem, Severity, suggest
from lessonkit.core.vendored import THEME
from lessonkit.core.yaml_text import YamlText

_REFERENCE = "en"
_PLACEHOLDER = re.compile(r"\{\w+\}")
_PHRASE = re.compile(r"[A-Za-z] [A-Za-z]")

_StringsFile = RootModel[dict[str, str]]


def theme_folders(custom: Path | None) -> list[Path]:
    """The site's own overrides, then ours."""
    return list(dict.fromkeys(folder.resolve() for folder in (custom, THEME) if folder))


class Strings:
    def __init__(self, workspace: Workspace, custom_theme: Path | None) -> None:
        self._folders = [f"{workspace.name(folder)}/strings" for folder in theme_folders(custom_theme)]
        self._workspace = workspace
        self._loaded: dict[str, dict[str, str]] = {}

    def of(self, language: str) -> dict[str, str]:
        """A missing string is shown in English, and reported by the translations check."""
        if language not in self._loaded:
            fallback = {} if language == _REFERENCE else self.of(_REFERENCE)
            own = {key: text for file in self._files(language) for key, text in file.load(_StringsFile).root.items()}
            self._loaded[language] = fallback | own
        return self._loaded[language]

    def problems(self, language: str) -> Iterator[Problem]:
        known, given = self.of(_REFERENCE), set()
        files = self._files(language)
        for file in files:
            for key, text in file.load(_StringsFile).root.items():
                given.add(key)
                if key not in known:
                    yield Problem(file.place([key]), f"unknown interface string '{key}'", suggest(key, known))
                elif lost := [name for name in _PLACEHOLDER.findall(known[key]) if name not in text]:
                    yield Problem(file.place([key]), f"'{key}' has lost {lost[0]}", "Keep it, untranslated.")
        yield from self._untranslated(language, files)
        if not files:
            fix = f"Run: lessonkit new language {language}"
            yield Problem(Place("mkdocs.yml"), f"there are no interface strings for '{language}'", fix)
        for key in known.keys() - given if files else ():
            fix = f"Add it. In English it is: {known[key]}"
            yield Problem(files[-1].start, f"the interface string '{key}' is missing", fix)

    def _untranslated(self, language: str, files: list[YamlText]) -> Iterator[Problem]:
        """A single word may be the same in two languages."""
        english, own = self.of(_REFERENCE), self.of(language)
        for file in files if language[:2] != _REFERENCE else ():
            same = [
                key
                for key, text in (file.data or {}).items()
                if text == english.get(key) == own[key] and _PHRASE.search(text)
            ]
            if same:
                message = f"{len(same)} of these interface strings are still in English, the first being '{same[0]}'"
                yield Problem(file.place(same[:1]), message, "Translate them.", severity=Severity.NOTICE)

    def _files(self, language: str) -> list[YamlText]:
        """From the most general to the most particular: pt-BR starts from pt."""
        names = dict.fromkeys([language[:2], language.rpartition("-")[0] or language[:2], language])
        paths = (self._workspace.find(folder, f"{name}.yml") for name in names for folder in self._folders[::-1])
        return [YamlText(self._workspace.read(path), Place(path)) for path in paths if path]
