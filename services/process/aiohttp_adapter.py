"""Every reach into aiohttp's private or undocumented parts, each with the reason why it is needed.

`pyproject.toml` holds aiohttp to one minor version because of this module. Check each reach at an upgrade.
"""

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from aiohttp import StreamReader, WSMsgType, web
from aiohttp.base_protocol import BaseProtocol
from aiohttp.http_exceptions import HttpProcessingError, LineTooLong


class HttpProtocol(web.RequestHandler):
    """The base for a protocol that sees a connection's bytes before aiohttp parses them.

    It extends the undocumented `RequestHandler`, because a middleware runs too late to limit parsing.
    """

    __slots__ = ("_is_reading_held",)

    # `_upgraded` tells whether the connection has become a WebSocket. Every move reads it, so this is a
    # second name for the same slot, which costs less than a property.
    is_upgraded: bool = vars(BaseProtocol)["_upgraded"]

    def __init__(self, server: web.Server, options: dict[str, Any]) -> None:
        super().__init__(server, loop=asyncio.get_running_loop(), **options)
        self._is_reading_held = False

    def spare_handler(self) -> None:
        """Lets the running handler outlive the connection: aiohttp would cancel its `_task_handler`."""
        self._task_handler = None

    def leave_to_exit(self) -> None:
        """Makes the server's `_manager` forget this connection, so that its shutdown does not wait for it."""
        self.hold_reading()
        if self._manager is not None:
            self._manager.connection_lost(self)

    def hold_reading(self) -> None:
        """Stops reading from the client until `release_reading`, whatever aiohttp's flow control wants."""
        self._is_reading_held = True
        self._pause_transport_reading()

    def release_reading(self) -> None:
        """Resumes reading, unless aiohttp's own buffers are full (`_reading_paused`, `_buffer_paused`)."""
        self._is_reading_held = False
        if not (self._reading_paused or self._buffer_paused):
            self._resume_transport_reading()

    def _resume_transport_reading(self) -> None:
        """aiohttp calls this whenever its own buffers have drained, which must not end a hold."""
        if not self._is_reading_held:
            super()._resume_transport_reading()

    @abstractmethod
    def refuse_malformed(self, request: web.BaseRequest, *, is_too_long: bool) -> web.StreamResponse:
        """Returns the answer to a request that cannot be parsed."""

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """aiohttp would log and echo the line that it could not parse, which may hold a token."""
        if not isinstance(exc, HttpProcessingError):
            return super().handle_error(request, status, exc, message)
        response = self.refuse_malformed(request, is_too_long=isinstance(exc, LineTooLong))
        response.force_close()
        return response

    async def _handle_request(self, *arguments: Any, **options: Any) -> tuple[web.StreamResponse, bool]:
        """aiohttp raises InvalidStateError if a handler ends just as a shutdown stops waiting for it."""
        try:
            return await super()._handle_request(*arguments, **options)
        except asyncio.InvalidStateError:
            raise ConnectionAbortedError from None


def check_before_routing(server: web.Server, check: Callable[[web.BaseRequest], web.Response | None]) -> None:
    """Answers each request for which `check` returns a response, and routes the others.

    It replaces `Server.request_handler`, because aiohttp answers `Expect` before any middleware runs.
    """
    route: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]] = server.request_handler

    async def check_and_route(request: web.BaseRequest) -> web.StreamResponse:
        refusal = check(request)
        return await route(request) if refusal is None else refusal

    server.request_handler = check_and_route


def protocol_of(request: web.BaseRequest) -> asyncio.Protocol:
    """Returns the connection's protocol. The documented way, by the transport, fails once it is closed."""
    return request.protocol


def is_first_on_connection(request: web.BaseRequest) -> bool:
    """Fair time needs `_request_count`, because a first request may also have waited to be accepted."""
    return request.protocol._request_count <= 1


def received_bytes(content: StreamReader) -> int:
    """Returns how much of a body has arrived. Only `total_bytes` tells that without reading the body."""
    return content.total_bytes


class Frames:
    """The frames that aiohttp has parsed for a socket, which only its `_reader` gives without a task.

    Waking a task for each frame would cost more than most frames do.
    """

    __slots__ = ("_queue", "waiting")

    def __init__(self, socket: web.WebSocketResponse) -> None:
        assert socket._reader is not None
        self._queue = socket._reader
        self.waiting: Sequence[tuple[Any, int]] = self._queue._buffer

    @property
    def have_ended(self) -> bool:
        """Whether a close frame, a fault or the end of the input is next, which `receive` must deal with."""
        return self.waiting[0][0].type is WSMsgType.CLOSE if self.waiting else self._queue.is_eof()

    def take(self) -> Any:
        """Returns the next frame. One must be waiting, so that the read ends without suspending."""
        try:
            self._queue.read().send(None)
        except StopIteration as done:
            return done.value
