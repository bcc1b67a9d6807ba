"""Tabs and file names that would be published wrong."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lessonkit.core.course import Course
from lessonkit.core.problem import Place, Problem, Severity
from lessonkit.page.page import Exercise, Page, Question


def empty_tabs(page: Page) -> Iterator[Problem]:
    for tab in (tab for section in page.sections for tabs in section.tab_sets for tab in tabs):
        if tab.at and tab.empty:
            yield Problem(tab.at, "this tab is empty", "Indent its content by four spaces.")


def misnamed_pages(course: Course) -> Iterator[Problem]:
    """Pages that MkDocs or static-i18n would pass over, or publish at the wrong address."""
    languages = course.languages
    for path, included in course.files.items():
        name = posixpath.basename(path)
        stem, extension = posixpath.splitext(name)
        base, suffix = posixpath.splitext(stem)
        suffix = next((f".{code}" for code in languages.names if f".{code}".lower() == suffix.lower()), suffix)
        at = Place(path)
        if extension.lower() != ".md" or not included:
            continue
        if name != f"{base}{suffix}.md":
            yield Problem(
                at, "the letter case of this name hides the page or its language", f"Rename it to {base}{suffix}.md."
            )
        elif not languages.publishes(uri := path.removeprefix(f"{course.docs}/")):
            language = replace(languages, single={}).split(uri)[1]
            message = f"'{language}' is not a language of this site, so the page is not published"
            yield Problem(at, message, "Add the language to mkdocs.yml, or rename the file.", severity=Severity.NOTICE)


def repeated_ids(pages: Iterable[Page]) -> Iterator[Problem]:
    """Progress is kept by id, so a question's or an exercise's is unique among the pages of a language."""
    first: dict[tuple[str, str, str], Question | Exercise] = {}
    for page in sorted(pages, key=lambda page: page.source.path):
        items: list[Question | Exercise] = [*page.questions, *page.exercises]
        for item in items:
            noun = type(item).__name__.lower()
            if (earlier := first.setdefault((page.source.language, noun, item.id), item)) is not item:
                yield Problem(item.at, f"the {noun} id '{item.id}' is already used at {earlier.at}", "Rename one.")
