"""The stand-in on a loopback port."""

from __future__ import annotations

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from http.server import BaseHTTPRequestHandler
from importlib.util import find_spec
from socketserver import ThreadingTCPServer
from typing import TYPE_CHECKING, Any

from lessonkit.core.problem import missing_extra
from lessonkit.standin.facts import FACTS_PATH, facts_of
from lessonkit.standin.faults import Unscripted
from lessonkit.standin.playback import Playback
from lessonkit.standin.protocol import Response, error_response, json_response

if TYPE_CHECKING:
    from lessonkit.standin.api import StandIn
    from lessonkit.standin.script import Reply


# If nothing else happens for this long, what a request waits for isn't coming.
_PATIENCE_SECONDS = 10


@cache
def is_installed(package: str) -> bool:
    return find_spec(package) is not None


class Exchange:
    """One run's side of the wire. The SDK's types are imported when its first request comes."""

    def __init__(self, replies: list[Reply], on_request: Callable[[Playback], None] | None = None) -> None:
        self.playback, self._on_request = Playback(replies), on_request
        self.changed = threading.Condition()
        self.over = False

    @cached_property
    def _stand_in(self) -> StandIn:
        from lessonkit.standin.api import StandIn

        return StandIn(self.playback)

    def handle(self, *request: Any) -> Response:
        with self.changed:
            if self._on_request:
                self._on_request(self.playback)
            if request[1] == FACTS_PATH:
                return json_response(facts_of(self.playback))
            if not is_installed("anthropic"):
                fault = Unscripted("the API was called", missing_extra("sdks", "The stand-in"))
                self.playback.faults.append(fault)
                return error_response(fault.fix)
            waits = self._stand_in.must_wait(*request)
            # That it has come may be what another request waits for.
            self.changed.notify_all()
            while waits and not self.over and self.changed.wait(_PATIENCE_SECONDS):
                waits = self._stand_in.must_wait(*request)
            response = self._stand_in.handle(*request)
            self.changed.notify_all()
            return response

    def follow(self, response: Response) -> Iterator[bytes]:
        chunks = iter(response.chunks)
        while True:
            with self.changed:
                while (chunk := next(chunks, None)) == b"" and not self.over:
                    self.changed.wait()
            if not chunk:
                return
            yield chunk


class Server(ThreadingTCPServer):
    """Serves one run at a time. Not an HTTPServer, which asks DNS for the machine's name."""

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = self.server_address[1]
        self.exchange = Exchange([])
        # It starts with the first run, since a process with a thread can't convert its pages in forks.
        self._thread = threading.Thread(target=self.serve_forever, daemon=True)

    @contextmanager
    def playing(self, replies: list[Reply], on_request: Callable[[Playback], None] | None = None) -> Iterator[Playback]:
        exchange = self.exchange = Exchange(replies, on_request)
        if not self._thread.ident:
            self._thread.start()
        try:
            yield exchange.playback
        finally:
            with exchange.changed:
                exchange.over = True
                exchange.changed.notify_all()

    def close(self) -> None:
        # This wakes serve_forever, which would otherwise notice only half a second later.
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        if self._thread.ident:
            self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.exchange = self.server.exchange
        # A snippet may hang up at any moment.
        with suppress(OSError):
            super().handle()

    def answer(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        response = self.exchange.handle(self.command, self.path, list(self.headers.items()), body)
        self.send_response(response.status)
        for header in response.headers.items():
            self.send_header(*header)
        if response.cut:
            # Only a length that is never reached tells a client that the stream didn't just end.
            self.send_header("content-length", str(1 << 30))
        self.end_headers()
        self.wfile.writelines(self.exchange.follow(response))

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, format: str, *args: Any) -> None:
        pass
