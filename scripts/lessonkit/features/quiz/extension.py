"""Turns questions into HTML that reads well with no JavaScript: options, then answers that unfold."""

import hashlib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from itertools import count

from markdown import Extension, Markdown

from lessonkit.core.problem import InputError, Problem
from lessonkit.features.quiz.question import looks_like_an_answer, read_question
from lessonkit.page.internals import AFTER_FENCES
from lessonkit.page.labels import ORIGIN
from lessonkit.page.marked import Locate, Replacement, replace_marked
from lessonkit.page.page import Question
from lessonkit.page.tracer import Tracer, register


class QuizExtension(Extension):
    def __init__(self, tracer: Tracer) -> None:
        super().__init__()
        self.tracer = tracer
        self.strings: Mapping[str, str] = defaultdict(str)

    def extendMarkdown(self, md: Markdown) -> None:
        register(md.preprocessors, self._replace, AFTER_FENCES - 0.5)

    def _replace(self, lines: list[str]) -> list[str]:
        trace, numbers = self.tracer.trace, count(1)

        def read(index: int, place: Locate) -> Replacement | None:
            if not (found := read_question(lines, index, place)):
                return None
            question, after = found
            if isinstance(question, InputError):
                trace.problems += question.problems
                return lines[index:after], after
            self._name_options(question)
            return self._markdown(question, next(numbers)), after

        def check_unmarked(index: int, place: Locate) -> None:
            if looks_like_an_answer(lines, index):
                fix = "Put <!-- question: id=NAME --> above the question."
                raise InputError(Problem(place(lines[index]), "this answer is in no question", fix))

        return replace_marked(lines, trace, read, check_unmarked)

    def _name_options(self, question: Question) -> None:
        """By wording alone, so that an id holds when options are moved or lines are wrapped anew."""
        seen = Counter[str]()
        for option in question.options:
            lines = (fence.text if (fence := self.tracer.fence_on(line)) else line for line in option.text)
            words = unicodedata.normalize("NFC", " ".join(" ".join(lines).split()))
            seen[words] += 1
            option.id = hashlib.sha256(f"{seen[words]} {words}".encode()).hexdigest()[:8]

    def _markdown(self, question: Question, number: int) -> Iterator[str]:
        """The author's text stays Markdown, between stashed pieces of structure."""
        strings, origin = self.strings, self.tracer.trace.label(question)
        rights = question.key.count("1")
        hint = strings["quiz.pick_one"] if rights == 1 else strings["quiz.pick_many"]
        name = f"q-{question.id}"
        yield from self.tracer.html(
            f'<section class="question" id="{name}" {question.attributes} '
            f'data-objective="{question.objective}" {ORIGIN}="{origin}"><p class="question-number">'
            f'{escape(strings["quiz.question"])} {number}</p><div class="question-stem" id="{name}-stem">'
        )
        yield from question.stem
        opening = (
            f'</div><p class="question-hint" id="{name}-hint">{escape(hint.replace("{count}", str(rights)))}</p>'
            '<ol class="question-options" type="A"><li>'
        )
        for index, option in enumerate(question.options):
            yield from self.tracer.html("</li><li>" if index else opening)
            yield from option.text
        between = (
            f'</li></ol><div id="{name}-answers" class="question-answers" data-pagefind-ignore><details>'
            f'<summary>{escape(strings["quiz.show_answer"])}</summary><ol type="A">'
        )
        for option in question.options:
            verdict = "right" if option.right else "wrong"
            label = escape(strings["quiz.option_right" if option.right else "quiz.option_wrong"])
            yield from self.tracer.html(f'{between}<li class="is-{verdict}"><strong>{label}</strong>')
            yield from option.why
            between = "</li>"
        review = f'<p class="question-review"><a href="#{escape(question.section)}">'
        review += f"{escape(strings['quiz.review'])}</a></p>"
        yield from self.tracer.html(f"</li></ol>{review if question.section else ''}</details></div></section>")
