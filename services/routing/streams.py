"""A response that is written piece by piece, to a reader who may stall or go."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from aiohttp import web

from games.errors import RequestError

STALL_TIMEOUT_S = 20


class Stream:
    def __init__(self, content_type: str, headers: dict[str, str]) -> None:
        unbuffered = {"Content-Type": content_type, "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        self.response = web.StreamResponse(headers=unbuffered | headers)

    async def write(self, data: bytes) -> None:
        async with asyncio.timeout(STALL_TIMEOUT_S):
            await self.response.write(data)


@contextlib.asynccontextmanager
async def streaming(
    request: web.Request, content_type: str, headers: dict[str, str] | None = None
) -> AsyncIterator[Stream]:
    """Sends the headers and yields the stream.

    A later error cuts the connection, so that the client never takes a partial answer for a whole one.
    """
    stream = Stream(content_type, headers or {})
    await stream.response.prepare(request)
    try:
        yield stream
    except Exception as error:
        if request.transport is not None:
            request.transport.abort()
        if not isinstance(error, (OSError, RequestError)):
            raise
