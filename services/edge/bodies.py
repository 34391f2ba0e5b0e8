"""Reading a request's body, within bounds on its size, its time and its address's unfinished uploads."""

import asyncio
import zlib

from aiohttp import hdrs, web
from aiohttp.http import HttpProcessingError

from games.errors import Refusal
from services.limits import Quota
from services.process.aiohttp_adapter import received_bytes

BODY_TIMEOUT_S = 30
# A body up to this size is not counted as an upload, so a move is never refused for its address's uploads.
_UNCOUNTED_BYTES = 4_096
_INFLATED_BYTES_A_TURN = 64 * 1024


async def read_body(request: web.Request, max_bytes: int, uploads: Quota, address: str) -> bytes:
    """Returns the decoded body. Its stated size is charged to `uploads` before any of it is read."""
    if not request.body_exists:
        return b""
    content = request.content
    is_here = content.is_eof() and content.exception() is None
    if (
        is_here
        and received_bytes(content) <= min(max_bytes, _UNCOUNTED_BYTES)
        and hdrs.CONTENT_ENCODING not in request.headers
    ):
        return content.read_nowait()  # This is the usual case, which needs no timer.
    body, counted_bytes = bytearray(), 0
    try:
        async with asyncio.timeout(BODY_TIMEOUT_S):
            while (size_bytes := max(len(body), request.content_length or 0)) <= max_bytes:
                if size_bytes > max(counted_bytes, _UNCOUNTED_BYTES):
                    uploads.acquire(address, size_bytes - counted_bytes)
                    counted_bytes = size_bytes
                if not (piece := await content.readany()):
                    return await _decoded(bytes(body), request.headers.get(hdrs.CONTENT_ENCODING), max_bytes)
                body += piece
    except (OSError, HttpProcessingError, web.RequestPayloadError, zlib.error):
        raise _broken() from None
    finally:
        if counted_bytes:
            uploads.release(address, counted_bytes)
    raise _too_large(max_bytes)


async def _decoded(body: bytes, encoding: str | None, max_bytes: int) -> bytes:
    encoding = (encoding or "").strip().lower()
    if encoding in ("br", "zstd"):
        raise Refusal(
            "invalid_header", "`Content-Encoding` may be `gzip` or `deflate`.", field="Content-Encoding"
        )
    if encoding not in ("gzip", "deflate") or not body:
        return body
    # Some clients send `deflate` data without the zlib header that it should have.
    is_bare = encoding == "deflate" and body[0] & 0x0F != zlib.DEFLATED
    stream = zlib.decompressobj(-zlib.MAX_WBITS if is_bare else 32 + zlib.MAX_WBITS)
    plain = bytearray()
    while not stream.eof:
        if not (piece := stream.decompress(body, _INFLATED_BYTES_A_TURN)):
            break
        plain += piece
        if len(plain) > max_bytes:
            raise _too_large(max_bytes)
        body = stream.unconsumed_tail
        await asyncio.sleep(0)
    if not stream.eof or stream.unused_data:
        raise _broken()
    return bytes(plain)


def _broken() -> Refusal:
    return Refusal("malformed_body", "The body did not arrive whole, or its encoding is broken.")


def _too_large(max_bytes: int) -> Refusal:
    return Refusal("body_too_large", f"The body may be at most {max_bytes} bytes.", limit_bytes=max_bytes)
