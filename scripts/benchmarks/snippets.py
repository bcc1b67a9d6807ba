"""`lessonkit check snippets` beside pytest-examples, alone and on every core."""

import json
import shutil
import threading
from collections.abc import Callable, Mapping
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks import peers
from benchmarks.measure import BIN, ENVIRONMENT, ROOT, Command, header, in_turns, row, seconds
from lessonkit.core.parallel import cores
from lessonkit.core.store import FOLDER
from lessonkit.features.snippets.inventory import take_inventory
from lessonkit.hosts.mkdocs.project import Project
from lessonkit.pipeline.reading import Detail

_LESSON = "docs/dominio-1/quatro-formas/index.en.md"
_CHECK: Command = [BIN / "lessonkit", "check", "snippets"]
_PYTEST_EXAMPLES = """
import pytest
from pytest_examples import find_examples

@pytest.mark.parametrize("example", sorted(find_examples("docs"), key=str), ids=str)
def test_docs(example, eval_example):
    eval_example.run(example)
"""


def run(folder: Path) -> None:
    header("Snippets", "lessonkit, s", "pytest-examples, s", "With xdist, s", "Against the better")
    for count in (300, 3000):
        site = _site(
            folder / str(count), count, lambda n: f"```python\ntotal = sum(range({n}))\nassert total >= 0\n```"
        )
        _compare(f"{count} trivial", site, ENVIRONMENT, 5 if count < 1000 else 3)

    project = Project(ROOT / "mkdocs.yml")
    pages = project.read(project.course.select([str(ROOT / _LESSON)]), Detail.CODE)
    model = next(each for each in take_inventory(project.course, pages).snippets if each.label == "tool-runner")
    block = "<!-- lessonkit: name=run-{0} replies=order-status -->\n```python\n{1}number = {0}\n```"
    with ThreadingHTTPServer(("127.0.0.1", 0), _TwoReplies) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        api = {"ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.server_port}"}
        # As lessonkit does for a snippet, this spares each of the peer's clients reading the system's certificates.
        api["SSL_CERT_DIR"] = str(folder)
        for count in (1, 100):
            site = _site(folder / f"runner-{count}", count, lambda n: block.format(n, model.code))
            (site / "docs/replies").mkdir()
            shutil.copy((ROOT / model.page).parent / "replies/order-status.yml", site / "docs/replies")
            seconds([*_CHECK, "--update"], site)
            _compare(f"{count} Tool Runner", site, ENVIRONMENT | api, 3)
        server.shutdown()


def _compare(name: str, site: Path, environment: Mapping[str, str], runs: int) -> None:
    (site / "test_docs.py").write_text(_PYTEST_EXAMPLES)
    pytest: Command = [peers.program("pytest"), "-q", "-p", "no:cacheprovider"]
    commands: list[Command] = [_CHECK, [*pytest, "-p", "no:xdist"], [*pytest, "--numprocesses", str(cores())]]

    def cold() -> float:
        shutil.rmtree(site / FOLDER, ignore_errors=True)
        return seconds(_CHECK, site, environment)

    first, again, *theirs = in_turns([cold, *(partial(seconds, each, site, environment) for each in commands)], runs)
    for when, ours in (("first run", first), ("repeated", again)):
        row(f"{name}, {when}", ours, *theirs, f"{min(theirs) / ours:.1f}x")


class _TwoReplies(BaseHTTPRequestHandler):
    """The least that the peer needs for an API. Unlike the stand-in, it checks nothing."""

    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        answered = b"tool_result" in self.rfile.read(int(self.headers["content-length"]))
        call = {"type": "tool_use", "id": "toolu_1", "name": "lookup_order", "input": {"order_id": "4412"}}
        content, reason = ({"type": "text", "text": "Shipped."}, "end_turn") if answered else (call, "tool_use")
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": "msg_1", "role": "assistant", "content": [content], "stop_reason": reason, "usage": usage}
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(message).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def _site(folder: Path, count: int, block: Callable[[int], str]) -> Path:
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text("site_name: Bench\nmarkdown_extensions: [pymdownx.superfences]\n")
    for start in range(0, count, 10):
        text = "\n\n".join(f"Example {n}.\n\n{block(n)}" for n in range(count)[start : start + 10])
        (folder / f"docs/page-{start}.md").write_text(f"# Page\n\n{text}\n", "utf-8")
    return folder
