"""A loopback server that answers as GitHub Pages does for a project's site."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from devtools.hosting import QuietHandler, serving

# Pages goes by the extension alone, and a site can't set a header.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".gz": "application/gzip",
    ".html": "text/html; charset=utf-8",
    ".js": "application/javascript; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".md": "text/markdown; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".xml": "application/xml",
    ".zip": "application/zip",
}


@contextmanager
def github_pages(folder: Path, repository: str) -> Iterator[str]:
    """Gives the site's address as actions/configure-pages does, with no slash at its end."""
    mount = f"/{repository}"

    class Handler(QuietHandler):
        def do_GET(self) -> None:
            asked = urlsplit(self.path)
            path = unquote(asked.path)
            # Names are looked up, and not opened, so that case matters on every file system.
            files = {f"{mount}/{file.relative_to(folder).as_posix()}": file for file in folder.rglob("*")}
            names = [f"{path}index.html"] if path.endswith("/") else [path, f"{path}.html"]
            if found := [files[name] for name in names if name in files and files[name].is_file()]:
                self.send_file(200, CONTENT_TYPES.get(found[0].suffix), found[0].read_bytes())
            elif f"{path}/index.html" in files:
                self.send_response(301)
                self.send_header("location", asked._replace(path=f"{asked.path}/").geturl())
                self.end_headers()
            elif path.startswith(f"{mount}/") and (own := files.get(f"{mount}/404.html")):
                self.send_file(404, CONTENT_TYPES[".html"], own.read_bytes())
            else:
                self.send_file(404, CONTENT_TYPES[".html"], b"<title>No site here</title>")

    with serving(Handler) as origin:
        yield origin + mount
