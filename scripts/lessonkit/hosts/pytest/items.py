"""Snippets as pytest items."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from lessonkit.core.problem import InputError, Problem, UsageError
from lessonkit.features.snippets import baseline_file
from lessonkit.features.snippets.baseline_blocks import Case
from lessonkit.features.snippets.check import Checker
from lessonkit.features.snippets.snippet import Snippet, Treatment
from lessonkit.hosts.mkdocs.project import Project
from lessonkit.hosts.pytest.judge import Judge
from lessonkit.page.page import Skip
from lessonkit.pipeline.library import Library
from lessonkit.pipeline.reading import Detail
from lessonkit.pipeline.snippet_trial import SnippetTrial
from lessonkit.runtimes.process.runner import Runner

Entry = Case | Snippet | Problem | Skip
"""A Snippet is one that is not checked."""


class SitePlugin:
    def __init__(self, config_file: Path) -> None:
        self._config_file = config_file
        self._cleanup = ExitStack()
        self._selected: list[Snippet] = []
        self.entries: dict[Path, list[Entry]] = defaultdict(list)

    @cached_property
    def runner(self) -> Runner:
        return self._cleanup.enter_context(Runner())

    @cached_property
    def checker(self) -> Checker:
        return Checker(self._selected, self.runner, self.course.workspace)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        try:
            project = Project(self._config_file)
            self.course = project.course
            baseline = baseline_file.load(self.course.workspace) or []
            trial = SnippetTrial(self.course, self.course.sources, Library(project, Detail.CODE).read, baseline)
        except (InputError, UsageError) as error:
            raise pytest.UsageError(str(error)) from None
        root = self.course.workspace.root.resolve()
        docs = (root / self.course.docs).resolve()
        self.judge, cases = Judge(baseline, trial.cases), {id(case.snippet): case for case in trial.cases}
        for snippet in trial.found.snippets:
            self.entries[(root / snippet.page).resolve()].append(cases.get(id(snippet), snippet))
        broken, verdicts = [case for case in trial.cases if not case.snippet], trial.verdicts()
        others: list[Entry] = [*broken, *verdicts.others, *verdicts.stale, *trial.found.skips]
        for entry in others:
            self.entries[(root / entry.at.path).resolve()].append(entry)
        self._folders = {folder for file in self.entries for folder in file.parents if folder.is_relative_to(docs)}

        config = session.config
        asked = [(config.invocation_params.dir / arg.partition("::")[0]).resolve() for arg in config.args]
        if not any(path.is_relative_to(docs) for path in asked):
            # Included files can be outside the docs, and generated pages nowhere.
            for file in [file for file in self.entries if not file.is_file()]:
                self.entries[self._config_file.resolve()] += self.entries.pop(file)
            config.args += [str(docs), *(str(file) for file in self.entries if not file.is_relative_to(docs))]

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """pytest would pass over a docs folder with a name such as "build"."""
        return False if collection_path.resolve() in self._folders else None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path.resolve() in self.entries:
            return PageFile.from_parent(parent, path=file_path, site=self)
        return None

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        entries = (item.entry for item in session.items if isinstance(item, SnippetItem))
        if cases := [entry for entry in entries if isinstance(entry, Case)]:
            self._selected = list(self.judge.to_run(cases).values())

    def pytest_unconfigure(self) -> None:
        self._cleanup.close()


class PageFile(pytest.File):
    def __init__(self, *, site: SitePlugin, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.site = site

    def collect(self) -> Iterator[pytest.Item]:
        counts = Counter[str]()
        for entry in self.site.entries[self.path.resolve()]:
            snippet = entry.snippet if isinstance(entry, Case) else entry if isinstance(entry, Snippet) else None
            counts[kind := "skip" if isinstance(entry, Skip) else "problem"] += not snippet
            name = snippet.label if snippet else f"{kind}-{counts[kind]}"
            item = SnippetItem.from_parent(self, name=name, site=self.site, entry=entry)
            if (
                reason := (entry.options.skip or "left out")
                if isinstance(entry, Snippet)
                else getattr(entry, "reason", "")
            ):
                item.add_marker(pytest.mark.skip(reason=reason))
            yield item


class SnippetItem(pytest.Item):
    def __init__(self, *, site: SitePlugin, entry: Entry, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.site, self.entry = site, entry

    def runtest(self) -> None:
        if not isinstance(self.entry, Case):
            pytest.fail(str(self.entry), pytrace=False)
        result = self.site.judge.test(self.entry, self.site.checker.result)
        if result and result.snippet.treatment is Treatment.COMPILE:
            pytest.skip("compiled only")
        if result and result.skip:
            pytest.skip(result.skip.reason)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.entry.at.line - 1, self.name
