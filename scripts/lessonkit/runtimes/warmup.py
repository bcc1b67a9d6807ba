"""Pays an SDK's start-up costs once, before the forks that run snippets."""

from contextlib import suppress
from importlib import import_module


def warm_up(packages: list[str]) -> None:
    for package in packages:
        # If it is broken, the snippet's own import will say so, at its line.
        with suppress(Exception):
            import_module(package)
            if package == "anthropic":
                rehearse()


def rehearse() -> None:
    """The SDK imports and builds much on first use. Use it once, with no socket."""
    import anthropic
    import httpx2

    from lessonkit.runtimes.in_memory import answer
    from lessonkit.standin.api import StandIn
    from lessonkit.standin.playback import Call, Playback, Reply

    @anthropic.beta_tool
    def echo(text: str) -> str:
        """Return the text.

        Args:
            text: Any text.
        """
        return text

    call = Call(tool="echo", input={"text": "a"}, result=None, error=None)
    turns = [
        Reply(say="a", calls=[call], stop_reason="tool_use", when="", refused=""),
        Reply(say="a", calls=[], stop_reason="end_turn", when="", refused=""),
    ]
    stand_in = StandIn(Playback([*turns, turns[1]]))
    http_client = httpx2.Client(transport=httpx2.MockTransport(lambda request: answer(stand_in, request)))
    with anthropic.Anthropic(http_client=http_client) as client:
        model = "claude-opus-5"
        client.beta.messages.tool_runner(
            model=model, max_tokens=1, tools=[echo], messages=[{"role": "user", "content": "a"}]
        ).until_done()
        client.messages.create(model=model, max_tokens=1, messages=[{"role": "user", "content": "a"}])
    anthropic.Anthropic().close()
