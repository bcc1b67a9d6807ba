"""A page's snippets: its Python blocks, each with its marker's options and the block that it continues."""

from dataclasses import dataclass, field

from lessonkit.core.problem import InputError, Problem, collecting, suggest
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.options import Previous, options_of
from lessonkit.page.page import Page, Skip


@dataclass
class Found:
    snippets: list[Snippet] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)
    """Blocks that are no snippets, and look like them."""


def find_snippets(page: Page) -> Found:
    found, named = Found(problems=[*page.failures, *page.broken_blocks], skips=page.skips), dict[str, Snippet]()
    exercises = {number: each for each in page.exercises for number in (each.starter, each.solution)}
    for block in page.blocks:
        if not block.kind:
            continue
        with collecting(found.problems):
            marker = block.fence.marker if block.fence else None
            options = options_of(marker)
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
            )
            _link(snippet, found.snippets, named)
            found.snippets.append(snippet)
    return found


def _link(snippet: Snippet, before: list[Snippet], named: dict[str, Snippet]) -> None:
    def error(message: str, fix: str) -> InputError:
        return InputError(Problem(snippet.marker_at, message, fix))

    wanted = snippet.options.continues
    if snippet.label in named:
        raise error(f"the name '{snippet.label}' is already used on this page", "Give this block its own name=.")
    if isinstance(wanted, str) and wanted not in named:
        raise error(f"no earlier block is named '{wanted}'", suggest(wanted, named))
    if wanted is Previous.BLOCK and not before:
        raise error("there is no earlier block to continue", "Remove 'continue'.")
    if wanted is not None:
        snippet.earlier = named[wanted] if isinstance(wanted, str) else before[-1]
        if snippet.earlier.options.skip and not snippet.options.skip:
            raise error("this block continues one that is skipped", "Skip this one too, or continue another.")
        if snippet.earlier.starter:
            raise error("this block continues an exercise's starter", "Continue its solution instead.")
    named[snippet.label] = snippet
