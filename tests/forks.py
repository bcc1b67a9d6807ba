"""Runs a command in a fork of a process that has loaded what it needs, which is most of a small site's work.

Run as a script, this is that process. It reads a job from each line of stdin, and writes the job's exit status.
"""

import atexit
import gc
import json
import os
import pkgutil
import runpy
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

MAX_SECONDS = 300
_PACKAGES = [f"lessonkit.{name}" for name in ("cli", "hosts.mkdocs", "pipeline", "features", "page", "standin")]
_LIBRARIES = """
    material.extensions.emoji mermaid2.plugin mkdocs.__main__ mkdocs.commands.build mkdocs_static_i18n.plugin
    pymdownx.details pymdownx.highlight pymdownx.snippets pymdownx.superfences pymdownx.tabbed
"""


class Forks:
    def __init__(self, environment):
        self._environment, self._idle = environment, []
        atexit.register(self._close)

    def run(self, command, cwd, variables):
        """Like `subprocess.run`, for a Python script. Threads that call it at once each get a server."""
        try:
            server = self._idle.pop()
        except IndexError:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            server = subprocess.Popen([sys.executable, "-P", __file__], env=self._environment, text=True, **pipes)
        with tempfile.TemporaryDirectory() as folder:
            outputs = [Path(folder, name) for name in ("stdout", "stderr")]
            print(json.dumps([command, cwd, variables, outputs], default=str), file=server.stdin, flush=True)
            status = int(server.stdout.readline())
            self._idle.append(server)
            return subprocess.CompletedProcess(command, status, *(file.read_text("utf-8") for file in outputs))

    def _close(self):
        for server in self._idle:
            server.communicate()


def _load():
    from pygments.lexers import get_lexer_by_name

    from lessonkit.features.diagrams.engine import draw
    from lessonkit.standin.api import prepare

    for package in map(import_module, _PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _LIBRARIES.split():
        import_module(name)
    get_lexer_by_name("python")
    draw("flowchart TB\na --> b", "first", {})
    for beta in (False, True):
        prepare(beta)
    _compile_templates()


def _compile_templates():
    """A process keeps their bytecode, and checks it against the source."""
    from jinja2 import TemplateSyntaxError
    from mkdocs.theme import Theme

    from lessonkit.core.vendored import THEME
    from lessonkit.hosts.mkdocs.theme import use_our_templates

    theme = Theme("material", custom_dir=str(THEME))
    environment = theme.get_env()
    use_our_templates(environment, SimpleNamespace(theme=theme))
    for name in environment.loader.loaders[0].list_templates():
        if name.endswith((".html", ".xml")):
            for prefix in ("", "material/"):
                with suppress(LookupError, TemplateSyntaxError):
                    environment.get_template(prefix + name)


def _next_job():
    """Returns only in a fork."""
    # Not sys.stdin, which the command must find unused.
    for line in open(0, closefd=False):  # noqa: SIM115
        if not (process := os.fork()):
            return json.loads(line)
        os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]))
    os._exit(0)


def _become(command, cwd, variables, outputs):
    for number, path in enumerate([os.devnull, *outputs]):
        with open(path, "ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    os.chdir(cwd)
    os.environ.update(variables)
    signal.alarm(MAX_SECONDS)
    sys.argv = command
    sys.path.insert(0, os.path.dirname(command[0]))
    runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    _load()
    gc.freeze()
    _become(*_next_job())
