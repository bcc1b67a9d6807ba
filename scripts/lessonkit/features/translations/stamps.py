"""Translation stamps: PAGE.stamps.json, beside the original, says what each translation was made from."""

import posixpath
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from lessonkit.core.course import Source
from lessonkit.core.files import Workspace
from lessonkit.core.schema import dump_json, load_json

SUFFIX = ".stamps.json"


class Stamps(BaseModel):
    model_config = ConfigDict(defer_build=True)

    version: Literal[1, 2, 3]
    accepted: dict[str, dict[str, str]]
    """By language and section id, the fingerprint of the original when the translation was accepted."""
    in_full: dict[str, dict[str, str]] = Field(default_factory=dict)
    """The same with includes and hand-written output, for the sections that have any. Version 1 has none."""
    options: dict[str, dict[str, dict[str, str]]] = Field(default_factory=dict)
    """By language and question, the id of the original's option for each translated one's. New in version 3."""
    originals: dict[str, list[str]]
    """The passages behind each fingerprint, so that a change can be shown without git."""


def stamps_path(original: Source) -> str:
    name = posixpath.splitext(posixpath.basename(original.key))[0]
    return posixpath.join(posixpath.dirname(original.path), name + SUFFIX)


def load_stamps(workspace: Workspace, path: str) -> Stamps:
    if not workspace.consult(workspace.root / path):
        return Stamps(version=3, accepted={}, originals={})
    fix = "Restore it from git, or delete it and accept the translations again."
    return load_json(workspace.read(path), path, Stamps, fix)


def save_stamps(workspace: Workspace, path: str, stamps: Stamps) -> None:
    accepted = dict(sorted(stamps.accepted.items()))
    in_full = dict(sorted(stamps.in_full.items()))
    used = {fingerprint for sections in (*accepted.values(), *in_full.values()) for fingerprint in sections.values()}
    originals = {key: passages for key, passages in sorted(stamps.originals.items()) if key in used}
    options = dict(sorted(stamps.options.items()))
    stamps = Stamps(version=3, accepted=accepted, in_full=in_full, options=options, originals=originals)
    workspace.rewrite(path, dump_json(stamps))
