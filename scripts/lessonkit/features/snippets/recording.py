"""The format of a recorded run: replies/NAME.LANGUAGE.run.json, beside the page."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from lessonkit.core.files import Workspace
from lessonkit.core.schema import load_json
from lessonkit.features.snippets.replies import RECORD_AGAIN
from lessonkit.standin.playback import Step


class Recording(BaseModel):
    model_config = ConfigDict(defer_build=True)

    version: Literal[1]
    steps: list[Step]


def load_recording(workspace: Workspace, path: str) -> Recording:
    return load_json(workspace.read(path), path, Recording, RECORD_AGAIN)
