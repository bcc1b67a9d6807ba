"""Pages rendered for the checks: by the site's own Markdown configuration, with no theme."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from markdown import Extension, Markdown
from mkdocs.utils.meta import get_data
from selectolax.lexbor import LexborHTMLParser, LexborNode

from lessonkit.core.parallel import map_in_order
from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.features.quiz.extension import QuizExtension
from lessonkit.features.quiz.question import Question
from lessonkit.hosts.mkdocs import internals
from lessonkit.hosts.mkdocs.project import Project, Source
from lessonkit.page.fences import Fence
from lessonkit.page.lines import numbered, tidy_start
from lessonkit.page.trace import AFTER_FENCES, Step, Trace, Tracer

Result = TypeVar("Result")

FENCE_INDEX = "data-lessonkit-fence"
_BLOCK_START = re.compile(r"<pre\b|^<\w+(?!.*<pre\b)", re.DOTALL)


@dataclass
class Document:
    source: Source
    trace: Trace
    html: str
    questions: list[Question]

    @cached_property
    def tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(self.html)

    def fence_of(self, node: LexborNode) -> Fence | None:
        return self._fences.get(node.attributes.get(FENCE_INDEX) or "")

    @cached_property
    def _fences(self) -> dict[str, Fence]:
        return {str(fence.stash): fence for fence in self.trace.fences}

    @cached_property
    def _shown(self) -> set[str | None]:
        return {node.attributes[FENCE_INDEX] for node in self.tree.css(f"[{FENCE_INDEX}]")}

    def shows(self, fence: Fence) -> bool:
        """False for a fence in a comment, or one that came out as text."""
        return str(fence.stash) in self._shown


class _FenceLabels(Extension):
    """Labels each block's HTML with its fence, so that it can be told where it ends up, if anywhere."""

    def __init__(self, tracer: Tracer) -> None:
        super().__init__()
        self.tracer = tracer

    def extendMarkdown(self, md: Markdown) -> None:
        def label(lines: list[str]) -> list[str]:
            blocks = md.htmlStash.rawHtmlBlocks
            for fence in self.tracer.trace.fences:
                labelled = rf'\g<0> {FENCE_INDEX}="{fence.stash}"'
                blocks[fence.stash] = _BLOCK_START.sub(labelled, str(blocks[fence.stash]), count=1)
            return lines

        md.preprocessors.register(Step(label), "lessonkit-label", AFTER_FENCES - 0.1)


class Reader:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.files = project.files
        self.tracer = Tracer(project.workspace)
        self.quiz = QuizExtension(self.tracer)
        self._md: Markdown | None = None
        # `!relative` is resolved once, when an extension is made.
        self._reusable = "RelativeDirPlaceholder" not in repr(project.config.mdx_configs)

    def map(
        self, function: Callable[[Document], Result], sources: Sequence[Source]
    ) -> tuple[list[Result], list[Problem]]:
        """Apply a function to each page. The problems are those of pages that can't be read."""

        def apply(source: Source) -> Result | InputError:
            try:
                return function(self.read(source))
            except InputError as error:
                return error

        outcomes = map_in_order(apply, sources)
        errors = [outcome for outcome in outcomes if isinstance(outcome, InputError)]
        results = [outcome for outcome in outcomes if not isinstance(outcome, InputError)]
        return results, [problem for error in errors for problem in error.problems]

    def read(self, source: Source) -> Document:
        project, config = self.project, self.project.config
        page = project.page(source)
        text = page.file.content_string if page.file.generated_by else project.workspace.read(source.path)
        trace = self.tracer.trace = Trace(numbered(text.split("\n"), source.path))
        self.quiz.questions = []
        internals.set_current_page(config, page)
        try:
            page = config.plugins.on_pre_page(page, config=config, files=self.files)
            text = config.plugins.on_page_read_source(page=page, config=config) or text
            page.markdown, page.meta = get_data(tidy_start(text) if project.uses_lessonkit else text)
            markdown = config.plugins.on_page_markdown(page.markdown, page=page, config=config, files=self.files)
            with internals.lexers_named():
                html = self._markdown().convert(markdown)
        except InputError:
            raise
        except Exception as error:
            fix = "Run `mkdocs build` to see which plugin or extension fails."
            raise InputError(Problem(Place(source.path), f"can't be rendered: {error!r}", fix)) from error
        finally:
            internals.set_current_page(config, None)
        return Document(source, trace, html, self.quiz.questions)

    def _markdown(self) -> Markdown:
        if self._md and self._reusable:
            return self._md.reset()
        config = self.project.config
        ours: list[Extension] = [self.tracer, _FenceLabels(self.tracer)]
        if self.project.uses_lessonkit:
            ours.append(self.quiz)
        self._md = Markdown(extensions=[*config.markdown_extensions, *ours], extension_configs=config.mdx_configs)
        return self._md
