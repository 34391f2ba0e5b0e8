"""Streams an admin download, which may be of any size."""

from collections.abc import AsyncIterator

from aiohttp import web

from services.routing.calls import Call
from services.routing.streams import streaming


async def download(
    call: Call, pieces: AsyncIterator[bytes], content_type: str, name: str
) -> web.StreamResponse:
    with call.node.limits.admin_downloads.holding("all"):
        # The first piece is read before the headers go out, while a failure can still get an error status.
        first = await anext(pieces, b"")
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        async with streaming(call.request, content_type, headers) as stream:
            await stream.write(first)
            async for piece in pieces:
                await stream.write(piece)
        return stream.response
