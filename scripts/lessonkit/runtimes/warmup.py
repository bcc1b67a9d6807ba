"""Pays an SDK's start-up costs once, before the forks that run snippets."""

import sys
from importlib import import_module


def warm_up(packages: list[str]) -> set[str]:
    """Gives the submodules that each package loads when it is imported."""
    own: set[str] = set()
    for package in packages:
        try:
            import_module(package)
            own.update(name for name in sys.modules if name.startswith(f"{package}."))
            if package == "anthropic":
                rehearse()
                import_module("encodings.idna")  # For a first connection.
        except ImportError:
            pass  # The snippet's own import says so, at its line.
        except Exception as error:
            print(f"lessonkit could not load {package} ahead, so its snippets run slower: {error!r}", file=sys.stderr)
    return own


def rehearse() -> None:
    """The SDK imports and builds much on first use. Use it once, with no socket."""
    import anthropic
    import httpx2

    from lessonkit.runtimes.in_memory import answer
    from lessonkit.standin.api import StandIn
    from lessonkit.standin.playback import Playback
    from lessonkit.standin.script import Script

    @anthropic.beta_tool
    def echo(text: str) -> str:
        """Return the text.

        Args:
            text: Any text.
        """
        return text

    script = Script.model_validate(
        {"replies": [{"calls": [{"tool": "echo", "input": {"text": "a"}}]}, *[{"say": "a"}] * 2]}
    )
    stand_in = StandIn(Playback(script.replies))
    http_client = httpx2.Client(transport=httpx2.MockTransport(lambda request: answer(stand_in, request)))
    with anthropic.Anthropic(http_client=http_client) as client:
        model = "claude-opus-5"
        client.beta.messages.tool_runner(
            model=model, max_tokens=1, tools=[echo], messages=[{"role": "user", "content": "a"}]
        ).until_done()
        client.messages.create(model=model, max_tokens=1, messages=[{"role": "user", "content": "a"}])
    anthropic.Anthropic().close()
