"""A recorded run: replies/NAME.LANGUAGE.run.json, beside the page."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from lessonkit.core.files import Workspace
from lessonkit.core.schema import load_json
from lessonkit.features.snippets.masking import in_common, masked
from lessonkit.features.snippets.replies import RECORD_AGAIN
from lessonkit.standin.account import Step
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import seal
from lessonkit.standin.wildcard import matches

_VERSION_1_TEXT = 400


class Recording(BaseModel):
    model_config = ConfigDict(defer_build=True)

    version: Literal[1, 2, 3]
    steps: list[Step]
    requests: list[dict[str, Any]] = Field(default_factory=list)
    """Version 1 has none."""
    source: str = ""
    """From version 3: a digest of the lines that the steps point at."""

    def steps_for(self, code: str) -> list[Step]:
        """A build runs nothing, so after an edit the lines are left out until the run is recorded again."""
        steps = self.steps if self.source == digest_of(self.steps, code) else without_lines(self.steps)
        # Version 1 cut long texts, with no mark.
        was_cut = self.version == 1
        return [
            {**step, "text": step["text"] + "…" * (was_cut and len(step["text"]) == _VERSION_1_TEXT)} for step in steps
        ]


def digest_of(steps: list[Step], code: str) -> str:
    lines = code.split("\n")
    stretches = sorted({each for step in steps for each in step.get("lines", [])})
    return seal("\n".join(line.rstrip() for first, last in stretches for line in lines[first - 1 : last]))[:12]


def without_lines(steps: list[Step]) -> list[Step]:
    copies = [step.copy() for step in steps]
    for step in copies:
        step.pop("lines", None)
    return copies


def load_recording(workspace: Workspace, path: str) -> Recording:
    return load_json(workspace.read(path), path, Recording, RECORD_AGAIN)


def as_version_1(playback: Playback, folder: str) -> Recording:
    """That version has the steps as they crossed the wire, grouped by their replies' `when`."""
    entries = sorted(playback.entries, key=lambda entry: entry.conversation.topic if entry.conversation else "")
    steps: list[Step] = [{**each.step, "text": masked(each.step["text"], folder)[:_VERSION_1_TEXT]} for each in entries]
    return Recording(version=1, steps=steps)


def to_store(fresh: Recording, stored: Recording | None, folder: str) -> Recording:
    """A stored text stays as long as it fits the run, so that `[...]` in it holds. Any other is masked."""

    def pick(new: str, old: Any) -> str:
        return old if isinstance(old, str) and matches(old, new) else masked(new, folder, dates=True)

    return Recording.model_validate(_merged(fresh.model_dump(), stored and stored.model_dump(), pick))


def with_steady_requests(first: Recording, second: Recording) -> Recording:
    """What differs between two runs' requests is left out. No reader sees them, so nothing is hidden by that."""
    requests = _merged(
        first.requests, second.requests, lambda one, other: in_common(one, other) if isinstance(other, str) else one
    )
    # No script can mask a result that was never sent.
    others = {index: step["text"] for index, step in enumerate(second.steps) if "unsent" in step}
    steps = [
        {**step, "text": in_common(step["text"], others[index])} if index in others else step
        for index, step in enumerate(first.steps)
    ]
    return first.model_copy(update={"requests": requests, "steps": steps})


def _merged(value: Any, other: Any, pick: Callable[[str, Any], str]) -> Any:
    """A copy of `value`, with each text picked from it and what `other` has in the same place."""
    if isinstance(value, dict):
        return {
            key: _merged(item, other.get(key) if isinstance(other, dict) else None, pick) for key, item in value.items()
        }
    if isinstance(value, list):
        others = other if isinstance(other, list) else []
        return [_merged(item, others[index] if index < len(others) else None, pick) for index, item in enumerate(value)]
    return pick(value, other) if isinstance(value, str) else value
