"""A build is made beside the site's folder and moved in when whole, so one that is killed leaves nothing there."""

import shutil
import signal
import tempfile
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
from mkdocs.config.defaults import MkDocsConfig

from lessonkit.core.parallel import Aside, can_share_work
from lessonkit.hosts.mkdocs import internals

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def stop_cleanly() -> None:
    """Make a signal that would end the build at once unwind it instead, as Ctrl-C does."""
    for number in _STOPS if threading.current_thread() is threading.main_thread() else ():
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def ignore_stops() -> None:
    """With the site in place, a failing exit status would be false."""
    # `mkdocs serve --clean` tells plugins that it is a build, and then runs until it is stopped.
    if (context := click.get_current_context(silent=True)) and context.command.name == "serve":
        return
    for number in _STOPS if threading.current_thread() is threading.main_thread() else ():
        signal.signal(number, signal.SIG_IGN)


class Staging:
    def __init__(self, config: MkDocsConfig) -> None:
        self._config, self._site = config, Path(config.site_dir)
        self._folder = self._site.with_name(f".{self._site.name}.unfinished")
        shutil.rmtree(self._folder, ignore_errors=True)
        self._site.mkdir(parents=True, exist_ok=True)
        try:
            self._folder.mkdir()
        except OSError:
            self._folder = Path(tempfile.mkdtemp(prefix="lessonkit-"))
        (self._folder / ".gitignore").write_text("*\n")
        (self._folder / "site").mkdir()
        config.site_dir = str(self._folder / "site")
        self._removal = self._remove_last_site()

    @property
    def is_finished(self) -> bool:
        return not self._folder.exists()

    def finish(self) -> None:
        for entry in sorted((self._folder / "site").iterdir(), key=lambda entry: entry.name == "index.html"):
            # A hook may have written to the site's folder by name.
            if entry.is_dir() and (self._site / entry.name).is_dir():
                shutil.copytree(entry, self._site / entry.name, dirs_exist_ok=True)
            else:
                shutil.move(entry, self._site / entry.name)
        self._leave()

    def discard(self) -> None:
        self._empty_site()
        self._leave()

    def _remove_last_site(self) -> Aside[None] | None:
        """Its folders are moved away at once, since deleting them can take a fifth of a build."""
        (last := self._folder / "last").mkdir()
        (self._site / "index.html").unlink(missing_ok=True)
        # MkDocs leaves hidden ones alone. One that can't be moved is deleted where it is.
        for folder in self._site.glob("[!.]*/"):
            with suppress(OSError):
                folder.rename(last / folder.name)
        self._empty_site()
        return Aside(partial(shutil.rmtree, last)) if can_share_work() and any(last.iterdir()) else None

    def _empty_site(self) -> None:
        (self._site / "index.html").unlink(missing_ok=True)
        internals.clean_site(str(self._site))

    def _leave(self) -> None:
        self._config.site_dir = str(self._site)
        if self._removal:
            self._removal.result()
            self._removal = None
        shutil.rmtree(self._folder, ignore_errors=True)
