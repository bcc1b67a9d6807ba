"""`[...]`, which stands for any text in an output, a script or a recording."""

WILDCARD = "[...]"


def matches(expected: str, actual: str) -> bool:
    """Equality, in which `[...]` stands for any text."""
    first, *rest = expected.split(WILDCARD)
    if not rest:
        return expected == actual
    position = len(first)
    for piece in rest[:-1]:
        if (position := actual.find(piece, position)) < 0:
            return False
        position += len(piece)
    return actual.startswith(first) and actual[position:].endswith(rest[-1])
