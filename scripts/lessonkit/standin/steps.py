"""A run's steps, for a reader: who acted, where, and what they did."""

from collections.abc import Mapping, Sequence
from html import escape

from lessonkit.standin.account import Step


def steps_html(steps: Sequence[Step], strings: Mapping[str, str]) -> str:
    items = []
    for step in steps:
        actor, action, place = map(escape, _heading(step, strings))
        content = "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in _content(step))
        whose = f'<p class="whose">{escape(name)}</p>' if (name := _whose(step, strings)) else ""
        depth = f' style="--depth:{len(step["agents"])}"' if "agents" in step else ""
        heading = f"<p><b>{actor}</b> {action} <small>{place}</small></p>"
        items.append(f'<li class="by-{step["actor"]}"{depth}>{whose}{heading}{content}</li>')
    title = escape(strings["steps.title"])
    return f'<div class="steps" data-pagefind-ignore><p class="label">{title}</p><ol>{"".join(items)}</ol></div>'


def steps_text(steps: Sequence[Step], strings: Mapping[str, str]) -> str:
    lines = [strings["steps.title"]]
    for number, step in enumerate(steps, 1):
        actor, action, place = _heading(step, strings)
        indent, whose = "    " * len(step.get("agents", [])), f"[{name}] " if (name := _whose(step, strings)) else ""
        lines.append(f"{indent}{number}. {whose}{actor} {action} ({place})")
        lines += [f"{indent}     {line}" for _, text in _content(step) for line in text.splitlines()]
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
    place = "anthropic" if step["actor"] == "anthropic" else "yours"
    action = "tool_error" if step["kind"] == "tool" and step.get("failed") else step["kind"]
    return (strings[f"steps.actor_{step['actor']}"], strings[f"steps.{action}"], strings[f"steps.place_{place}"])


def _content(step: Step) -> list[tuple[str, str]]:
    """Its pieces in reading order, each with the HTML tag that suits it."""
    code = [("code", line) for line in step.get("code", [])]
    text = [("samp", step["text"])] if step["text"] else []
    stop = [("code", f"stop_reason: {step['stop_reason']}")] if "stop_reason" in step else []
    return code + text if step["kind"] in ("tool", "deny", "error") else text + code + stop
