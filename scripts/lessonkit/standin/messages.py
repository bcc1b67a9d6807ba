"""The Messages API: a message, as JSON or a stream and perhaps on a server-side thread, or a count of tokens."""

from typing import TypedDict

from lessonkit.standin import harness
from lessonkit.standin.account import Actor, Conversation, Step
from lessonkit.standin.compose import message_of, shown_thinking
from lessonkit.standin.conversations import Conversations
from lessonkit.standin.faults import Unscripted
from lessonkit.standin.playable import require_playable
from lessonkit.standin.playback import Playback
from lessonkit.standin.prompt import Prompt, Turn
from lessonkit.standin.protocol import Json, Refusal, Request, Response, json_response, nested, text_of
from lessonkit.standin.rules import enforce
from lessonkit.standin.scripted import play_error, play_raw, require_message
from lessonkit.standin.sdk_types import sdk_type
from lessonkit.standin.shapes import check_shape
from lessonkit.standin.streaming import stream

_PAUSES = ("pause_turn", "server_timeout", "compaction")


class _Untyped(TypedDict, total=False):
    """The API takes these, and the SDK sends them only as `extra_body`."""

    temperature: float
    top_p: float
    top_k: int
    output_format: dict[str, object]


class Messages:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self._conversations = Conversations(playback)
        self._threads: dict[str, Json] = {}
        self._signed: set[str] = set()

    def must_wait(self, request: Request) -> bool:
        if request.endpoint != "POST /v1/messages" or not harness.identity(request)[1]:
            return False
        return self._conversations.must_wait(self._conversations.of(Prompt(request, self._with_thread(request.body))))

    def create(self, request: Request) -> Response:
        streams, by_harness = request.body.get("stream") is True, harness.is_harness(request)
        shape = "MessageCreateParamsStreaming" if streams else "MessageCreateParamsNonStreaming"
        prompt = self._prompt(request, f"message_create_params.{shape}")
        enforce(prompt, "any prompt", *(() if by_harness else ("prompt", "message")))
        conversation = self._conversations.of(prompt)
        self._note_request(conversation, prompt)
        number, reply = self.playback.peek(conversation)
        play_error(self.playback, conversation, harness.without_ids(request, prompt.body))
        if reply.raw:
            message = play_raw(self.playback, conversation, request)
            self._signed.update(
                each.get(key, "")
                for each in nested(message)
                if isinstance(each, dict)
                for key in ("signature", "encrypted_content")
            )
        else:
            require_message(number, reply, request)
            require_playable(number, reply, prompt)
            message = message_of(number, reply, self.playback.start_calls(number, "toolu"), prompt)
            self.playback.take(number, conversation, harness.without_ids(request, prompt.body))
            self._note_reply(conversation, number, prompt)
        if not reply.breaks:
            self._conversations.remember(conversation, number, message["content"], prompt)
        if prompt.body.get("thread"):
            turn = {"role": "assistant", "content": message["content"]}
            self._threads[message["id"]] = {**prompt.body, "messages": [*prompt.body["messages"], turn]}
        return stream(message, reply.breaks) if streams else json_response(message)

    def count(self, request: Request) -> Response:
        prompt = self._prompt(request, "message_count_tokens_params.MessageCountTokensParams")
        enforce(prompt, "any prompt", *(() if harness.is_harness(request) else ("prompt",)))
        conversation = self._conversations.of(prompt)
        self.playback.note_request(conversation, prompt.body, harness.is_harness(request))
        number, reply = self.playback.peek(conversation)
        play_error(self.playback, conversation, harness.without_ids(request, prompt.body))
        if reply.raw:
            return json_response(play_raw(self.playback, conversation, request))
        if reply.tokens is None:
            raise Unscripted(
                f"the request counts tokens, and reply {number} is no count",
                "Add a reply such as 'tokens: 412'.",
                "count_tokens",
            )
        self.playback.take(number, conversation, harness.without_ids(request, prompt.body))
        self.playback.note(conversation, Step(kind="count", actor="anthropic", text=str(reply.tokens)), number=number)
        return json_response({"input_tokens": reply.tokens})

    def _prompt(self, request: Request, params: str) -> Prompt:
        shape, untyped = params_of(params, request.is_beta), _Untyped.__annotations__
        check_shape({key: value for key, value in request.body.items() if key not in untyped}, shape)
        check_shape({key: value for key, value in request.body.items() if key in untyped}, _Untyped)
        prompt = Prompt(request, self._with_thread(request.body), signed=self._signed - {""})
        if reply := self.playback.replies.get(self._conversations.last_reply(prompt)[1]):
            raw = reply.raw.body if reply.raw and isinstance(reply.raw.body, dict) else {}
            prompt.resumes = raw.get("stop_reason", reply.stop_reason) in _PAUSES
        return prompt

    def _with_thread(self, body: Json) -> Json:
        previous = (body.get("thread") or {}).get("previous_message_id")
        if previous is None:
            return body
        if previous not in self._threads:
            raise Refusal("thread.previous_message_id", f"no thread at '{previous}'", value=previous, status=404)
        held = self._threads[previous]
        kept: Json = {key: held[key] for key in ("system", "tools") if key in held}
        return {**kept, **body, "messages": [*held["messages"], *body["messages"]]}

    def _note_request(self, conversation: Conversation, prompt: Prompt) -> None:
        playback, last, actor = self.playback, (prompt.dialogue or prompt.turns)[-1], _actor(prompt.request)
        playback.note_request(conversation, prompt.body, harness.is_harness(prompt.request))
        results = last.of_type("tool_result")
        if harness.is_harness(prompt.request):
            results.sort(key=lambda result: result["tool_use_id"])
        for result in results:
            if result.get("status") != "running":
                text = harness.without_reminders(text_of(result.get("content")))
                playback.receive_result(conversation, result["tool_use_id"], text, bool(result.get("is_error")), actor)
        said = text_of(_last_message(last).of_type("text"))
        # A subagent in the background reports in a note that names its call.
        done = [each for each in playback.launches.values() if not each.reported and f">{each.call_id}<" in said]
        for launch in done:
            launch.reported = True
        if results or last.role == "assistant":
            playback.note(conversation, Step(kind="results" if results else "resume", actor=actor, text=""))
        else:
            step = Step(kind="request", actor=actor, text=harness.without_reminders(said))
            playback.note(conversation, step, done[0].call_id if done else "")

    def _note_reply(self, conversation: Conversation, number: int, prompt: Prompt) -> None:
        reply = self.playback.replies[number]
        steps = [
            Step(kind="thinking", actor="anthropic", text=text) for text in [shown_thinking(reply, prompt)] if text
        ]
        steps += [
            Step(
                kind="tool",
                actor="anthropic",
                text="",
                code=[call.signature],
                failed=isinstance(call.returns, dict) and "error_code" in call.returns,
            )
            for call in reply.server_calls
        ]
        for step in [*steps, *[Step(kind="broken", actor="anthropic", text="", failed=True)] * bool(reply.breaks)]:
            self.playback.note(conversation, step, number=number)
        if not reply.breaks:
            self.playback.note_reply(conversation, number, reply.stop_reason)


def params_of(path: str, beta: bool) -> object:
    return sdk_type(f"beta.{path}" if beta else path)


def _last_message(turn: Turn) -> Turn:
    message = turn.blocks[-1][0].partition(".content")[0] if turn.blocks else ""
    return turn._replace(blocks=[each for each in turn.blocks if each[0].startswith(f"{message}.")])


def _actor(request: Request) -> Actor:
    """Who runs the loop, going by how the client introduces itself."""
    return (
        "sdk"
        if harness.is_harness(request) or "ToolRunner" in request.headers.get("x-stainless-helper", "")
        else "code"
    )
