"""`lessonkit check snippets` beside pytest-examples and beside a fresh interpreter for each snippet."""

import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.measure import BIN, ENVIRONMENT, ROOT, Command, header, in_turns, median, row, seconds
from lessonkit.features.snippets.inventory import take_inventory
from lessonkit.features.snippets.running import program_of
from lessonkit.hosts.mkdocs.project import Project
from lessonkit.pipeline.reading import Detail
from lessonkit.runtimes.process.server import Server

_CHECK: Command = [BIN / "lessonkit", "check", "snippets"]
_PYTEST_EXAMPLES = """
import pytest
from pytest_examples import find_examples

@pytest.mark.parametrize("example", find_examples("docs"), ids=str)
def test_docs(example, eval_example):
    eval_example.run(example)
"""


def run(folder: Path) -> None:
    header("Snippets", "lessonkit, s", "Peer", "Peer, s", "Ratio")
    for count in (300, 3000):
        site = _site(
            folder / str(count), count, lambda n: f"```python\ntotal = sum(range({n}))\nassert total >= 0\n```"
        )
        (site / "test_docs.py").write_text(_PYTEST_EXAMPLES)
        pytest: Command = [peers.program("pytest"), "-q", "-p", "no:cacheprovider"]
        ours, peer = in_turns([partial(seconds, command, site) for command in (_CHECK, pytest)], 7)
        row(f"{count} trivial", ours, "pytest-examples", peer, f"{peer / ours:.1f}x")

    project = Project(ROOT / "mkdocs.yml")
    snippets = take_inventory(project.course, project.read(project.course.sources, Detail.CODE)).snippets
    model = next(each for each in snippets if each.label == "tool-runner")
    block = "<!-- lessonkit: name=run-{0} replies=order-status -->\n```python\n{1}number = {0}\n```"
    site = _site(folder / "runner", 100, lambda n: block.format(n, model.code))
    (site / "docs/replies").mkdir()
    shutil.copy((ROOT / model.page).parent / "replies/order-status.yml", site / "docs/replies")
    seconds([*_CHECK, "--update"], site)
    ours = median(partial(seconds, _CHECK, site))

    server, peer = Server(), 0.0
    environment = {**ENVIRONMENT, "ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.port}"}
    for _ in range(100):
        with server.playing(program_of(model, project.course.workspace).replies):
            peer += seconds([sys.executable, "-c", model.code], site, environment)
    server.close()
    row("100 Tool Runner", ours, "a fresh interpreter each", peer, f"{peer / ours:.1f}x")


def _site(folder: Path, count: int, block: Callable[[int], str]) -> Path:
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text("site_name: Bench\nmarkdown_extensions: [pymdownx.superfences]\n")
    for start in range(0, count, 10):
        text = "\n\n".join(f"Example {n}.\n\n{block(n)}" for n in range(start, start + 10))
        (folder / f"docs/page-{start}.md").write_text(f"# Page\n\n{text}\n", "utf-8")
    return folder
