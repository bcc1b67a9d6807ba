"""The stand-in as an HTTP transport, for a process that has no sockets or wants none."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from typing import NoReturn

import httpx2

from lessonkit.standin.api import StandIn
from lessonkit.standin.protocol import Response

_PAUSE = 0.01


def _time_out() -> NoReturn:
    raise httpx2.ReadTimeout("the program waits for an event that will never come")


def answer(stand_in: StandIn, request: httpx2.Request, give_up: Callable[[], NoReturn] = _time_out) -> httpx2.Response:
    """`give_up` is called when the program waits on a stream to which nothing can add."""
    response = _handle(stand_in, request)
    # With one thread, nothing can happen while the program waits.
    chunks = (chunk or give_up() for chunk in _chunks(response))
    return httpx2.Response(response.status, headers=response.headers, content=chunks)


def answer_async(stand_in: StandIn, request: httpx2.Request, give_up: Callable[[], NoReturn]) -> httpx2.Response:
    """For an asynchronous client, once the request's body has been read."""
    response = _handle(stand_in, request)

    async def chunks() -> AsyncIterator[bytes]:
        for chunk in _chunks(response):
            if not chunk and len(asyncio.all_tasks()) == 1:
                give_up()
            # As on a network, other tasks get their turn meanwhile.
            await asyncio.sleep(0 if chunk else _PAUSE)
            yield chunk

    return httpx2.Response(response.status, headers=response.headers, content=chunks())


def _handle(stand_in: StandIn, request: httpx2.Request) -> Response:
    return stand_in.handle(request.method, request.url.raw_path.decode(), request.headers.items(), request.read())


def _chunks(response: Response) -> Iterator[bytes]:
    """An empty one means that the stream has nothing to send yet."""
    yield from response.chunks
    if response.cut:
        raise httpx2.RemoteProtocolError("peer closed connection without sending complete message body")
