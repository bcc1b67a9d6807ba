"""Writes snippets out as files that run on their own."""

import doctest
import shutil
from collections.abc import Iterable
from pathlib import Path

from lessonkit.core.files import Workspace
from lessonkit.core.problem import UsageError
from lessonkit.features.snippets.running import files_of
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.page.syntax import Kind


def extract(snippets: Iterable[Snippet], workspace: Workspace, out: Path) -> None:
    """One folder per page. A block that continues others starts with their code, and its preamble's."""
    try:
        for snippet in snippets:
            folder = out / snippet.page.replace("../", "").removesuffix(".md")
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{snippet.label}.py").write_text(_file(snippet), "utf-8")
            for block in snippet.chain:
                for name, file in files_of(block, workspace).items():
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, folder / name)
    except OSError as error:
        raise UsageError(f"Can't write {error.filename}: {error.strerror}.") from None


def _file(snippet: Snippet) -> str:
    chain = snippet.chain
    note = "# This has top-level await: run it in a notebook, or in `python -m asyncio`.\n"
    return note * any(block.awaits for block in chain) + "\n".join(map(_program, chain))


def _program(snippet: Snippet) -> str:
    if snippet.kind is Kind.PROGRAM:
        return snippet.code
    try:
        return doctest.script_from_examples(snippet.code)
    except ValueError:
        return snippet.code
