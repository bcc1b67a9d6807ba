"""Reads a course's pages: the one conversion, with the features that take part in it."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from markdown import Extension

from lessonkit.core.course import Course, Source
from lessonkit.core.problem import InputError, Place, Problem, collecting, where_raised
from lessonkit.core.store import Store
from lessonkit.features.exercises.extension import ExerciseExtension
from lessonkit.features.layout.styles import StylesExtension
from lessonkit.features.links.official import OfficialLinks
from lessonkit.features.quiz.extension import QuizExtension
from lessonkit.page.convert import convert
from lessonkit.page.internals import lexers_labelled
from lessonkit.page.page import Page
from lessonkit.page.reading import read_markdown
from lessonkit.page.tracer import Tracer
from lessonkit.page.untraced import note_late_python

Render = Callable[[Sequence[Extension]], str]
"""The host's rendering of a page, with these extensions added to the site's own."""


class Detail(IntEnum):
    """How much a command needs. Each adds slow work to the one before, and changes no block, question or link."""

    CODE = 1
    LESSON = 2
    """Front matter checked, and diagrams drawn."""
    PUBLISHED = 3
    """Code coloured, and the interface's words and figures in place."""


class Reader:
    def __init__(self, course: Course, detail: Detail, language: str = "", store: Store | None = None) -> None:
        """`language` is that of the site being built, which an untranslated page doesn't share."""
        self.course, self.detail, self.language = course, detail, language
        self._store = store
        self.official = OfficialLinks(course, language)
        self._tracer = Tracer(course.workspace)
        self._quiz = QuizExtension(self._tracer)
        self._exercises = ExerciseExtension(self._tracer)
        self._extensions: list[Extension] = [self._tracer]
        if course.uses_lessonkit:
            self._extensions += [self._quiz, self._exercises, self.official, StylesExtension()]

    def read(
        self, source: Source, render: Render, generated: str | None = None, edit: Callable[[str], str] | None = None
    ) -> Page:
        """`generated` is the text of a page that has no file. `edit` is what the host's plugins do to its HTML."""
        inputs = self.course.workspace.consulted = {}
        self.course.workspace.contents = {}
        try:
            text = read_markdown(self.course.workspace, source.path) if generated is None else generated
            page = self._read(source, render, text, edit)
        except InputError as error:
            page = Page(source, failures=list(error.problems))
        page.inputs = inputs
        return page

    def _read(self, source: Source, render: Render, text: str, edit: Callable[[str], str] | None) -> Page:
        course, published, title = self.course, self.detail is Detail.PUBLISHED, None
        if course.uses_lessonkit and published:
            self._quiz.strings = self._exercises.strings = course.strings.of(source.language or self.language)
            title = self._quiz.strings["diagram.title"]
        try:
            page = convert(source, text, self._tracer, lambda: render(self._extensions), published)
            if edit:
                with lexers_labelled(published):
                    note_late_python(page, edit(page.html), text)
        except InputError:
            raise
        except Exception as error:
            fix = "Mend the page, or the plugin, hook or extension that fails on it."
            raise InputError(
                Problem(Place(source.path), f"can't be rendered: {error!r}", fix, where_raised(error))
            ) from error
        if self.detail >= Detail.LESSON and course.uses_lessonkit:
            from lessonkit.page.front_matter import check_front_matter

            with collecting(page.problems):
                check_front_matter(text, source.path)
        # Elsewhere the browser draws diagrams, and only a translation's are compared.
        if self.detail >= Detail.LESSON and (course.uses_lessonkit or len(course.languages.names) > 1):
            from lessonkit.features.diagrams.figure import draw_diagrams

            draw_diagrams(page, course.mermaid, title, self._store)
        return page
