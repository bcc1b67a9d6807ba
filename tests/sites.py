"""Small sites for tests, driven through the real commands."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

from devtools.hosting import free_port
from forks import MAX_SECONDS, Forks
from lessonkit.features.snippets.inventory import take_inventory
from lessonkit.hosts.mkdocs.project import Project
from lessonkit.hosts.mkdocs.scaffold.create import new_site
from lessonkit.pipeline.reading import Detail

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
LESSON = "docs/modulo-1/primeira-licao/index"
OUR_LESSON = "docs/dominio-1/quatro-formas/index"
ENVIRONMENT = {"PATH": f"{BIN}{os.pathsep}{os.defpath}", "LANG": "C.UTF-8", "NO_MKDOCS_2_WARNING": "1"}
_forks = Forks(ENVIRONMENT)

PLAIN_CONFIG = """
site_name: Plain
markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - pymdownx.details
  - pymdownx.superfences
  - pymdownx.snippets: {dedent_subsections: true}
  - pymdownx.tabbed: {alternate_style: true}
"""


def block(code, marker="", language="python"):
    above = f"<!-- lessonkit: {marker} -->\n" if marker else ""
    return f"{above}```{language}\n{textwrap.dedent(code).strip()}\n```\n\n"


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.03)
    return result


class Site:
    may_fork = True

    def __init__(self, root):
        self.root = root

    @classmethod
    def plain(cls, root):
        site = cls(root)
        site.write("mkdocs.yml", PLAIN_CONFIG)
        site.write("docs/index.md", "# Home\n")
        return site

    @classmethod
    def course(cls, root):
        new_site(root)
        return cls(root)

    @classmethod
    def ours(cls, root):
        """A copy of this repository's site."""
        for name in ("docs", "overrides"):
            shutil.copytree(ROOT / name, root / name)
        shutil.copy(ROOT / "mkdocs.yml", root)
        return cls(root)

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, path):
        return (self.root / path).read_text("utf-8")

    def append(self, path, text):
        self.write(path, self.read(path) + text)

    def edit(self, path, old, new):
        """Change the first `old`, and give the line where it was."""
        line = self.line_of(path, old)
        self.write(path, self.read(path).replace(old, new, 1))
        return line

    def line_of(self, path, text):
        content = self.read(path)
        return content.count("\n", 0, content.index(text)) + 1

    def files(self, folder="."):
        base = self.root / folder
        return {file.relative_to(base).as_posix(): file.read_bytes() for file in base.rglob("*") if file.is_file()}

    def run(self, program, *arguments, cwd=None, **environment):
        """Any variable but SITE_URL gets a new process, with imports and a hash seed of its own."""
        command, cwd = [BIN / program, *arguments], cwd or self.root
        if self.may_fork and program in ("lessonkit", "mkdocs") and environment.keys() <= {"SITE_URL"}:
            return _forks.run(command, cwd, environment)
        return subprocess.run(
            command, cwd=cwd, env=ENVIRONMENT | environment, capture_output=True, encoding="utf-8", timeout=MAX_SECONDS
        )

    def lessonkit(self, *arguments, status=0, **environment):
        done = self.run("lessonkit", *arguments, **environment)
        assert done.returncode == status, done.stdout + done.stderr
        assert "lessonkit/cli/" not in done.stderr, done.stderr
        assert "a fault of its own" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    def check(self, *arguments, **environment):
        done = self.run("lessonkit", "check", "--format=json", *arguments, **environment)
        assert done.stdout, done.stderr
        report = json.loads(done.stdout)
        assert done.returncode == bool(report["problems"]), done.stderr
        return report

    def problems(self, *arguments, **environment):
        return self.check(*arguments, **environment)["problems"]

    def only_problem(self, *arguments, **environment):
        """As the text `path:line: message fix`."""
        problems = self.problems(*arguments, **environment)
        assert len(problems) == 1, problems
        return as_text(problems[0])

    def build(self, *arguments, status=0, **environment):
        done = self.run("mkdocs", "build", "--strict", *arguments, **environment)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    @contextmanager
    def serving(self):
        """Runs `mkdocs serve`. Gives its address; its log goes to serve.log."""
        address = f"127.0.0.1:{free_port()}"
        environment = ENVIRONMENT | {"TMPDIR": str(self.root / "served")}
        (self.root / "served").mkdir()
        with (self.root / "serve.log").open("w") as log:
            command = [BIN / "mkdocs", "serve", "--livereload", "-a", address]
            with subprocess.Popen(command, cwd=self.root, env=environment, stdout=log, stderr=log) as server:
                try:
                    wait_until(lambda: fetch(f"http://{address}/"))
                    yield f"http://{address}/"
                finally:
                    server.terminate()


def fetch(address):
    with suppress(OSError), urlopen(address, timeout=30) as response:
        return response.read().decode()
    return ""


def as_text(problem):
    return f"{problem['path']}:{problem['line']}: {problem['message']} {problem['fix']}"


def pages_of(root, *selected, detail=Detail.CODE):
    project = Project(root / "mkdocs.yml")
    return project.read(project.course.select(selected), detail)


def inventory_of(root):
    project = Project(root / "mkdocs.yml")
    return take_inventory(project.course, project.read(project.course.sources, Detail.CODE))
