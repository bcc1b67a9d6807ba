"""The stand-in, called directly: no SDK client and no socket."""

import json

from lessonkit.standin.api import StandIn
from lessonkit.standin.playback import Playback
from lessonkit.standin.script import Script

HEADERS = {"X-Api-Key": "dummy", "anthropic-version": "2023-06-01"}
AGENTS_BETA = "managed-agents-2026-04-01"
TOOL = {"name": "look", "description": "a", "input_schema": {"type": "object"}}
USER = {"role": "user", "content": "Hi"}
CALL = {"role": "assistant", "content": [{"type": "tool_use", "id": "toolu_01_1", "name": "look", "input": {}}]}
BODY = {"model": "claude-opus-5", "max_tokens": 9, "messages": [USER], "tools": [TOOL]}
TWO_TURNS = [{"say": "Wait", "calls": [{"tool": "look", "result": "ok"}]}, {"say": "Done"}]


def result(call_id="toolu_01_1", content="ok"):
    return {"role": "user", "content": [{"type": "tool_result", "tool_use_id": call_id, "content": content}]}


def make(replies=TWO_TURNS):
    return StandIn(Playback(Script(replies=replies).replies))


def post(stand_in, body, path="/v1/messages", beta="", headers=HEADERS):
    response = stand_in.handle("POST", path, {**headers, "anthropic-beta": beta}.items(), json.dumps(body).encode())
    return response.status, json.loads(b"".join(response.chunks))


def events(response):
    for chunk in response.chunks:
        if not chunk:
            return
        yield json.loads(chunk.partition(b"data: ")[2])
