"""MkDocs's live-reload server, with our watcher and our way to follow an edit. It relies on that class's internals."""

import os
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import unquote, urlsplit

from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import get_plugin_logger

from lessonkit.hosts.mkdocs import internals
from lessonkit.hosts.mkdocs.preview.searching import Reindexing
from lessonkit.hosts.mkdocs.preview.site import LiveSite
from lessonkit.hosts.mkdocs.preview.watching import Watcher

log = get_plugin_logger("lessonkit")

# Seconds without a write: before an edit is followed, and before anything that may be a save in progress.
_QUIET, _LONG_QUIET = 0.005, 0.1
# Also how long search waits for another edit, and the longest that Ctrl-C waits on Windows.
_IDLE = 0.2
_MOST_VIEWED = 8


class PreviewServer(LiveReloadServer):
    def __init__(self, given: LiveReloadServer, built_site: Callable[[], LiveSite], read_at: int) -> None:
        """Takes the place of `given`. `read_at` is when the first build began, in nanoseconds."""
        host, port = given.server_address[:2]
        super().__init__(given.builder, str(host), port, given.root, given.mount_path)
        self.error_handler = given.error_handler
        given.server_close()
        self._built_site, self._read_at = built_site, read_at
        self._site: LiveSite | None = built_site()
        """None after a build that failed."""
        self._watcher = Watcher()
        self._reindexing: Reindexing | None = None
        self._search_is_fresh = threading.Event()
        self._search_is_fresh.set()
        self._viewed: tuple[str, ...] = ()
        self._all_changed_at = self._visible_epoch
        self._changed_at: dict[str, int] = {}
        self._is_first_step = False
        for path in internals.watched_paths(given):
            self.watch(path)

    def watch(self, path: str, func: None = None, *, recursive: bool = True) -> None:
        path = os.path.abspath(path)
        self._watched_paths[path] = self._watched_paths.get(path, 0) + 1
        self._watcher.add(path, self._read_at, recursive)

    def unwatch(self, path: str) -> None:
        path = os.path.abspath(path)
        self._watched_paths[path] -= 1
        if not self._watched_paths[path]:
            del self._watched_paths[path]
            self._watcher.remove(path)

    def shutdown(self, wait: bool = False) -> None:
        self._watcher.stop()
        super().shutdown(wait)

    def _build_loop(self) -> None:
        while not self._shutdown:
            try:
                is_followed = self._advance()
            except Exception:
                # The whole build either succeeds, or reports the fault in its usual way.
                log.debug("The edit can't be followed page by page", exc_info=True)
                is_followed = False
            if not is_followed:
                self._rebuild()

    def _advance(self) -> bool:
        """Do the most urgent thing, or wait for one. Gives false if that is a whole build."""
        site = self._site
        for path in site.new_inputs() if site else ():
            self._watcher.add(path, self._read_at)
        if self._watcher.wait(0 if site and site.is_behind else _IDLE):
            return self._take_changes()
        if site and site.is_behind:
            self._read_at = time.time_ns()
            self._reload(site.step(self._viewed), everyone=self._is_first_step)
            self._is_first_step = False
        elif site:
            self._advance_search(site)
        return True

    def _take_changes(self) -> bool:
        site, changes = self._site, self._watcher.changes(_QUIET)
        is_emptied = any(change.after and not change.after[0] for change in changes.values())
        # An editor may empty the file, move it away or write another before the save is whole.
        if is_emptied or not (site and site.can_follow(site.relevant(changes))):
            changes = self._watcher.changes(_LONG_QUIET)
        self._watcher.take(changes)
        if not site:
            return not changes
        changes = site.relevant(changes)
        if not site.can_follow(changes):
            return False
        if changes:
            log.info(f"Updating the pages that use {', '.join(sorted(map(os.path.basename, changes)))}")
            self._search_is_fresh.clear()
            self._is_first_step = True
            site.follow(changes)
        return True

    def _advance_search(self, site: LiveSite) -> None:
        if self._reindexing and self._reindexing.made.done():
            self._reindexing.move_in()
            self._reindexing = None
        if not self._reindexing:
            if site.to_index:
                self._reindexing = Reindexing(site.to_index.popitem()[0])
            else:
                self._search_is_fresh.set()

    def _rebuild(self) -> None:
        log.info("Detected file changes")
        self._site = self._reindexing = None
        with self._epoch_cond:
            # Requests wait until this is the visible one.
            self._wanted_epoch = self._visible_epoch + 1
        self._search_is_fresh.set()
        self._read_at = time.time_ns()
        self._watcher.take_all()
        try:
            self.builder()
            self._site = self._built_site()
        except Exception as error:
            print(error if isinstance(error, SystemExit) else traceback.format_exc(), file=sys.stderr)
            log.error("The build failed. Pages will load again once that is mended.")
        else:
            log.info("Reloading browsers")
            self._reload((), everyone=True)

    def _reload(self, files: Iterable[str], everyone: bool) -> None:
        with self._epoch_cond:
            # By the clock, so that a page from an earlier run of the server is older.
            epoch = max(self._visible_epoch + 1, round(time.monotonic() * 1000))
            self._visible_epoch = self._wanted_epoch = epoch
            self._changed_at.update(dict.fromkeys(files, epoch))
            if everyone:
                self._all_changed_at, self._changed_at = epoch, {}
            self._epoch_cond.notify_all()

    def _serve_request(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes] | None:
        path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
        if (poll := re.fullmatch(r"/livereload/([0-9]+)/[0-9]+", path)) and (page := environ.get("HTTP_REFERER")):
            start_response("200 OK", [("Content-Type", "text/plain")])
            return [b"%d" % self._await_change(self._view(unquote(urlsplit(page).path)), int(poll[1]))]
        if path.endswith(("/", ".html")):
            self._view(path)
        elif "/pagefind/" in path:
            self._search_is_fresh.wait(self.poll_response_timeout)
        return super()._serve_request(environ, start_response)

    def _view(self, path: str) -> str:
        """Note that someone is looking at this address, and give its file."""
        name = path.removeprefix(self.mount_path) + "index.html" * path.endswith("/")
        file = os.path.abspath(os.path.join(self.root, name))
        self._viewed = tuple(dict.fromkeys([file, *self._viewed]))[:_MOST_VIEWED]
        return file

    def _await_change(self, file: str, shown: int) -> int:
        """Every browser reloads for an edit. While the rest catches up, only one whose page changes does."""

        def changed_at() -> int:
            return self._changed_at.get(file, self._all_changed_at)

        with self._epoch_cond:
            self._epoch_cond.wait_for(lambda: changed_at() > shown, self.poll_response_timeout)
            return changed_at()
