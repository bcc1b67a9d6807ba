"""From what a run reports to the line that an author wrote."""

import re
from functools import cached_property
from itertools import dropwhile

from lessonkit.core.files import Workspace
from lessonkit.core.problem import Place, Problem
from lessonkit.features.snippets.replies import script_file
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.runtimes.process.job import Job, Note

_FRAME = re.compile(r'File "([^"]+)", line (\d+)')
_MAX_DETAIL_LINES = 30


class Blame:
    def __init__(self, snippet: Snippet, chain: list[Snippet], job: Job, workspace: Workspace) -> None:
        """`chain` has a block for each of the job's parts."""
        self.snippet, self._chain, self._job, self._workspace = snippet, chain, job, workspace

    @cached_property
    def blocks(self) -> dict[str, Snippet]:
        return dict(zip((part["file"] for part in self._job["parts"]), self._chain, strict=True))

    def frames(self, traceback: str) -> list[Place]:
        return [self.place(file, int(line)) for file, line in _FRAME.findall(traceback) if file in self.blocks]

    def in_script(self, number: int, keys: tuple[str | int, ...]) -> Place:
        """Replies are numbered through the scripts of all the blocks in the chain."""
        for block in (block for block in self._chain if block.options.replies):
            file = script_file(self._workspace, block.page, block.options.replies, block.marker_at)
            if number <= (count := len(file.data["replies"])):
                return file.place(["replies", number - 1, *keys])
            number -= count
        return self.snippet.at

    def place(self, file: str, line: int) -> Place:
        return self.blocks[file].place(line) if file in self.blocks else self.snippet.at

    def place_of(self, note: Note) -> Place:
        return self.place(note["file"], note["line"])

    def traceback(self, text: str) -> str:
        def relocate(frame: re.Match[str]) -> str:
            if frame[1] not in self.blocks:
                return frame[0]
            at = self.place(frame[1], int(frame[2]))
            return f'File "{at.path}", line {at.line}'

        lines = _FRAME.sub(relocate, text).splitlines()
        return "\n".join(line[:300] for line in lines[-_MAX_DETAIL_LINES:])

    def _lines(self) -> list[tuple[Place, str]]:
        """The code, the snippet's own block first."""
        blocks = reversed(self.snippet.chain)
        return [pair for block in blocks for pair in zip(block.places, block.code.split("\n"), strict=False)]

    def problem(self, at: Place, message: str, fix: str) -> Problem:
        return Problem(at, message, fix, next((text.strip() for place, text in self._lines() if place == at), ""))

    def mention(self, word: str) -> Place | None:
        """The first line of code that has this word, outside a comment."""
        pattern = re.compile(rf"[^#]*(?<![\w-]){re.escape(word)}(?![\w-])")
        return next((at for at, text in self._lines() if word and pattern.match(text)), None)

    def argument(self, name: str, call: Place) -> Place:
        """The line that passes this keyword, in the call that starts at `call`."""
        depth = 0
        for at, text in dropwhile(lambda line: line[0] != call, self._lines()):
            if re.search(rf"\b{name}\s*=", text):
                return at
            if (depth := depth + text.count("(") - text.count(")")) <= 0:
                break
        return call
