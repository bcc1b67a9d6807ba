"""Inside a snippet's process: notes what its code gives the Agent SDK. It watches calls, and patches nothing."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from lessonkit.runtimes.process.watch import Watch


def watch_agent_sdk(watch: Watch) -> None:
    import json
    import threading

    def note(**found: list[Any]) -> None:
        watch.note(kind="authored", text=json.dumps(found, default=str))

    def on_event(frame: FrameType, event: str, result: Any) -> None:
        if event not in ("call", "return"):
            return
        code = frame.f_code
        if event == "call" and code.co_name in ("query", "__init__") and "options" in code.co_varnames:
            if type(options := frame.f_locals.get("options")).__name__ == "ClaudeAgentOptions":
                note(**_of_options(options))
        elif event == "return" and code.co_filename in watch.files:
            defined = code.co_firstlineno if code.co_filename == watch.job["parts"][-1]["file"] else 0
            if getattr(result, "behavior", None) == "deny":
                note(hooks=[{"event": "permission", "call": None, "message": result.message, "defined": defined}])
            elif isinstance(result, dict):
                # A hook is given what happened first, or after `self`.
                for given in _arguments(frame)[:2]:
                    if isinstance(given, dict) and "hook_event_name" in given:
                        hook = {**result, "event": given["hook_event_name"], "call": given.get("tool_use_id")}
                        told = [result.get("reason"), (result.get("hookSpecificOutput") or {}).get("additionalContext")]
                        note(
                            hooks=[{**hook, "defined": defined}], texts=[text for text in told if isinstance(text, str)]
                        )

    threading.setprofile(on_event)
    sys.setprofile(on_event)


def _arguments(frame: FrameType) -> list[Any]:
    import inspect

    names, star, _, values = inspect.getargvalues(frame)
    rest = values.get(star) if star else ()
    return [*(values.get(name) for name in names[: frame.f_code.co_argcount]), *(rest if type(rest) is tuple else ())]


def _of_options(options: Any) -> dict[str, list[Any]]:
    prompt = options.system_prompt
    agents = list(options.agents.values()) if isinstance(options.agents, dict) else []

    def texts(*values: Any) -> list[str]:
        return [
            each
            for value in values
            for each in (value if isinstance(value, list) else [value])
            if isinstance(each, str)
        ]

    def of_all(name: str) -> list[str]:
        return texts(*(getattr(each, name, None) for each in (options, *agents)))

    own = (prompt.get("prompt"), prompt.get("append")) if isinstance(prompt, dict) else (prompt,)
    return {
        "texts": [*texts(*own), *of_all("prompt"), *of_all("description")],
        "models": of_all("model"),
        "tools": of_all("tools"),
        "disallowed": [*of_all("disallowed_tools"), *of_all("disallowedTools")],
    }
