"""What the stand-in can hold against a run."""

from typing import NamedTuple


class Departure(NamedTuple):
    """Where a program left its script, as data that a reader can be told in any language."""

    kind: str
    """Names the interface string, `run.left.KIND`."""
    reply: int = 0
    name: str = ""
    expected: str | None = None
    got: str | None = None
    expected_error: bool = False
    got_error: bool = False


class Fault(Exception):
    """Something that fails a run. `clues` are words to look for in the code, best first, to find its line."""

    def __init__(self, message: str, fix: str = "", *clues: str, departure: Departure | None = None) -> None:
        super().__init__(message)
        self.message, self.fix, self.clues, self.departure = message, fix, clues, departure


class Refused(Fault):
    """The API would refuse a request, and the script doesn't expect that."""


class WrongResult(Fault):
    """A tool's result isn't the script's."""


class Unscripted(Fault):
    """The program went where the script has no answer. Nothing is invented."""


class NoReplyLeft(Unscripted):
    pass


class UnexpectedRequest(Fault):
    """A request isn't what the script says that it has, or lacks."""


class Unplayable(Unscripted):
    """The API could never answer this request with the script's reply."""

    def __init__(self, number: int, keys: tuple[str | int, ...], message: str, fix: str) -> None:
        super().__init__(f"reply {number} {message}", fix)
        self.number, self.keys = number, keys
