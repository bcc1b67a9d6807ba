"""The stand-in as an HTTP transport, for a process that has no sockets or wants none."""

from collections.abc import Iterator

import httpx2

from lessonkit.standin.api import StandIn
from lessonkit.standin.faults import Unscripted


def answer(stand_in: StandIn, request: httpx2.Request) -> httpx2.Response:
    path = request.url.raw_path.decode()
    response = stand_in.handle(request.method, path, request.headers.items(), request.read())

    def chunks() -> Iterator[bytes]:
        for chunk in response.chunks:
            if not chunk:
                # With one thread, nothing can happen while the program waits here.
                fault = Unscripted("the program waits for an event that will never come")
                stand_in.playback.faults.append(fault)
                raise httpx2.ReadTimeout(fault.message)
            yield chunk
        if response.cut:
            raise httpx2.RemoteProtocolError("peer closed connection without sending complete message body")

    return httpx2.Response(response.status, headers=response.headers, content=chunks())
