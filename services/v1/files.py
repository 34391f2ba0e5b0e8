"""Reads an uploaded file in a child process, since decoding and parsing it would hold up moves."""

from collections.abc import Callable
from typing import TypeVar

from games.errors import Refusal
from rules.pgn import UnknownEncoding, encoding_named
from services.process.children import ChildDied
from services.routing.calls import Call

MAX_WAITING_FILES = 8

T = TypeVar("T")


async def read_file(call: Call, read: Callable[[bytes, str | None], T]) -> T:
    """Calls `read` with the body, and the encoding that the `Content-Type` names, if it names one."""
    try:
        encoding = encoding_named(call.request.charset) if call.request.charset else None
    except UnknownEncoding as error:
        raise Refusal("invalid_header", f"The `charset` {error}.", field="Content-Type") from None
    readers = call.node.file_readers
    busy = Refusal("unavailable", "Other files are being read. Try again shortly.", retry_after_s=2)
    if readers.callers >= MAX_WAITING_FILES:
        raise busy
    call.node.limits.heavy_requests.take(call.address, 1 + len(call.body) // 200_000)
    try:
        with call.node.limits.imports.holding(call.address):
            return await readers.call(read, call.body, encoding)
    except ChildDied:
        raise busy from None
