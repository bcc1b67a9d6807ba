"""What the stand-in can hold against a run."""


class Fault(Exception):
    """Something that fails a run. `clues` are words to look for in the code, best first, to find its line."""

    def __init__(self, message: str, fix: str = "", *clues: str) -> None:
        super().__init__(message)
        self.message, self.fix, self.clues = message, fix, clues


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
