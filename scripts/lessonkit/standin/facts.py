"""What an exercise's checks can know about a run's traffic, as plain data."""

from typing import Any

from lessonkit.standin.playback import Playback

FACTS_PATH = "/lessonkit/facts"
"""Where a program in another process asks for them."""

Facts = dict[str, list[dict[str, Any]]]


def facts_of(playback: Playback) -> Facts:
    sent = {entry.call_id: entry.step for entry in playback.entries if entry.step["kind"] == "tool"}
    return {
        "requests": [request.body for request in playback.requests],
        "calls": [
            {
                "tool": call.tool,
                "input": call.input,
                "result": sent[call_id]["text"] if call_id in sent else None,
                "failed": call_id in sent and sent[call_id]["failed"],
            }
            for call_id, call in playback.calls.items()
        ],
    }
