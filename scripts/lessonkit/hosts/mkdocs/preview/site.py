"""A built site that is brought up to date in small steps, the pages being looked at first."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from mkdocs.structure.files import File

from lessonkit.hosts.mkdocs import reach
from lessonkit.hosts.mkdocs.conversions import LessonPage
from lessonkit.hosts.mkdocs.language_build import LanguageBuild, is_backup
from lessonkit.hosts.mkdocs.preview.language import KeptLanguage
from lessonkit.hosts.mkdocs.preview.watching import Change

Report = Callable[[list[LessonPage], list[LessonPage]], None]
"""Takes the pages that were edited, and those whose problems to say."""


class NeedsRebuild(Exception):
    """The edit reaches further than its pages."""


class _Entry(NamedTuple):
    language: KeptLanguage
    page: LessonPage


class LiveSite:
    """Pages go by the path of their HTML file."""

    def __init__(self, languages: list[KeptLanguage], under_way: list[LanguageBuild], report: Report) -> None:
        self._languages, self._under_way, self._report = languages, under_way, report
        self._config = config = languages[0].build.config
        self._pages = {_name(page): _Entry(each, page) for each in languages for page in each.build.pages}
        self._order = {name: number for number, name in enumerate(self._pages)}
        self._originals = {page.source.key: _name(page) for page in languages[0].build.pages}
        self._readers: dict[str, set[str]] = defaultdict(set)
        self._new_inputs: set[str] = set()
        for _, page in self._pages.values():
            self._note_inputs(page)
        self._copies: dict[str, list[File]] = defaultdict(list)
        for file in (file for each in languages for file in each.files):
            if file.abs_src_path and file.inclusion.is_included() and not file.is_documentation_page():
                self._copies[os.path.abspath(file.abs_src_path)].append(file)
        self._is_traced = all(each.is_traced for each in languages)
        self._has_own_templates = reach.has_own_templates(config)
        self._to_convert: dict[str, None] = {}
        self._to_write: dict[str, None] = {}
        self._to_list: dict[KeptLanguage, None] = {}
        self.to_index: dict[LanguageBuild, None] = {}

    def new_inputs(self) -> list[str]:
        """The files, present or not, that pages have come to depend on since the last call."""
        paths, self._new_inputs = self._new_inputs, set()
        # Not a folder in which one was looked for: that may be the whole project.
        return [path for path in paths if os.path.isfile(path) or not (self._in_docs(path) or os.path.isdir(path))]

    def relevant(self, changes: Mapping[str, Change]) -> dict[str, Change]:
        """Without what an editor keeps beside the file that it saves."""

        def is_litter(path: str) -> bool:
            is_hidden = os.path.basename(path).startswith(".") and self._is_traced and not self._config.exclude_docs
            return (is_backup(path) or is_hidden) and self._in_docs(path) and path not in self._readers

        return {path: change for path, change in changes.items() if not is_litter(path)}

    def can_follow(self, changes: Mapping[str, Change]) -> bool:
        return all(
            self._is_traced and change.is_edit and path in self._readers and not self._shapes_site(path)
            for path, change in changes.items()
        )

    def follow(self, paths: Iterable[str]) -> None:
        for path in paths:
            for file in self._copies.get(path, ()):
                file.copy_file()
            self._to_convert.update(dict.fromkeys(sorted(self._readers[path], key=self._order.__getitem__)))
            for language in self._languages:
                if page := language.build.listed_only.get(path):
                    before = reach.in_menus(page)
                    page.read_source(self._config)
                    if reach.in_menus(page) != before:
                        self._rewrite(language.build.pages)

    @property
    def is_behind(self) -> bool:
        return bool(self._to_convert or self._to_write or self._to_list)

    def step(self, viewed: Iterable[str]) -> set[str]:
        """Do a few milliseconds of what is left. Gives the files that a browser should load again."""
        name = next((name for name in viewed if name in self._to_convert or name in self._to_write), None)
        if not name and self._to_list and not self._to_convert:
            language, _ = self._to_list.popitem()
            with language.resumed(self._under_way):
                return self._list(language)
        name = name or next(iter(self._to_convert or self._to_write))
        # A translation's questions are tied to its original's.
        original = self._originals.get(self._pages[name].page.source.key)
        if name in self._to_convert and original in self._to_convert:
            name = original
        language, page = self._pages[name]
        with language.resumed(self._under_way):
            changed = self._convert(language, page) if name in self._to_convert else set()
            self._to_write.pop(name, None)
            return changed | language.write(page)

    def _convert(self, language: KeptLanguage, page: LessonPage) -> set[str]:
        build, before, anchors = language.build, page.rendered, page.present_anchor_ids
        in_menus, attached = reach.in_menus(page), build.attachments(page)
        del self._to_convert[_name(page)]
        language.convert(page)
        self._note_inputs(page)
        for need in ("has_runnable", "has_live_diagram"):
            # The site has the runtime, and Mermaid, only if some page needs them.
            if getattr(before, need) != getattr(page.rendered, need) and not any(
                getattr(other.rendered, need) for _, other in self._pages.values() if other is not page
            ):
                raise NeedsRebuild
        self._remove(attached - build.attachments(page))
        if moved := reach.in_menus(page) != in_menus:
            build.outline.arrange()
            self._rewrite(build.pages)
        if self._has_own_templates:
            self._to_write.update(dict.fromkeys(self._pages))
        is_reworded = moved or page.rendered.digest.searchable != before.digest.searchable
        if is_reworded and build.has_search and not page.is_fallback:
            self.to_index[build] = None
        self._to_list[language] = None
        self._report([page], [page])
        language.check_anchors(page, incoming=page.present_anchor_ids != anchors)
        language.export_page(page)
        return {_name(page)}

    def _list(self, language: KeptLanguage) -> set[str]:
        """What sums up the course: its home and practice pages, their data, and llms.txt."""
        build = language.build
        self._report([], build.pages)
        summaries = [page for page in build.pages if reach.sums_up_course(page, build.outline)]
        self._rewrite(summaries)
        if self._has_own_templates:
            # Every language writes them to the same place.
            with self._languages[-1].resumed(self._under_way):
                self._languages[-1].write_static_templates()
        with language.resumed(self._under_way):
            return set(map(_name, summaries)) if language.export_lists() else set()

    def _rewrite(self, pages: Iterable[LessonPage]) -> None:
        self._to_write.update(dict.fromkeys(map(_name, pages)))

    def _remove(self, attachments: set[Path]) -> None:
        if not attachments:
            return
        others = {path for language, page in self._pages.values() for path in language.build.attachments(page)}
        others.update(Path(file.dest_uri) for files in self._copies.values() for file in files)
        if attachments & others:
            raise NeedsRebuild
        for path in attachments:
            Path(self._config.site_dir, path).unlink(missing_ok=True)

    def _note_inputs(self, page: LessonPage) -> None:
        """One that the page no longer reads stays, and costs a conversion at worst."""
        for path in map(os.path.abspath, [*page.converted.inputs, str(page.file.abs_src_path)]):
            if path not in self._readers:
                self._new_inputs.add(path)
            self._readers[path].add(_name(page))

    def _in_docs(self, path: str) -> bool:
        return path.startswith(os.path.join(self._config.docs_dir, ""))

    def _shapes_site(self, path: str) -> bool:
        """A page may include a file that is also a setting, a template or part of the joined stylesheet."""
        config = self._config
        places = [config.config_file_path, *config.theme.dirs]
        return path.endswith(".css") or any(Path(path).is_relative_to(os.path.abspath(each)) for each in places)


def _name(page: LessonPage) -> str:
    return os.path.abspath(page.file.abs_dest_path)
