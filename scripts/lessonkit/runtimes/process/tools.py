"""Inside a snippet's process: notes the exceptions that leave its tools, which an SDK catches."""

from __future__ import annotations

import sys

from lessonkit.runtimes.acting import last_instruction
from lessonkit.runtimes.process.watch import Watch, names_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

_CALLS_TOOLS = ("anthropic.lib.tools", "claude_agent_sdk", "mcp.")


def trace_tools(watch: Watch) -> None:
    import threading

    noted: list[BaseException] = []
    observer: Any = sys.gettrace()

    def is_tool(frame: FrameType) -> bool:
        if frame.f_code.co_filename not in watch.files:
            # The Tool Runner checks a tool's arguments here, before it calls the function.
            return frame.f_code.co_name == "call" and frame.f_globals.get("__name__", "").startswith(_CALLS_TOOLS)
        caller = frame.f_back
        while caller and caller.f_code.co_filename not in watch.files:
            if caller.f_globals.get("__name__", "").startswith(_CALLS_TOOLS):
                return True
            caller = caller.f_back
        return False

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        last: BaseException | None = None
        # Python has room for one trace function, so this one passes each event on.
        inner = (observer and observer(frame, event, argument)) or getattr(frame.f_trace, "inner", None)

        def on_event(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal last
            if inner:
                inner(frame, event, argument)
            if event == "exception":
                last = argument[1].with_traceback(argument[2])
            elif isinstance(last, Exception) and last not in noted and "ToolError" not in names_of(last):
                ended_by = last_instruction(frame)
                if not ended_by.startswith(("RETURN", "YIELD", "RESUME")):
                    noted.append(last)
                    watch.note_error("tool-error", last)
            return on_event

        if not is_tool(frame):
            return inner
        frame.f_trace_lines = False
        vars(on_event).update(inner=inner, name=getattr(inner, "name", None))
        return on_event

    threading.settrace(on_call)
    sys.settrace(on_call)
