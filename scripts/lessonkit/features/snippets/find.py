"""A page's snippets: its Python blocks, each with its marker's options and the block that it continues."""

from dataclasses import dataclass, field, replace

from lessonkit.core.course import Course
from lessonkit.core.defaults import Defaults
from lessonkit.core.problem import InputError, Problem, collecting, suggest
from lessonkit.features.snippets.settings import defaults_of
from lessonkit.features.snippets.snippet import Snippet, Treatment
from lessonkit.page.options import Options, Previous, options_of
from lessonkit.page.page import Page, Skip
from lessonkit.page.syntax import Kind

_NOT_RUN = {Treatment.SKIP: "skipped", Treatment.COMPILE: "only compiled", Treatment.LEAVE_OUT: "left out"}


@dataclass
class Found:
    snippets: list[Snippet] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)
    """Blocks that are no snippets, and look like them."""


def find_snippets(page: Page, course: Course) -> Found:
    found, named = Found(problems=[*page.failures], skips=page.skips), dict[str, Snippet]()
    try:
        defaults = Defaults() if page.failures else defaults_of(page.source, course)
    except InputError as error:
        # The mistake may be in the setting that keeps its blocks from being run.
        return Found(problems=list(error.problems))
    found.problems += [] if defaults.leave_out else page.broken_blocks
    exercises = {number: each for each in page.exercises for number in (each.starter, each.solution)}
    for block in page.blocks:
        if not block.kind:
            continue
        with collecting(found.problems):
            marker = block.fence.marker if block.fence else None
            options = options_of(marker)
            options = replace(options, skip=block.skip) if block.skip and not options.skip else options
            snippet = Snippet(
                page=page.source.path,
                language=page.source.language,
                label=options.name or f"block-{len(found.snippets) + 1}",
                kind=block.kind,
                code=block.code,
                places=block.places,
                options=options,
                marker_at=marker.at if marker else block.places[0],
                inputs=page.inputs,
                output=block.output.fence if block.output else None,
                exercise=exercises.get(block.fence.number) if block.fence else None,
                starter=block.starter,
                previous=found.snippets[-1] if found.snippets else None,
            )
            around = replace(defaults, continues=True) if block.continues else defaults
            snippet.settings = (_for_exercise(around) if snippet.exercise else around).under(options.settings)
            _link(snippet, found.snippets, named)
            _give_preamble(snippet)
            found.snippets.append(snippet)
            if snippet.starter and snippet.treatment is not Treatment.RUN:
                fix = "Set compile: false and leave_out: false under 'lessonkit:' in the page's front matter."
                found.problems.append(Problem(snippet.marker_at, "an exercise must be run to be proved", fix))
    return found


def _for_exercise(defaults: Defaults) -> Defaults:
    """It is graded in the page, on its own."""
    return replace(defaults, continues=None, preamble=None, awaits=None)


def _give_preamble(snippet: Snippet) -> None:
    wanted, block = snippet.settings.preamble, snippet.earlier
    if not (wanted and wanted.code and snippet.treatment is Treatment.RUN):
        return
    while block:
        if block.settings.preamble == wanted:
            return
        block = block.earlier
    snippet.preamble = Snippet(
        page=snippet.page,
        language=snippet.language,
        label="preamble",
        kind=Kind.PROGRAM,
        code=wanted.code.rstrip("\n") + "\n",
        places=list(wanted.places),
        options=Options(),
        marker_at=wanted.places[0],
        settings=Defaults(awaits=snippet.settings.awaits),
        is_preamble=True,
    )


def _link(snippet: Snippet, before: list[Snippet], named: dict[str, Snippet]) -> None:
    def error(message: str, fix: str) -> InputError:
        return InputError(Problem(snippet.marker_at, message, fix))

    wanted = snippet.options.continues
    if snippet.label in named:
        raise error(f"the name '{snippet.label}' is already used on this page", "Give this block its own name=.")
    if wanted == "true" and wanted not in named:
        wanted = Previous.BLOCK
    if isinstance(wanted, str) and wanted not in named:
        raise error(f"no earlier block is named '{wanted}'", suggest(wanted, named))
    if wanted is Previous.BLOCK and not before:
        raise error("there is no earlier block to continue", "Remove 'continue'.")
    if wanted is not None:
        snippet.earlier = named[wanted] if isinstance(wanted, str) else before[-1]
        if snippet.treatment is Treatment.RUN and (why := _NOT_RUN.get(snippet.earlier.treatment)):
            raise error(f"this block continues one that is {why}", "Skip this one too, or continue another.")
        if snippet.earlier.starter:
            raise error("this block continues an exercise's starter", "Continue its solution instead.")
    elif snippet.settings.continues and snippet.treatment is Treatment.RUN:
        ran = (each for each in reversed(before) if each.treatment is Treatment.RUN and not each.exercise)
        snippet.earlier = next(ran, None)
    named[snippet.label] = snippet
