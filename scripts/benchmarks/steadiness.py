"""Whether subagents that run at once get the same verdict and recording every time, with every core busy."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import yaml

from benchmarks.measure import BIN, ENVIRONMENT, Command, header, row, seconds
from devtools.agent_runs import DELEGATES, delegation

_RUNS = 50


def run(folder: Path) -> None:
    header("Two subagents", "Runs that match the recording", "Each, s")
    check: Command = [BIN / "lessonkit", "check", "snippets"]
    for name, in_background in (("In parallel", False), ("In the background", True)):
        site = folder / name
        (site / "docs/replies").mkdir(parents=True)
        (site / "mkdocs.yml").write_text("site_name: Bench\n")
        (site / "docs/index.md").write_text(
            f"<!-- lessonkit: replies=a -->\n```python{DELEGATES}```\n\n```output\n```\n"
        )
        (site / "docs/replies/a.yml").write_text(yaml.dump({"replies": delegation(in_background)}))
        seconds([*check, "--update"], site)
        with ExitStack() as load:
            for _ in range(os.cpu_count() or 1):
                load.callback(load.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"])).kill)
            start = time.perf_counter()
            runs = [subprocess.run(check, cwd=site, env=ENVIRONMENT, stdout=subprocess.PIPE) for _ in range(_RUNS)]
        failures = [each.stdout.decode() for each in runs if each.returncode]
        sys.stderr.writelines(failures)
        row(name, f"{_RUNS - len(failures)} of {_RUNS}", (time.perf_counter() - start) / _RUNS)
