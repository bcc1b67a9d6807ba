"""A run's steps, for a reader: who acted, where, and what they did."""

import json
from collections.abc import Mapping, Sequence
from html import escape

from lessonkit.standin.account import Step


def steps_html(steps: Sequence[Step], strings: Mapping[str, str], source: str = "") -> str:
    """`source` is the program that ran, where that may not be the one on the page."""
    items = []
    for step in steps:
        actor, action, place = map(escape, _heading(step, strings))
        content = "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in _content(step))
        whose = f'<p class="whose">{escape(name)}</p>' if (name := _whose(step, strings)) else ""
        depth = f' style="--depth:{len(step["agents"])}"' if "agents" in step else ""
        heading = f"<p><b>{actor}</b> {action} <small>{place}</small></p>"
        lines = f' data-lines="{json.dumps(step["lines"], separators=(",", ":"))}"' if "lines" in step else ""
        unsent = f"<p><em>{escape(strings['steps.unsent'])}</em></p>" if "unsent" in step else ""
        items.append(f'<li class="by-{step["actor"]}"{depth}{lines}>{whose}{heading}{content}{unsent}</li>')
    title = f'<p class="label">{escape(strings["steps.title"])}</p>'
    ran = f' data-source="{escape(source)}"' * bool(source)
    return f'<div class="steps" data-pagefind-ignore{ran}>{title}<ol>{"".join(items)}</ol></div>'


def steps_text(steps: Sequence[Step], strings: Mapping[str, str]) -> str:
    lines = [strings["steps.title"]]
    for number, step in enumerate(steps, 1):
        actor, action, place = _heading(step, strings)
        indent, whose = "    " * len(step.get("agents", [])), f"[{name}] " if (name := _whose(step, strings)) else ""
        lines.append(f"{indent}{number}. {whose}{actor} {action} ({place})")
        lines += [f"{indent}     {line}" for _, text in _content(step) for line in text.splitlines()]
        lines += [f"{indent}     {strings['steps.unsent']}"] if "unsent" in step else []
    return "\n".join(lines)


def _whose(step: Step, strings: Mapping[str, str]) -> str:
    parts = []
    if "session" in step:
        name = strings["steps.fork" if "fork_of" in step else "steps.session"]
        parts.append(name.replace("{number}", str(step["session"])).replace("{original}", str(step.get("fork_of"))))
    if "agents" in step:
        parts.append(strings["steps.subagent"].replace("{name}", " / ".join(step["agents"])))
    return " · ".join([*parts, *[strings["steps.overlaps"]] * step.get("overlaps", False)])


def _heading(step: Step, strings: Mapping[str, str]) -> tuple[str, str, str]:
    at_anthropic = step["actor"] == "anthropic"
    actor = "loop" if at_anthropic and "hosted" in step else step["actor"]
    place = step.get("place", "anthropic" if at_anthropic else "yours")
    return (strings[f"steps.actor_{actor}"], strings[f"steps.{_action(step)}"], strings[f"steps.place_{place}"])


def _action(step: Step) -> str:
    match step:
        case {"kind": "create"}:
            return f"create_{step['code'][0].rpartition('/')[2]}"
        case {"kind": "tool", "failed": True}:
            return "tool_error"
        case {"kind": "tool", "place": _}:
            return "tool_elsewhere"
        case {"kind": "tool", "hosted": True, "actor": "code" | "sdk"}:
            return "custom_tool"
        case {"kind": "reply", "hosted": True, "stop_reason": "requires_action" | "end_turn"}:
            return f"hosted_{step['stop_reason']}"
        case {"kind": "request" | "results" | "reply" | "error", "hosted": True}:
            return f"hosted_{step['kind']}"
    return step["kind"]


def _content(step: Step) -> list[tuple[str, str]]:
    """Its pieces in reading order, each with the HTML tag that suits it."""
    code = [("code", line) for line in step.get("code", [])]
    text = [("samp", step["text"])] if step["text"] else []
    stop = [("code", f"stop_reason: {step['stop_reason']}")] if "stop_reason" in step else []
    return code + text if step["kind"] in ("tool", "answer", "supply", "deny", "error") else text + code + stop
