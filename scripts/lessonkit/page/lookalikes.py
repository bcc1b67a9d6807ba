"""Blocks that look to a reader like Python or its output, and that nothing would run or compare."""

from collections.abc import Iterator
from contextlib import suppress

from lessonkit.core.problem import InputError, Place, Problem
from lessonkit.page.options import options_of
from lessonkit.page.page import Block, Page, Skip
from lessonkit.page.syntax import lexer_name, looks_like_session, means_python

# A session in any other language is that language's own, or an example of how to write one.
_TERMINAL_LEXERS = {
    None,
    "TextLexer",
    "OutputLexer",
    "BashLexer",
    "BashSessionLexer",
    "MSDOSSessionLexer",
    "PowerShellLexer",
    "PowerShellSessionLexer",
    "PythonTracebackLexer",
}
_SKIP = 'put <!-- lessonkit: skip="why" --> above it'


def marked_lookalikes(page: Page) -> dict[int, Skip]:
    """Those that the author has marked as skipped, by their fence's number."""
    skips = {}
    for block in page.blocks:
        if block.skip and block.fence and not block.kind:
            skips[block.fence.number] = Skip(block.places[0], block.skip)
        if (
            (fence := block.fence)
            and fence.marker
            and not block.kind
            and (fence.syntax == "output" or means_python(fence.syntax) or _is_session(block))
        ):
            # A marker that can't be read is reported as having no Python under it.
            with suppress(InputError):
                if reason := options_of(fence.marker).skip:
                    skips[fence.number] = Skip(block.places[0], reason)
    return skips


def unmarked_lookalikes(page: Page, broken: list[Problem]) -> Iterator[Problem]:
    """What follows a broken block in its section may be right once that is mended, so it waits."""
    for section in page.sections:
        claimed = {block.output.part for block in section.blocks if block.output}
        for block in section.blocks:
            fence, at = block.fence, block.fence.at if block.fence else block.places[0] if block.places else section.at
            if block.kind or block.skip or block.part in claimed or (fence and fence.marker):
                continue
            if fence and fence.syntax == "output":
                message = "no Python block comes right before this output, so it is not checked"
                problem = Problem(
                    at,
                    message,
                    f"Make it the next block after its code, in the same section. If it isn't Python's, {_SKIP}.",
                )
            elif _is_session(block):
                message = "this looks like a Python session, but it is not labelled as one, so it is not run"
                problem = Problem(at, message, f"Write it as a ```pycon fence with >>> prompts, or {_SKIP}.")
            else:
                continue
            if not any(Place(at.path, section.at.line) <= each.at <= at for each in broken):
                yield problem


def _is_session(block: Block) -> bool:
    return looks_like_session(block.code) and (not block.fence or lexer_name(block.fence.syntax) in _TERMINAL_LEXERS)
