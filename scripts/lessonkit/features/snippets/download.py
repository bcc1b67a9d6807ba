"""A page's download: its examples that can't run in the page, and the note under each that offers it."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lessonkit.core.course import Source
from lessonkit.core.files import Workspace
from lessonkit.features.snippets.requirements import requirements_of
from lessonkit.features.snippets.running import program_of
from lessonkit.features.snippets.snippet import Snippet
from lessonkit.runtimes.browser.support import outside_imports
from lessonkit.runtimes.kit.launcher import OLDEST_PYTHON
from lessonkit.runtimes.kit.manifest import Block, Example, Manifest, replies_file
from lessonkit.runtimes.kit.packing import pack
from lessonkit.runtimes.process.job import Part

_SYSTEMS = {"Linux, macOS": "python3 run.py", "Windows": "py run.py"}
_STRINGS = ("kit.", "run.", "steps.", "code.")
# Windows has no folders of these names.
_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")


@dataclass
class Download:
    """One for a whole page, so that its reader installs once, and the site holds the stand-in once."""

    source: Source
    strings: Mapping[str, str]
    examples: dict[str, Example] = field(default_factory=dict)
    entries: dict[str, str | Path] = field(default_factory=dict)
    requirements: set[str] = field(default_factory=set)

    @property
    def file_name(self) -> str:
        """It is published beside its page, and tells one lesson from another among the reader's downloads."""
        page = re.sub(r"/?\b(?:index|README)\.md$|\.md$", "", self.source.key)
        return "-".join([*re.findall(r"\w+", page), *filter(None, [self.source.language]), "kit.zip"])

    def add(self, snippet: Snippet, workspace: Workspace, requests: list[dict[str, Any]]) -> str:
        """Gives the note's HTML. `requests` are those of the snippet's recording."""
        program, name = program_of(snippet, workspace), self._free_name(snippet.label)
        blocks = dict(map(_block, program.parts))
        files = {path: Path(file) for path, file in program.files.items()}
        imports = outside_imports("\n".join(part["code"] for part in program.parts), files)
        requirements = requirements_of(imports, bool(program.replies))
        contents: dict[str, str | Path] = {**files, **blocks}
        self.entries |= {f"{name}/{path}": content for path, content in contents.items()}
        if program.replies:
            replies = [reply.model_dump(exclude_unset=True) for reply in program.replies]
            self.entries[replies_file(name)] = json.dumps({"replies": replies}, ensure_ascii=False, indent=2) + "\n"
        self.examples[name] = Example(
            blocks=[
                Block(
                    file=file,
                    is_session=part["examples"] is not None,
                    raises=part["raises"],
                    awaits=part.get("awaits", False),
                )
                for file, part in zip(blocks, program.parts, strict=True)
            ],
            modules=list(requirements),
            has_replies=bool(program.replies),
            requests=requests,
            typed=program.typed,
            network=program.network,
        )
        pins = sorted({pin for each in requirements.values() for pin in each})
        self.requirements.update(pins)
        return self._note(name, pins)

    def content(self) -> bytes:
        strings = {key: text for key, text in self.strings.items() if key.startswith(_STRINGS)}
        manifest = json.dumps(Manifest(strings=strings, examples=self.examples), ensure_ascii=False)
        requirements = "".join(f"{pin}\n" for pin in sorted(self.requirements))
        return pack(
            {**self.entries, "kit.json": manifest, "requirements.txt": requirements, "README.txt": self._help()}
        )

    def _free_name(self, label: str) -> str:
        """A folder's name on any system, and a word that needs no quotes in any shell."""
        plain = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode().lower()
        name = "-".join(re.findall(r"\w+", plain)) or "example"
        names = (f"{name}-{number}" if number > 1 else name for number in count(1))
        return next(each for each in names if each not in self.examples and not _DEVICE.fullmatch(each))

    def _note(self, name: str, pins: list[str]) -> str:
        def say(key: str) -> str:
            return escape(self.strings[key])

        arguments = ["--install"] * bool(pins) + [name]
        commands = "".join(
            f"<p>{system}{''.join(f'<code>{command} {each}</code>' for each in arguments)}</p>"
            for system, command in _SYSTEMS.items()
        )
        needs = ", ".join([f"Python {OLDEST_PYTHON}+", *(pin.replace("==", " ") for pin in pins)])
        after = say("kit.edit").replace("{file}", f"<b>{name}/{self.examples[name]['blocks'][-1]['file']}</b>")
        return (
            f'<details class="snippet-note"><summary>{say("kit.summary")}</summary>'
            f'<p><a href="{quote(self.file_name)}" download>{say("kit.download")}</a>. {say("kit.open")}</p>'
            f"{commands}<p>{after} {say('kit.versions').replace('{versions}', escape(needs))}</p></details>"
        )

    def _help(self) -> str:
        arguments = ["--install"] * bool(self.requirements) + list(self.examples)
        lists = ("\n".join([system, *(f"    {run} {each}" for each in arguments)]) for system, run in _SYSTEMS.items())
        return "\n\n".join([self.strings["kit.readme"], *lists]) + "\n"


def _block(part: Part) -> tuple[str, str]:
    """Its file's name and text. A console session keeps only what is typed."""
    if part["examples"] is None:
        return part["file"], part["code"]
    typed = (">>> " + source.rstrip("\n").replace("\n", "\n... ") + "\n" for _, source, _ in part["examples"])
    return part["file"].removesuffix(".py") + ".txt", "".join(typed)
