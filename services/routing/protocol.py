"""Paces the public port's connections below aiohttp's parser, where no middleware sees a client's cost."""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any, cast

from aiohttp import HttpVersion11, hdrs, web

from games.errors import Refusal
from runtime.pacing import Share
from services.edge.addresses import peer_address
from services.edge.requests import id_for
from services.node import Node
from services.process.aiohttp_adapter import HttpProtocol, check_before_routing
from services.process.door import MakeProtocol

MAX_HEADER_BYTES = 8_190
MAX_BACKLOG_BYTES = 64 * 1024 * 1024  # the most that may be received from one address and not yet parsed
# Input is parsed in pieces, since the kernel hands over up to 256 KiB at once, which can be 40,000 frames.
_PIECE_BYTES = 8_192
# Parsed frames are objects that the garbage collector must walk, so a flood stays bytes until it is read.
_SOCKET_PIECE_BYTES = 1_024
_ROUTING_S = 0.000_1  # what a request costs between its parsing and the pacing middleware

Explain = Callable[[Exception], web.Response]


class Connections:
    """Makes each connection's protocol. `explain` turns an error that no route saw into an answer."""

    def __init__(self, node: Node, explain: Explain) -> None:
        self.node, self._explain = node, explain
        self.backlog_bytes: Counter[str] = Counter()

    def refuse(self, request: web.BaseRequest, refusal: Refusal) -> web.Response:
        """Refuses a request that no middleware will see, and gives the answer a request id like any other."""
        response = self._explain(refusal)
        response.headers["X-Request-Id"] = id_for(request)
        return response

    def _check_expect(self, request: web.BaseRequest) -> web.Response | None:
        expects = request.headers.get(hdrs.EXPECT) or "100-continue"
        if expects.lower() != "100-continue" and request.version == HttpVersion11:
            refusal = Refusal("invalid_header", "`Expect` may only be `100-continue`.", field="Expect")
            return self.refuse(request, refusal)
        return None

    def set_up(self, server: web.Server, options: dict[str, Any]) -> MakeProtocol:
        check_before_routing(server, self._check_expect)
        # aiohttp would decompress a body on the loop, without bound, and even after the request was refused.
        options = options | {"auto_decompress": False, "max_field_size": MAX_HEADER_BYTES}
        return partial(PacedProtocol, self, server, options)


class PacedProtocol(HttpProtocol):
    """Parses in small pieces, and stops reading while the address has used up its share of the loop."""

    __slots__ = (
        "_backlog",
        "_connections",
        "_counted_as",
        "_on_frames",
        "_pacer",
        "_parser_waits",
        "connection",
        "has_command",
        "is_limited",
        "share",
    )

    def __init__(
        self, connections: Connections, server: web.Server, options: dict[str, Any], connection: socket.socket
    ) -> None:
        super().__init__(server, options)
        # Fair time asks the kernel through this, since the transport would make a new object for each call.
        self.connection = connection
        self._connections, self._pacer = connections, connections.node.store.pacer
        self.is_limited = False
        # While this is set, the request under way is carried through, even if its client hangs up.
        self.has_command = False
        self._backlog: bytearray | None = None
        self._counted_as: str | None = None
        self._on_frames: Callable[[], None] | None = None
        self._parser_waits: asyncio.Future[None] | None = None

    def become_socket(self, address: str, on_frames: Callable[[], None]) -> None:
        """Charges the connection to one client from now on, even if it comes through a proxy.

        `on_frames` is called after each piece of input is parsed.
        """
        self.share, self._on_frames = Share(f"input {address}"), on_frames
        self.is_limited = self._connections.node.limits.enabled

    def pause_parsing(self) -> None:
        """Keeps a socket's further input as bytes, until `parse_on`."""
        self._parser_waits = self._parser_waits or asyncio.get_running_loop().create_future()

    def parse_on(self) -> None:
        waits, self._parser_waits = self._parser_waits, None
        if waits is not None and not waits.done():
            waits.set_result(None)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        node = self._connections.node
        address, is_proxy = peer_address(transport, node.settings.proxy_networks)
        self.share = Share(f"input {address}")  # The lane is set once the player is known.
        # A proxy's connections carry everybody's requests, so a request takes turns only once parsed.
        self.is_limited = node.limits.enabled and not is_proxy
        if not is_proxy:
            try:
                node.limits.tcp_connections.acquire(address)
                self._counted_as = address
            except Refusal:
                cast(asyncio.Transport, transport).abort()

    def connection_lost(self, exc: BaseException | None) -> None:
        self._connections.node.arrivals.note_closing(self.connection)
        if self.has_command:
            self.spare_handler()
        super().connection_lost(exc)
        self._on_frames = None
        self.parse_on()
        if self._counted_as is not None:
            self._connections.node.limits.tcp_connections.release(self._counted_as)
            self._counted_as = None

    def data_received(self, data: bytes) -> None:
        # aiohttp passes empty data to resume parsing what it has buffered.
        if not data:
            super().data_received(data)
        elif (
            self._backlog is not None
            or self._parser_waits is not None
            or len(data) > (_PIECE_BYTES if self._on_frames is None else _SOCKET_PIECE_BYTES)
            or (self.is_limited and self.share.tenant in self._pacer.queues)
        ):
            self._hold_back(data)
        elif self._on_frames is not None:  # The socket's reader counts what the frames cost.
            super().data_received(data)
            self._on_frames()
        elif self.is_limited:
            started_s = perf_counter()
            super().data_received(data)
            self._pacer.spend_wall_time(self.share, perf_counter() - started_s + _ROUTING_S)
        else:
            super().data_received(data)

    def refuse_malformed(self, request: web.BaseRequest, *, is_too_long: bool) -> web.StreamResponse:
        if is_too_long:
            detail = (
                f"The address and each header, a token included, may be at most {MAX_HEADER_BYTES} bytes."
            )
            refusal = Refusal("headers_too_large", detail, limit_bytes=MAX_HEADER_BYTES)
        else:
            refusal = Refusal("malformed_request", "This is not a well-formed HTTP request.")
        return self._connections.refuse(request, refusal)

    def _hold_back(self, data: bytes) -> None:
        if self._backlog is not None:
            self._backlog += data
        elif self.transport is not None:
            held, tenant = self._connections.backlog_bytes, self.share.tenant
            if self.is_limited and len(data) > _PIECE_BYTES and held[tenant] > MAX_BACKLOG_BYTES:
                self.transport.abort()
                return
            held[tenant] += len(data)
            self._backlog = bytearray(data)
            self.hold_reading()
            parsing = self._parse(self._backlog, tenant, len(data))
            self._connections.node.store.tasks.spawn(self._pacer.run(parsing, self.share))

    async def _parse(self, backlog: bytearray, tenant: str, held_bytes: int) -> None:
        try:
            while self.transport is not None:
                if self._parser_waits is not None:
                    await self._parser_waits
                    continue
                piece = bytes(
                    backlog[: _SOCKET_PIECE_BYTES if self.is_upgraded and self.is_limited else _PIECE_BYTES]
                )
                del backlog[: len(piece)]
                super().data_received(piece)
                if self._on_frames is not None:
                    self._on_frames()
                if not backlog:
                    self._pacer.spend(self.share, 0 if self.is_upgraded else _ROUTING_S)
                    break
                await asyncio.sleep(0)
        except Exception:
            self.force_close()  # The event loop does the same when a protocol raises.
            raise
        finally:
            held = self._connections.backlog_bytes
            held[tenant] -= held_bytes
            if not held[tenant]:
                del held[tenant]
            self._backlog = None
            self.release_reading()
