"""A finished run: what its process reported, and what crossed the wire."""

import json
from dataclasses import dataclass

from lessonkit.runtimes.process.job import Job, Outcome
from lessonkit.standin.account import Acted, Authored
from lessonkit.standin.playback import Playback


@dataclass
class Run:
    job: Job
    outcome: Outcome
    playback: Playback

    @property
    def timeout(self) -> float:
        started = (note["part"] for note in self.outcome["notes"] if note["kind"] == "start")
        return self.job["turns"][next(started, 0)]["timeout"] if "turns" in self.job else self.job["timeout"]

    @property
    def authored(self) -> Authored:
        authored = Authored()
        for found in (json.loads(note["text"]) for note in self.outcome["notes"] if note["kind"] == "authored"):
            for name, values in found.items():
                getattr(authored, name).extend(values)
        return authored

    @property
    def acted(self) -> Acted:
        notes = [note["act"] for note in self.outcome["notes"] if note["kind"] == "acted"]
        return Acted([part["code"] for part in self.job["parts"]], notes)
