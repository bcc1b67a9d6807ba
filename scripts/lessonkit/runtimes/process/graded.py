"""Inside a snippet's process: runs an exercise's program, grades it, and prints the grades last."""

import json
import os
from urllib.request import urlopen

from lessonkit.runtimes.grading import captured, grade, run_as_main

SEPARATOR = "\0"


def main(code: str, checks: list[str], facts_path: str) -> None:
    address = os.environ["ANTHROPIC_BASE_URL"] + facts_path
    with captured() as printed:
        namespace, raised = run_as_main(code, "program.py")
    error = "" if raised is None else f"{type(raised).__name__}: {raised}"
    with urlopen(address) as response:
        grades = grade(checks, namespace, printed.getvalue(), json.load(response))
    print(SEPARATOR + json.dumps([error, grades]))
