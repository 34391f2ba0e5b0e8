"""Sending an answer that may be of any size."""

from collections.abc import AsyncIterator

from aiohttp import web

from services.routing.calls import Call
from services.routing.streams import streaming


async def download(
    call: Call, pieces: AsyncIterator[bytes], content_type: str, name: str
) -> web.StreamResponse:
    with call.node.limits.admin_downloads.holding("all"):
        first = await anext(pieces, b"")  # before the headers, while a failure can still be an error
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        async with streaming(call.request, content_type, headers) as stream:
            await stream.write(first)
            async for piece in pieces:
                await stream.write(piece)
        return stream.response
