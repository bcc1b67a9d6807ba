"""What a run's faults mean for a reader, as plain text in their language."""

import re
from collections.abc import Mapping

from lessonkit.standin.faults import Departure, Refused, Unscripted
from lessonkit.standin.playback import Playback


def notices(playback: Playback, strings: Mapping[str, str]) -> list[str]:
    """At most one for leaving the script and one for a refusal. Each has several lines, the first being its title."""
    found, faults = [], playback.faults
    mismatches = [fault.departure for fault in faults if fault.departure and not isinstance(fault, Unscripted)]
    dead_ends = [fault.departure for fault in faults if fault.departure and isinstance(fault, Unscripted)]
    if departures := mismatches[:1] + dead_ends[:1]:
        lines = [line for departure in departures for line in _lines(departure, strings)]
        ending = [] if dead_ends else [strings["run.script.went_on"]]
        found.append([strings["run.script.title"], strings["run.script.about"], *lines, *ending])
    if any(isinstance(fault, Refused) for fault in faults):
        reasons = [entry.step["text"] for entry in playback.entries if entry.step["kind"] == "refusal"]
        found.append([strings["run.refusal.title"], strings["run.refusal.about"], reasons[-1]])
    return ["\n".join(lines) for lines in found]


def _lines(departure: Departure, strings: Mapping[str, str]) -> list[str]:
    values = {"reply": str(departure.reply), "name": f"`{departure.name}`"}
    lines = [re.sub(r"\{(\w+)\}", lambda match: values[match[1]], strings[f"run.left.{departure.kind}"])]
    if departure.expected is not None:
        for key, text, is_error in (
            ("run.expected", departure.expected, departure.expected_error),
            ("run.got", departure.got, departure.got_error),
        ):
            prefix = f"{strings['run.as_error']} " * is_error
            lines.append(f"  {strings[key]}: {prefix}{text or strings['run.nothing']}")
    return lines
