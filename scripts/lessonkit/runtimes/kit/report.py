"""What a downloaded example's run tells a learner, before and after the program's own output."""

import os
import re
from dataclasses import dataclass, field

from lessonkit.runtimes.kit.manifest import Example
from lessonkit.runtimes.kit.words import Words
from lessonkit.runtimes.process.job import Note, Outcome

_CLEAN_EXIT = re.compile(r"SystemExit(?:: (?:0|None))?")


@dataclass
class Account:
    """What the stand-in has to say. A run with no SDK installed has none."""

    steps: str = ""
    notices: list[str] = field(default_factory=list)
    caused: set[str] = field(default_factory=set)
    """An exception of one of these classes follows from a notice, and is not the reader's own error."""


@dataclass
class Report:
    name: str
    example: Example
    say: Words
    install_command: str

    def opening(self) -> str:
        say, example, lines = self.say, self.example, []
        if example["has_replies"]:
            lines.append(say("run.scripted"))
        if earlier := example["blocks"][:-1]:
            lines.append(say("kit.earlier", files=", ".join(f"{self.name}/{block['file']}" for block in earlier)))
        if typed := example["typed"]:
            lines.append(say("kit.typed", answers=", ".join(f'"{line}"' for line in typed.splitlines())))
        return "\n".join([*lines, "", say("code.output")])

    def closing(self, outcome: Outcome, account: Account) -> tuple[list[str], int]:
        """Paragraphs, and the exit status. What went wrong comes last, where a terminal leaves it in sight."""
        say, told = self.say, [*filter(None, [account.steps]), *account.notices]
        errors = (note for note in outcome["notes"] if note["kind"] == "error")
        error = next((note for note in errors if not _CLEAN_EXIT.fullmatch(note["text"])), None)
        if error and "KeyboardInterrupt" in error["errors"]:
            return [*told, say("run.stopped")], 130
        if blocked := next((note for note in outcome["notes"] if note["kind"] == "network"), None):
            return [*told, say("kit.blocked", address=blocked["text"])], 1
        if error and account.caused.isdisjoint(error["errors"]):
            traceback = error["detail"].replace(outcome["work"] + os.sep, f"{self.name}/").rstrip()
            if (expected := self.example["blocks"][-1]["raises"]).rpartition(".")[2] in error["errors"]:
                return [*told, traceback, say("kit.raised", error=expected)], int(bool(account.notices))
            return [*told, self._own_error(error, traceback)], 1
        if account.notices:
            return told, 1
        return ([*told, say("run.failed")], 1) if outcome["status"] else ([*told, say("run.finished")], 0)

    def _own_error(self, error: Note, traceback: str) -> str:
        lines = [self.say("run.error.about"), traceback]
        if error["file"]:
            file = f"{self.name}/{os.path.basename(error['file'])}"
            lines.append(self.say("kit.error_at", file=file, line=error["line"]))
        if "ModuleNotFoundError" in error["errors"]:
            lines.append(self.say("kit.no_module", command=self.install_command))
        return self.say.notice("run.error.title", *lines)
