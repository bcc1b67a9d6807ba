"""A snippet as a program to run: with the blocks that it continues, and all that their markers ask for."""

import posixpath

from lessonkit.core.files import Workspace
from lessonkit.core.problem import InputError, Problem
from lessonkit.features.snippets.replies import scripted_replies
from lessonkit.features.snippets.sessions import examples_of
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.syntax import Kind
from lessonkit.runtimes.process.job import Part, Turn
from lessonkit.runtimes.process.runner import Program


def program_of(snippet: Snippet, workspace: Workspace) -> Program:
    return program_from(snippet.chain, workspace)


def program_from(chain: list[Snippet], workspace: Workspace) -> Program:
    parts, turns, files, network = list[Part](), list[Turn](), dict[str, str](), False
    for number, block in enumerate(chain, 1):
        options, stem = block.options, "preamble" if block.is_preamble else "earlier"
        name = "snippet.py" if block is chain[-1] else f"{stem}_{number}.py"
        parts.append(Part(file=name, code=block.code, examples=_inputs(block), raises=options.raises))
        if block.awaits:
            parts[-1]["awaits"] = True
        # A file that is asked for again keeps what earlier blocks did to it.
        new = {path: file for path, file in files_of(block, workspace).items() if files.get(path) != file}
        files |= new
        network = network or options.network
        turns.append(Turn(timeout=options.timeout or 0, network=network, typed=options.input, files=new))
    scripts = (scripted_replies(workspace, b.page, b.language, b.options.replies, b.marker_at) for b in chain)
    return Program(
        at=chain[-1].at,
        parts=parts,
        replies=[reply for script in scripts for reply in script],
        files=files,
        typed="".join(block.options.input for block in chain),
        timeout=chain[-1].options.timeout,
        network=network,
        turns=turns,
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
