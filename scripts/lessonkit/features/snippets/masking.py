"""Masks what would differ in the next run."""

import re
from datetime import date, timedelta

from lessonkit.standin.wildcard import WILDCARD

_RANDOM_ID = r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|(?<=at )0x[0-9a-f]{6,}|(?<=127\.0\.0\.1:)\d{5}"


def masked(text: str, folder: str, dates: bool = False) -> str:
    """The run's temporary folder, random ids, today's timestamps and, if asked, today's date alone."""
    days = "|".join(str(date.today() + timedelta(offset)) for offset in (-1, 0, 1))
    time = r"(?:[T ]\d\d:\d\d[\d:.,+Z-]*)" + "?" * dates
    return re.sub(rf"{re.escape(folder)}|{_RANDOM_ID}|(?:{days}){time}", WILDCARD, text)


def in_common(first: str, second: str) -> str:
    """With a wildcard for the words in which two runs differ."""
    words, others = re.split(r"([\s\",]+)", first), re.split(r"([\s\",]+)", second)
    if len(words) == len(others):
        return "".join(word if word == other else WILDCARD for word, other in zip(words, others, strict=True))
    same = next((index for index, pair in enumerate(zip(words, others, strict=False)) if pair[0] != pair[1]), 0)
    return "".join(words[:same]) + WILDCARD
