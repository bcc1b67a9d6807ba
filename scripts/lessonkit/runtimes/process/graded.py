"""Inside a snippet's process: runs an exercise's program, grades it, and prints the grades last."""

import json
import os
import sys
from types import ModuleType
from urllib.request import urlopen

from lessonkit.runtimes.grading import captured, grade

SEPARATOR = "\0"


def main(code: str, checks: list[str], facts_path: str) -> None:
    address, error = os.environ["ANTHROPIC_BASE_URL"] + facts_path, ""
    program = sys.modules["__main__"] = ModuleType("__main__")
    with captured() as printed:
        try:
            exec(compile(code, "program.py", "exec", dont_inherit=True), vars(program))
        except BaseException as raised:
            if not (isinstance(raised, SystemExit) and raised.code in (0, None)):
                error = f"{type(raised).__name__}: {raised}"
    with urlopen(address) as response:
        grades = grade(checks, vars(program), printed.getvalue(), json.load(response))
    print(SEPARATOR + json.dumps([error, grades]))
