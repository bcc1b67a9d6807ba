"""Turns questions into HTML that reads well with no JavaScript: options, then answers that unfold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape

from markdown import Extension, Markdown

from lessonkit.core.problem import InputError, Problem
from lessonkit.features.quiz.question import Question, looks_like_an_answer, read_question
from lessonkit.page.trace import AFTER_FENCES, Step, Tracer


class QuizExtension(Extension):
    def __init__(self, tracer: Tracer) -> None:
        super().__init__()
        self.tracer = tracer
        self.questions: list[Question] = []
        self.strings: Mapping[str, str] = defaultdict(str)

    def extendMarkdown(self, md: Markdown) -> None:
        self.md = md
        md.preprocessors.register(Step(self._replace), "lessonkit-quiz", AFTER_FENCES - 0.5)

    def _replace(self, lines: list[str]) -> list[str]:
        trace, result, index = self.tracer.trace, [], 0
        while index < len(lines):
            found = read_question(lines, index, trace.take_place) if "<!--" in lines[index] else None
            if not found:
                if looks_like_an_answer(lines, index):
                    fix = "Put <!-- question: id=NAME --> above the question."
                    trace.problems.append(Problem(trace.take_place(lines[index]), "this answer is in no question", fix))
                result.append(lines[index])
                index += 1
                continue
            question, after = found
            if isinstance(question, InputError):
                trace.problems += question.problems
                result += lines[index:after]
            else:
                self.questions.append(question)
                result += self._markdown(question)
            index = after
        return result

    def _markdown(self, question: Question) -> Iterator[str]:
        """The author's text stays Markdown, between stashed pieces of structure."""
        strings, number = self.strings, len(self.questions)
        rights = question.key.count("1")
        hint = strings["quiz.pick_one"] if rights == 1 else strings["quiz.pick_many"]
        name = f"q-{question.id}"
        yield from self._html(
            f'<section class="question" id="{name}" data-id="{question.id}" data-key="{question.key}" '
            f'data-objective="{question.objective}"><p class="question-number">'
            f'{escape(strings["quiz.question"])} {number}</p><div class="question-stem" id="{name}-stem">'
        )
        yield from question.stem
        opening = (
            f'</div><p class="question-hint" id="{name}-hint">{escape(hint.replace("{count}", str(rights)))}</p>'
            '<ol class="question-options" type="A"><li>'
        )
        for index, option in enumerate(question.options):
            yield from self._html("</li><li>" if index else opening)
            yield from option.text
        between = (
            '</li></ol><div class="question-answers" data-pagefind-ignore><details>'
            f'<summary>{escape(strings["quiz.show_answer"])}</summary><ol type="A">'
        )
        for option in question.options:
            verdict = "right" if option.right else "wrong"
            label = escape(strings["quiz.option_right" if option.right else "quiz.option_wrong"])
            yield from self._html(f'{between}<li class="is-{verdict}"><strong>{label}</strong>')
            yield from option.why
            between = "</li>"
        review = f'<p class="question-review"><a href="#{escape(question.section)}">'
        review += f"{escape(strings['quiz.review'])}</a></p>"
        yield from self._html(f"</li></ol>{review if question.section else ''}</details></div></section>")

    def _html(self, html: str) -> list[str]:
        return ["", self.md.htmlStash.store(html), ""]
