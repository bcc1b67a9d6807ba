"""What the author's code put in each request, for a recording to hold it to."""

import json
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from lessonkit.standin import harness
from lessonkit.standin.account import Authored, Sent
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import Json, blocks_of, nested, seal, text_of
from lessonkit.standin.story import result_text

_NOT_SETTINGS = ("model", "system", "tools", "messages", "stream")


def pins_of(playback: Playback, authored: Authored) -> list[Json]:
    """Each has only what differs from the one before, so that a long loop makes a short file."""
    pins, before = [], dict[str, Any]()
    for sent in sorted(playback.requests, key=lambda sent: sent.number):
        if "messages" not in sent.body:
            pins.append(_with_results_masked(playback, sent.body))
            continue
        pin = _of_harness(sent, authored) if sent.by_harness else _of_client(sent)
        history = list(_history(playback, sent))
        kept = len(
            list(takewhile(lambda pair: pair[0] == pair[1], zip(history, before.get("history", []), strict=False)))
        )
        changed = {key: value for key, value in pin.items() if value != before.get(key, type(value)())}
        pins.append({**changed, **({"keeps": kept} if kept else {}), "history": history[kept:]})
        before = {**pin, "history": history}
    return pins


def _of_client(sent: Sent) -> Json:
    body = sent.body
    return {
        "model": body["model"],
        "system": [_block(block) for block in blocks_of(body.get("system"))],
        "tools": [_compact(tool) for tool in body.get("tools", [])],
        "settings": {key: _compact(body[key]) for key in sorted(body) if key not in _NOT_SETTINGS},
    }


def _of_harness(sent: Sent, authored: Authored) -> Json:
    """Nothing of the SDK's own is kept: it is not the author's, and it changes with each version."""
    body = sent.body
    tools = {tool["name"]: tool for tool in body.get("tools", []) if not harness.is_placeholder(tool["name"])}
    own = [
        _compact({key: tool.get(key) for key in ("name", "description", "input_schema")})
        for name, tool in sorted(tools.items())
        if harness.is_authors_tool(name)
    ]
    built_in = {
        name if name in authored.tools else "(the SDK's own)" for name in tools if not harness.is_authors_tool(name)
    }
    left_out = {f"(no {name})" for name in authored.disallowed if name not in tools}
    # What is in the dialogue is pinned as history, but for the notes that the SDK puts there.
    notes = (
        message["content"] if message["role"] == "system" else harness.reminders(text_of(message["content"]))
        for message in body["messages"]
    )
    given = "\n".join(each for each in nested([body.get("system"), *notes]) if isinstance(each, str))
    return {
        "model": max((name for name in authored.models if name in body["model"]), key=len, default=""),
        "system": sorted({text for text in map(str.strip, authored.texts) if text and text in given}),
        "tools": [*own, *sorted(built_in), *sorted(left_out)],
        "settings": {},
    }


def _history(playback: Playback, sent: Sent) -> Iterator[str]:
    for message in sent.body["messages"]:
        blocks = blocks_of(message.get("content"))
        if sent.by_harness:
            cleaned = (
                {**block, "text": harness.without_reminders(block["text"])} if block["type"] == "text" else block
                for block in blocks
            )
            kept = (
                {**block, "cache_control": None}
                for block in cleaned
                if block.get("text") != "" and message["role"] != "system"
            )
            blocks = sorted(kept, key=lambda block: block.get("tool_use_id", ""))
        for block in blocks:
            if block["type"] == "tool_result":
                text, failed = harness.without_reminders(text_of(block.get("content"))), bool(block.get("is_error"))
                text = (failed and sent.by_harness and harness.hook_denial(text)) or result_text(
                    playback, block["tool_use_id"], text, failed
                )
                yield f"{'error' if failed else 'result'} of {block['tool_use_id']}: {text}"
            else:
                yield f"{message['role']}: {_block(block)}"


def _block(block: Json) -> str:
    match block["type"]:
        case "text":
            text = str(block["text"])
        case "tool_use" | "server_tool_use":
            text = f"({block['id']}) {block['name']} {_compact(block['input'])}"
        case kind if kind.endswith(("thinking", "_tool_result")):
            text = f"({kind})"
        case _:
            text = _compact(block)
    return text + " (cache_control)" * bool(block.get("cache_control") and block["type"] in ("text", "tool_use"))


def _with_results_masked(playback: Playback, body: Json) -> Json:
    if call_id := body.get("custom_tool_use_id"):
        return {
            **body,
            "content": result_text(playback, call_id, text_of(body.get("content")), bool(body.get("is_error"))),
        }
    return {key: value if isinstance(value, str) else _compact(value) for key, value in body.items()}


def _compact(value: Any) -> str:
    """On one line, with a digest in place of a file's data."""

    def short(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                key: seal(str(item)) if key == "data" and len(str(item)) > 200 else short(item)
                for key, item in value.items()
            }
        return [short(item) for item in value] if isinstance(value, list) else value

    return json.dumps(short(value), ensure_ascii=False, sort_keys=True)
