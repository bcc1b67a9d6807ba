"""A snippet may reach the servers that it started, and no others."""

import socket

import pytest

from sites import Site, as_text, block

OWN = {
    "thread": """
        import http.server, threading, urllib.request
        with http.server.HTTPServer(("", 0), http.server.SimpleHTTPRequestHandler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            assert urllib.request.urlopen(f"http://localhost:{server.server_port}/").status == 200
    """,
    "asyncio": """
        import asyncio
        async def main():
            async with await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0) as server:
                reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
                assert await reader.read() == b""
        asyncio.run(main())
    """,
    "datagrams": """
        import socket
        server, client = (socket.socket(type=socket.SOCK_DGRAM) for _ in range(2))
        server.bind(("127.0.0.1", 0))
        client.sendto(b"a", server.getsockname())
        server.sendto(*server.recvfrom(1))
        assert client.recv(1) == b"a"
    """,
    "child-that-starts-late": """
        import socket, subprocess, sys, time
        server = socket.socket()
        server.bind(("127.0.0.1", 0))
        address, number = server.getsockname(), server.fileno()
        code = f"import socket; input(); s = socket.socket(fileno={number}); s.listen(); input()"
        with subprocess.Popen([sys.executable, "-c", code], pass_fds=[number], stdin=-1, bufsize=0) as child:
            server.close()
            assert socket.socket().connect_ex(address)
            child.stdin.write(b"\\n")
            while socket.socket().connect_ex(address):
                time.sleep(0.02)
            child.stdin.write(b"\\n")
    """,
}
OTHERS = {
    "plain": "socket.create_connection(('localhost', PORT))",
    "quiet": "socket.socket().connect_ex(('127.0.0.1', PORT))",
    "beside-its-own": "own = socket.create_server(('127.0.0.1', 0))\n"
    "for port in own.getsockname()[1], PORT: socket.socket().connect_ex(('127.0.0.1', port))",
    "same-number": "own = socket.socket(type=socket.SOCK_DGRAM)\nown.bind(('127.0.0.1', PORT))\n"
    "socket.socket().connect(('127.0.0.1', PORT))",
}


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    site = Site.plain(tmp_path_factory.mktemp("site"))
    with socket.create_server(("127.0.0.1", 0)) as other:
        for name, code in OWN.items():
            site.write(f"docs/{name}.md", block(code))
        for name, code in OTHERS.items():
            site.write(f"docs/{name}.md", block(f"import socket\nPORT = {other.getsockname()[1]}\n{code}"))
        yield {problem["path"]: as_text(problem) for problem in site.problems("snippets")}, other


@pytest.mark.parametrize("name", OWN)
def test_its_own_server_needs_no_marker(name, checked):
    assert checked[0].get(f"docs/{name}.md") is None


@pytest.mark.parametrize("name", OTHERS)
def test_any_other_is_refused_and_never_reached(name, checked):
    problems, other = checked
    assert "blocked a connection to " in problems[f"docs/{name}.md"]
    other.setblocking(False)
    with pytest.raises(BlockingIOError):
        other.accept()
