"""Inside the program's process: plays a file of `>>>` lines as Python's console would."""

from code import InteractiveInterpreter
from doctest import DocTestParser
from pathlib import Path
from typing import Any


def replay(file: str, namespace: dict[str, Any]) -> None:
    console = InteractiveInterpreter(namespace)
    for example in DocTestParser().get_examples(Path(file).read_text("utf-8-sig"), Path(file).name):
        print(">>>", example.source.rstrip().replace("\n", "\n... "))
        console.runsource("\n" * example.lineno + example.source + "\n", Path(file).name)
