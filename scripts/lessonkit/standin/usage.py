"""Token counts that are of a likely size, and the same in every run. The real tokenizer isn't public."""

from typing import Any

from lessonkit.standin.protocol import Json, nested
from lessonkit.standin.script import Reply

_FRAMING = 8


def _texts(value: Any) -> list[str]:
    return [each for each in nested(value) if isinstance(each, str)]


def fewest_tokens(value: Any) -> int:
    """No word is less than one."""
    return sum(len(text.split()) for text in _texts(value))


def usage_of(reply: Reply, given: Any) -> Json:
    """About four characters to a token, unless the script has its own figures."""
    made = [reply.say, reply.thinking, [[call.tool, call.input] for call in (*reply.calls, *reply.server_calls)]]
    # An image or a document counts for much less than its base64.
    sizes = (sum(len(text) if " " in text else min(len(text), 4000) for text in _texts(each)) for each in (given, made))
    input_tokens, output_tokens = (size // 4 + _FRAMING for size in sizes)
    figures = {"input_tokens": input_tokens, "output_tokens": output_tokens}
    return (
        figures
        | {"cache_creation_input_tokens": 0, "cache_read_input_tokens": 0}
        | reply.usage.model_dump(exclude_none=True)
    )
