"""The stand-in on a loopback port."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from lessonkit.core.problem import missing_extra
from lessonkit.standin.playback import Fault, Playback, Reply
from lessonkit.standin.protocol import Response, error_response

if TYPE_CHECKING:
    from lessonkit.standin.api import StandIn


class Exchange:
    """One run's side of the wire. The SDK's types are imported when its first request comes."""

    def __init__(self, replies: list[Reply]) -> None:
        self.playback = Playback(replies)
        self.changed = threading.Condition()
        self.over = False

    @cached_property
    def _stand_in(self) -> "StandIn":
        from lessonkit.standin.api import StandIn

        return StandIn(self.playback)

    def handle(self, *request: Any) -> Response:
        with self.changed:
            self.changed.notify_all()
            if find_spec("anthropic"):
                return self._stand_in.handle(*request)
            fault = Fault("unscripted", "the API was called", missing_extra("sdks", "The stand-in"))
            self.playback.faults.append(fault)
            return error_response(fault.fix)

    def follow(self, response: Response) -> Iterator[bytes]:
        chunks = iter(response.chunks)
        while True:
            with self.changed:
                while (chunk := next(chunks, None)) == b"" and not self.over:
                    self.changed.wait()
            if not chunk:
                return
            yield chunk


class Server:
    """Serves one run at a time."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        self._exchange = Exchange([])
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._closed = False
        self._accepting.start()

    @contextmanager
    def playing(self, replies: list[Reply]) -> Iterator[Playback]:
        exchange = self._exchange = Exchange(replies)
        try:
            yield exchange.playback
        finally:
            with exchange.changed:
                exchange.over = True
                exchange.changed.notify_all()

    def close(self) -> None:
        self._closed = True
        socket.create_connection(("127.0.0.1", self.port)).close()
        self._accepting.join()
        self._listener.close()

    def _accept(self) -> None:
        while True:
            connection, _ = self._listener.accept()
            if self._closed:
                return connection.close()
            threading.Thread(target=_serve, args=(connection, self._exchange), daemon=True).start()


def _serve(connection: socket.socket, exchange: Exchange) -> None:
    from http.server import BaseHTTPRequestHandler

    class Handler(BaseHTTPRequestHandler):
        disable_nagle_algorithm = True

        def answer(self) -> None:
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            response = exchange.handle(self.command, self.path, self.headers.items(), body)
            self.send_response(response.status)
            for header in response.headers.items():
                self.send_header(*header)
            self.end_headers()
            for chunk in exchange.follow(response):
                self.wfile.write(chunk)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

        def log_message(self, format: str, *args: Any) -> None:
            pass

    # A snippet may hang up at any moment.
    with connection, suppress(OSError):
        Handler(connection, ("127.0.0.1", 0), None)  # type: ignore[arg-type]
