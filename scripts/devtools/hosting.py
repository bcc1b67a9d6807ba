"""A loopback server that behaves like a static host: gzip, a 404 page, and perhaps a sub-path."""

import gzip
import mimetypes
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

_gzipped = lru_cache(maxsize=200)(gzip.compress)


class QuietHandler(BaseHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def send_file(self, status: int, kind: str | None, body: bytes) -> None:
        kind = kind or "application/octet-stream"
        self.send_response(status)
        self.send_header("content-type", kind)
        compressible = kind.startswith("text/") or kind.partition(";")[0].endswith(("javascript", "json", "xml"))
        if compressible and "gzip" in self.headers.get("accept-encoding", ""):
            body = _gzipped(body, 6)
            self.send_header("content-encoding", "gzip")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class _Server(ThreadingHTTPServer):
    # A browser opens more connections at once than the default of 5.
    request_queue_size = 128


@contextmanager
def serving(handler: type[BaseHTTPRequestHandler]) -> Iterator[str]:
    """Gives the server's origin."""
    with _Server(("127.0.0.1", 0), handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def hosting(folder: Path, mount: str = "/") -> Iterator[str]:
    """Gives the site's address."""

    class Handler(QuietHandler):
        def do_GET(self) -> None:
            path = unquote(urlsplit(self.path).path)
            file = folder / path.removeprefix(mount) / ("index.html" if path.endswith("/") else "")
            found = path.startswith(mount) and ".." not in file.parts and file.is_file()
            file = file if found else folder / "404.html"
            self.send_file(200 if found else 404, mimetypes.guess_type(file)[0], file.read_bytes())

    with serving(Handler) as origin:
        yield origin + mount


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
