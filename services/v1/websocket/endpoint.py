"""`GET /v1/ws`: accepts sockets, and sends them away when this service cannot serve."""

from typing import cast

import structlog
from aiohttp import hdrs, web
from prometheus_client import Gauge

from games.errors import Refusal
from services.edge.addresses import client_address, public_origin
from services.edge.admission import admit
from services.node import Node
from services.process.aiohttp_adapter import protocol_of
from services.routing.protocol import PacedProtocol
from services.routing.routes import arrival_ms
from services.v1.websocket.connection import RESTART, TRY_LATER
from services.v1.websocket.reader import Reader
from services.v1.websocket.session import Session

MAX_SOCKETS = 50_000
MAX_FRAME_BYTES = 256 * 1024  # A larger frame is not even read: the socket closes with 1009.
_HANDSHAKE_HEADERS = (hdrs.UPGRADE, hdrs.CONNECTION, hdrs.SEC_WEBSOCKET_KEY, hdrs.SEC_WEBSOCKET_VERSION)

SOCKETS = Gauge("arbiter_sockets", "Open WebSockets")
log = structlog.get_logger()


class SocketResponse(web.WebSocketResponse):
    async def write_eof(self) -> None:  # type: ignore[override]
        """Does nothing, since `SocketConnection` has closed the socket by now.

        aiohttp's own attempt would fail, and its stored error would keep the connection in a reference cycle.
        """


class Sockets:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._sessions: dict[Session, PacedProtocol] = {}

    async def serve(self, request: web.Request) -> web.StreamResponse:
        node, address = self._node, client_address(request, self._node.settings.proxy_networks)
        arrived_ms = arrival_ms(node, request)
        if "token" in request.query or "access_token" in request.query:
            raise Refusal(
                "token_in_url", "A token never goes in the URL. Send it in the header, or as `auth`."
            )
        # aiohttp's handshake fails on a header that it cannot encode.
        for name in _HANDSHAKE_HEADERS:
            if not request.headers.get(name, "").isascii():
                raise Refusal("invalid_header", f"The header `{name}` must be ASCII.", field=str(name))
        if identity := await admit(request, node.auth, node.limits, address, is_move=False):
            node.shares.note_player(request, address, identity.player.id)
        # `SocketConnection` does the closing and the pongs, so that aiohttp never waits for a stalled client.
        socket = SocketResponse(
            autoping=False, autoclose=False, compress=False, max_msg_size=MAX_FRAME_BYTES, timeout=1
        )
        with node.limits.connections_by_address.holding(address):
            await socket.prepare(request)
            if request.transport is None:
                return socket
            protocol = cast(PacedProtocol, protocol_of(request))
            origin = public_origin(request, node.settings.proxy_networks)
            session = Session(node, request.transport, protocol.connection, address, origin)
            self._sessions[session] = protocol
            SOCKETS.inc()
            try:
                signing_in = None
                if node.held_requests.released:
                    self._send_away(session)
                elif len(self._sessions) > MAX_SOCKETS:
                    session.connection.close(TRY_LATER, "full")
                elif identity is not None:
                    signing_in = session.sign_in_by_header(identity, arrived_ms)
                else:
                    session.timing.let_in(arrived_ms)
                await Reader(node, session, socket, protocol).read(address, signing_in)
            finally:
                SOCKETS.dec()
                del self._sessions[session]
                _log_close(session, socket.close_code)
                session.end()
        return socket

    def close_all(self) -> None:
        for session, protocol in self._sessions.items():
            self._send_away(session)
            if self._node.held_requests.is_stopping:
                protocol.leave_to_exit()

    def _send_away(self, session: Session) -> None:
        held_requests = self._node.held_requests
        if held_requests.released and not held_requests.is_stopping:
            session.connection.close(TRY_LATER, "storage is unavailable")
        else:
            session.connection.close(RESTART, "restarting")


def _log_close(session: Session, client_code: int | None) -> None:
    """Spectators who leave are too many for the default level, so they are logged at debug."""
    by_client = (client_code, "connection lost" if client_code in (None, 1006) else "closed by the client")
    code, reason = session.connection.closed_for or by_client
    is_routine = session.player_id is None and session.connection.closed_for is None
    (log.debug if is_routine else log.info)(
        "socket_closed", player_id=session.player_id, code=code, reason=reason
    )
