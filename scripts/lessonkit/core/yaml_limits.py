"""Refuses YAML that is small to write and vast to load, before anything loads it."""

import yaml

from lessonkit.core.problem import InputError, Place, Problem

MAX_REPEATED = 1_000_000
MAX_DEPTH = 50


def check_limits(text: str, start: Place) -> None:
    """What isn't YAML at all is for its reader to report."""
    sizes: dict[str | None, int] = {}
    unfinished: list[tuple[str | None, int]] = []
    total = repeated = 0
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):
            if isinstance(event, yaml.AliasEvent):
                endless = any(anchor == event.anchor for anchor, _ in unfinished)
                size = MAX_REPEATED + 1 if endless else sizes.get(event.anchor, 0)
                total, repeated = total + size, repeated + size
            elif isinstance(event, yaml.ScalarEvent):
                sizes[event.anchor] = len(event.value) + 1
                total += sizes[event.anchor]
            elif isinstance(event, yaml.CollectionStartEvent):
                unfinished.append((event.anchor, total))
                total += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, before = unfinished.pop()
                sizes[anchor] = total - before
            if repeated > MAX_REPEATED or len(unfinished) > MAX_DEPTH:
                at = Place(start.path, start.line + (event.start_mark.line if event.start_mark else 0))
                if repeated > MAX_REPEATED:
                    message = f"YAML aliases repeat more than the limit of {MAX_REPEATED:,} characters"
                    raise InputError(Problem(at, message, "Use fewer aliases inside one another."))
                raise InputError(
                    Problem(at, f"YAML is nested deeper than the limit of {MAX_DEPTH} levels", "Flatten it.")
                )
    except yaml.YAMLError:
        pass
