"""Which block would have defined a name that another misses."""

import re
import symtable
from functools import cache

from lessonkit.features.snippets.snippet import Snippet

_TYPED = re.compile(r"^ *(?:>>>|\.\.\.) (.*\n)", re.MULTILINE)


@cache
def names_bound(code: str) -> frozenset[str]:
    """At its top level."""
    source = "".join(_TYPED.findall(code)) if re.search(r"(?m)^ *>>> ", code) else code
    try:
        symbols = symtable.symtable(source, "", "exec").get_symbols()
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return frozenset()
    return frozenset(each.get_name() for each in symbols if each.is_assigned() or each.is_imported())


def bound_above(snippet: Snippet, name: str) -> bool:
    """By a block higher on the page, which the snippet doesn't continue."""
    continued, block = {id(each) for each in snippet.chain}, snippet.previous
    while block and (id(block) in continued or name not in names_bound(block.code)):
        block = block.previous
    return block is not None
