"""Taking ports, and serving an application on them."""

import contextlib
import errno
import socket
from collections.abc import AsyncIterator, Callable
from typing import Any

from aiohttp import web

from services.errors import CannotStart
from services.process.door import BACKLOG, Door, MakeProtocol

# The loop reads every ready connection in one turn, so this bounds what hundreds of uploads can make it copy.
_RECEIVE_BUFFER_BYTES = 32 * 1024
_SHUTDOWN_TIMEOUT_S = 0.5  # aiohttp may wait this long twice.
_PROTOCOL_OPTIONS: dict[str, Any] = {"access_log": None, "keepalive_timeout": 75}

SetUpProtocol = Callable[[web.Server, dict[str, Any]], MakeProtocol]
# An application that wants its own protocol stores a function here, which is given aiohttp's options.
PROTOCOL: "web.AppKey[SetUpProtocol]" = web.AppKey("protocol")


def take_port(host: str, port: int, option: str, *, shared: bool = False) -> socket.socket:
    """Opens a listening socket, which workers may share. Call it first, so a taken port fails at once."""
    try:
        families = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, *_, address = min(families)  # This picks IPv4 where the name has both kinds of address.
        return socket.create_server(
            address[:2], family=family, backlog=BACKLOG, reuse_port=shared, dualstack_ipv6=host == "::"
        )
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(
                f"port {port} on {host} is already in use: choose another with {option}"
            ) from None
        raise CannotStart(
            f"cannot listen on {host}:{port}: {getattr(error, 'strerror', None) or error}"
        ) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextlib.asynccontextmanager
async def serving(app: web.Application, door: Door) -> AsyncIterator[None]:
    runner = web.AppRunner(
        app,
        handler_cancellation=True,  # so that a long poll ends when its client hangs up
        shutdown_timeout=_SHUTDOWN_TIMEOUT_S,
        **_PROTOCOL_OPTIONS,
    )
    await runner.setup()
    try:
        server = runner.server
        assert server is not None
        door.listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER_BYTES)
        door.open(app[PROTOCOL](server, _PROTOCOL_OPTIONS) if PROTOCOL in app else lambda _: server())
        yield
    finally:
        door.shut()
        await runner.cleanup()
