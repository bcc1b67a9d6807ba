"""Shipped to the page as `httpx2_jsfetch`, the module from which httpx2 takes its transport in a browser.

The SDK is untouched. Its requests go to the stand-in, and never to the network.
"""

from typing import Any, Self


class JavascriptFetchTransport:
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def close(self) -> None:
        pass

    def handle_request(self, request: Any) -> Any:
        # httpx2 is still being imported when it imports this module.
        from lessonkit.runtimes.browser.program import send

        return send(request)


class AsyncJavascriptFetchTransport(JavascriptFetchTransport):
    async def handle_async_request(self, request: Any) -> Any:
        from lessonkit.runtimes.browser.program import send_async

        return await send_async(request)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        pass

    async def aclose(self) -> None:
        pass
