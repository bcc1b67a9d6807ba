"""Turns exercises into HTML that reads well with no JavaScript: a task and its goals, with the rest folded."""

import json
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape, unescape
from itertools import count

from markdown import Extension, Markdown

from lessonkit.core.problem import InputError, Problem
from lessonkit.features.exercises.syntax import Written, looks_like_a_check, read_exercise
from lessonkit.page.fences import Fence
from lessonkit.page.internals import AFTER_FENCES
from lessonkit.page.labels import ORIGIN
from lessonkit.page.marked import Locate, Replacement, replace_marked
from lessonkit.page.markers import Marker
from lessonkit.page.options import options_of
from lessonkit.page.page import Exercise
from lessonkit.page.syntax import is_python, is_session
from lessonkit.page.tracer import Tracer, register


class ExerciseExtension(Extension):
    def __init__(self, tracer: Tracer) -> None:
        super().__init__()
        self.tracer = tracer
        self.strings: Mapping[str, str] = defaultdict(str)

    def extendMarkdown(self, md: Markdown) -> None:
        # Before questions, whose options look like checks.
        register(md.preprocessors, self._replace, AFTER_FENCES - 0.25)

    def _replace(self, lines: list[str]) -> list[str]:
        trace, numbers = self.tracer.trace, count(1)

        def read(index: int, place: Locate) -> Replacement | None:
            if not (written := read_exercise(lines, index, place)):
                return None
            return self._markdown(written, self._exercise(written), next(numbers)), written.end

        def check_unmarked(index: int, place: Locate) -> None:
            # The checks of an exercise that couldn't be read would only be noise.
            if not trace.problems and looks_like_a_check(lines, index):
                fix = "Put <!-- exercise: id=NAME --> above the task."
                raise InputError(Problem(place(lines[index]), "this check is in no exercise", fix))

        return replace_marked(lines, trace, read, check_unmarked)

    def _exercise(self, written: Written) -> Exercise:
        name, starter, solution = written.options["id"], *map(self._program, (written.task, written.folds[-1].body))
        if not starter:
            raise written.error("has no starter", "End the task with a ```python block, at the left margin.")
        if not solution:
            raise written.error("has no solution", "Put a ```python block in its last <details>, at the left margin.")
        if not any(line.strip() and not self.tracer.fence_on(line) for line in written.task):
            raise written.error("has no task", "Say what to do, under its marker.")
        shared = [f"{key}={value}" for key, value in written.options.items() if key != "id"]
        for fence, label in ((starter, f"{name}-starter"), (solution, name)):
            if fence.marker:
                fix = "Remove it. The exercise's marker takes replies=, input= and translatable=, for both programs."
                self.tracer.trace.problems.append(Problem(fence.marker.at, "this block is an exercise's", fix))
            fence.marker = Marker(written.marker.at, "lessonkit", shlex.join([f"name={label}", *shared]))
            options_of(fence.marker)
        hints = len(written.folds) - 1
        return Exercise(written.marker.at, name, written.checks, hints, starter.number, solution.number)

    def _program(self, lines: list[str]) -> Fence | None:
        fences = filter(None, (self.tracer.fence_on(line) for line in reversed(lines) if line[:1] not in " >"))
        return next((each for each in fences if is_python(each.syntax) and not is_session(each.text)), None)

    def _markdown(self, written: Written, exercise: Exercise, number: int) -> Iterator[str]:
        """The author's text stays Markdown, between stashed pieces of structure."""
        html, name = self.tracer.html, exercise.id
        checks = escape(json.dumps([check.expression for check in exercise.checks], ensure_ascii=False))
        yield from html(
            f'<section class="exercise" id="x-{name}" data-id="{name}" data-checks="{checks}" '
            f'{ORIGIN}="{self.tracer.trace.label(exercise)}">'
            f'<p class="exercise-number">{escape(self.strings["exercise.title"])} {number}</p>'
        )
        yield from written.task
        between = f'<div class="goals"><p class="label">{escape(self.strings["exercise.goals"])}</p><ul>'
        for check in exercise.checks:
            yield from html(f"{between}<li>")
            yield from check.goal
            yield from html('<div class="advice" data-pagefind-ignore hidden>')
            yield from check.advice
            between = "</div></li>"
        between += "</ul></div>"
        for fold in written.folds:
            kind = "success solution" if fold is written.folds[-1] else "tip hint"
            title = escape(unescape(fold.title))
            yield from html(f'{between}<details class="{kind}" data-pagefind-ignore><summary>{title}</summary>')
            yield from fold.body
            between = "</details>"
        yield from html("</details></section>")
