"""Generates a course in which every lesson has its own text, code and diagram."""

import random
import shutil
import textwrap
from pathlib import Path

from benchmarks.measure import BIN, seconds
from benchmarks.peers import LANGUAGES
from lessonkit.hosts.mkdocs.scaffold.create import new_site

_SYLLABLES = [first + vowel for first in "bcdfglmnprstv" for vowel in "aeiouã"]


def lesson_folder(number: int) -> str:
    return f"domain-{number // 7 + 1}/lesson-{number + 1}"


def make_course(folder: Path, lessons: int, questions: int = 4) -> Path:
    new_site(folder)
    shutil.rmtree(folder / "docs/modulo-1")
    for language in LANGUAGES:
        pick = random.Random(language)
        vocabulary = ["".join(pick.choices(_SYLLABLES, k=pick.randint(1, 4))) for _ in range(5000)]
        for number in range(lessons):
            page = folder / "docs" / lesson_folder(number) / f"index.{language}.md"
            page.parent.mkdir(parents=True, exist_ok=True)
            page.write_text(_lesson(number, questions, vocabulary, random.Random(f"{language}{number}")), "utf-8")
    seconds([BIN / "lessonkit", "translations", "accept", "docs"], folder)
    return folder


def _lesson(number: int, questions: int, vocabulary: list[str], pick: random.Random) -> str:
    def words(count: int) -> str:
        # A few words are common and most are rare, as in real prose.
        return " ".join(vocabulary[int(len(vocabulary) * pick.random() ** 3)] for _ in range(count))

    def paragraph() -> str:
        return f"{words(25)} **{words(2)}** {words(20)} `value_{number}` {words(15)}."

    def code(tab: int) -> str:
        functions = "".join(
            f'def step_{number}_{tab}_{n}(value: int) -> int:\n    """{words(4)}."""\n'
            f"    return value * {number + n} + {tab}  # {words(3)}\n\n"
            for n in range(3)
        )
        marker = f"<!-- lessonkit: name=lesson-{number + 1}-{tab} -->"
        return f'{marker}\n```python\n{functions}print("{words(3)}", step_{number}_{tab}_0(2))\n```'

    def question(index: int) -> str:
        options = (
            f"- [{'x' if n == index % 4 else ' '}] {words((6, 2, 9, 11)[(n - index) % 4])}\n    > {words(12)}"
            for n in range(4)
        )
        return f"<!-- question: id=q{number}-{index} objective=1 section=part-1 -->\n{words(20)}?\n\n" + "\n".join(
            options
        )

    arrows = "\n".join(f'    n{n}["{words(2)}"] --> n{n + 1 + (number + n) % 2}' for n in range(4 + number % 3))
    parts = [
        f"---\ndescription: {words(12)}\ndomain: Domain {number // 7 + 1}\nlesson: {number % 7 + 1}\nlessons: 7\n---",
        f"# {words(4)}",
        f"## {words(2)} {{#objectives}}",
        "\n".join(f"1. {words(10)}" for _ in range(3)),
        *(f"## {words(3)} {{#part-{n}}}\n\n{paragraph()}\n\n{paragraph()}" for n in range(1, 5)),
        f"```mermaid\nflowchart LR\n{arrows}\n```",
        *(f'=== "Tab {tab}"\n\n{textwrap.indent(code(tab), "    ")}' for tab in range(4)),
        "| a | b | c |\n|---|---|---|\n" + "\n".join(f"| {words(1)} | {words(2)} | {words(3)} |" for _ in range(4)),
        f"[{words(2)}](../../{lesson_folder(max(0, number - 1))}/index.md#part-2)",
        f"## {words(2)} {{#questions}}",
        *map(question, range(questions)),
    ]
    return "\n\n".join(parts) + "\n"
