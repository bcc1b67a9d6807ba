"""Standard input that asks the reader."""

import io
from collections.abc import Callable

from lessonkit.runtimes.browser.halting import halt


class Keyboard(io.TextIOBase):
    """`ask` gives a line, or "" for the end of the input, or None if the reader has yet to answer.

    A worker can't wait for the page. So with no answer the program halts, and is replayed once there is one.
    """

    def __init__(self, ask: Callable[[], str | None]) -> None:
        self._ask, self._rest = ask, ""

    def readable(self) -> bool:
        return True

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        line = self._rest or self._ask()
        if line is None:
            halt()
        end = len(line) if size is None or size < 0 else size
        self._rest = line[end:]
        return line[:end]

    def read(self, size: int | None = -1, /) -> str:
        if size is None or size < 0:
            return "".join(iter(self.readline, ""))
        text = ""
        while len(text) < size and (more := self.readline(size - len(text))):
            text += more
        return text
