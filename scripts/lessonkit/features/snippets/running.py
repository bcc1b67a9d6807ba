"""A snippet as a program to run: with the blocks that it continues, and all that their markers ask for."""

import posixpath

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Problem
from lessonkit.features.snippets.replies import scripted_replies
from lessonkit.features.snippets.sessions import examples_of
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.syntax import Kind
from lessonkit.runtimes.process.job import Part
from lessonkit.runtimes.process.runner import Program


def program_of(snippet: Snippet, workspace: Workspace) -> Program:
    chain = snippet.chain
    names = [*(f"earlier_{number}.py" for number in range(1, len(chain))), "snippet.py"]
    scripts = (scripted_replies(workspace, b.page, b.language, b.options.replies, b.marker_at) for b in chain)
    return Program(
        at=snippet.at,
        parts=[
            Part(file=name, code=block.code, examples=_inputs(block), raises=block.options.raises)
            for name, block in zip(names, chain, strict=True)
        ],
        replies=[reply for script in scripts for reply in script],
        files={name: file for block in chain for name, file in files_of(block, workspace).items()},
        typed="".join(block.options.input for block in chain),
        timeout=max(block.options.timeout or 0 for block in chain),
        network=any(block.options.network for block in chain),
    )


def _inputs(block: Snippet) -> list[tuple[int, str, str]] | None:
    if block.kind is Kind.PROGRAM:
        return None
    return [(each.line, each.source, "\n".join(each.shown)) for each in examples_of(block) if each.runs]


def files_of(snippet: Snippet, workspace: Workspace) -> dict[str, str]:
    """The files that a block asks for. One from outside the page's folder is copied under its last name."""
    files = {}
    for written in snippet.options.files:
        name = posixpath.normpath(written.replace("\\", "/"))
        folder, last = posixpath.split(posixpath.join(posixpath.dirname(snippet.page), name))
        path = workspace.find(folder, last)
        file = (workspace.root / (path or "")).resolve()
        if not file.is_file() or not file.is_relative_to(workspace.root.resolve()):
            fix = "Give the path of a file in the project, from the page's folder."
            raise InputError(Problem(snippet.marker_at, f"there is no file '{written}' to supply", fix))
        files[last if name.startswith(("..", "/")) else name] = str(file)
    return files
