"""The faulty link between the client and the server. It reads every frame, and can lose, delay or answer it."""

import asyncio
import contextlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import aiohttp
from aiohttp import WSMessage, WSMsgType, hdrs, web

from services.conform.processes import Server

Message = dict[str, Any]
_Socket = web.WebSocketResponse | aiohttp.ClientWebSocketResponse
_PASSED_HEADERS = (hdrs.AUTHORIZATION, hdrs.CONTENT_TYPE, hdrs.ACCEPT, "Idempotency-Key")


@dataclass(eq=False)
class Passage:
    """One of the client's tries to open a socket, and the socket if it came about."""

    query: str
    header_token: str | None
    began_s: float = field(default_factory=time.monotonic)
    is_let_in: bool = False
    is_dead: bool = False  # The socket looks open to both ends, and nothing passes.
    left_s: float | None = None  # The client closed it at this time.
    pings_s: list[float] = field(
        default_factory=list
    )  # The client sent a ping of either kind at these times.
    pongs: int = 0  # The client has answered this many WebSocket pings.
    to_server: asyncio.Queue[tuple[float, WSMessage]] = field(default_factory=asyncio.Queue)
    to_client: asyncio.Queue[tuple[float, WSMessage]] = field(default_factory=asyncio.Queue)

    def tell_client(self, message: Message) -> None:
        self.to_client.put_nowait((0, _frame_of(message)))

    def tell_server(self, message: Message) -> None:
        self.to_server.put_nowait((0, _frame_of(message)))

    def ping_client(self) -> None:
        self.to_client.put_nowait((0, WSMessage(WSMsgType.PING, b"", None)))


@dataclass(frozen=True)
class Said:
    at_s: float
    passage: Passage
    message: Message


# A filter returns the message that is passed on, or None to lose it.
Filter = Callable[[Passage, Message], Message | None]


class Link:
    def __init__(self, server: Server, http: aiohttp.ClientSession) -> None:
        self.url = ""
        self.passages: list[Passage] = []
        self.from_client: list[Said] = []
        self._server, self._http = server, http
        self._transports: set[asyncio.Transport] = set()
        app = web.Application()
        app.router.add_get("/v1/ws", self._carry_socket)
        app.router.add_route("*", "/{path:.*}", self._carry_request)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1, handler_cancellation=False)
        self.heal()

    def heal(self) -> None:
        self.is_down = False  # Each new connection is reset.
        self.delay_s = 0.0  # Each frame takes this long, in either direction.
        self.filter_commands: Filter = lambda _, message: message
        self.filter_replies: Filter = lambda _, message: message

    async def start(self) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self) -> None:
        self.cut()
        await self._runner.cleanup()

    def cut(self) -> None:
        for transport in self._transports:
            transport.abort()

    def go_dead(self) -> None:
        """The open sockets fall silent. New ones work, as when a phone has changed its network."""
        for passage in self.passages:
            passage.is_dead = True

    async def _carry_request(self, request: web.Request) -> web.StreamResponse:
        if self.is_down or not self._server.url:
            return _reset(request)
        headers = {name: request.headers[name] for name in _PASSED_HEADERS if name in request.headers}
        try:
            async with self._http.request(
                request.method,
                self._server.url + request.raw_path,
                headers=headers,
                data=await request.read(),
            ) as answer:
                return web.Response(
                    status=answer.status, body=await answer.read(), content_type=answer.content_type
                )
        except aiohttp.ClientError:
            return _reset(request)

    async def _carry_socket(self, request: web.Request) -> web.StreamResponse:
        authorization = request.headers.get(hdrs.AUTHORIZATION)
        passage = Passage(request.query_string, authorization and authorization.rpartition(" ")[2])
        self.passages.append(passage)
        if self.is_down or not self._server.url or (transport := request.transport) is None:
            return _reset(request)
        passage.is_let_in = True
        client, headers = web.WebSocketResponse(autoping=False), {hdrs.AUTHORIZATION: authorization or ""}
        try:
            async with self._http.ws_connect(
                self._server.url + request.raw_path,
                headers=headers if authorization else None,
                autoping=False,
            ) as server:
                await client.prepare(request)
                self._transports.add(transport)
                await self._relay(passage, client, server, transport)
        except aiohttp.WSServerHandshakeError as refusal:
            return web.Response(status=refusal.status)
        except (aiohttp.ClientError, ConnectionError):
            return _reset(request)
        finally:
            self._transports.discard(transport)
        return client

    async def _relay(
        self, passage: Passage, client: _Socket, server: _Socket, transport: asyncio.Transport
    ) -> None:
        async def carry_replies() -> None:
            async for frame in server:
                self._take(passage, frame, passage.to_client, self.filter_replies)
            # The code goes through the queue, so that it follows the frames that are still on their way.
            if not passage.is_dead:
                passage.to_client.put_nowait((0, WSMessage(WSMsgType.CLOSE, server.close_code, None)))

        jobs = (
            carry_replies(),
            _deliver(passage.to_server, server),
            _deliver(passage.to_client, client, transport),
        )
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            async for frame in client:
                passage.pongs += frame.type is WSMsgType.PONG
                if frame.type is WSMsgType.PING or (_message_in(frame) or {}).get("type") == "ping":
                    passage.pings_s.append(time.monotonic())
                self._take(passage, frame, passage.to_server, self._hear)
            passage.left_s = time.monotonic()
        finally:
            for task in tasks:
                task.cancel()

    def _hear(self, passage: Passage, message: Message) -> Message | None:
        self.from_client.append(Said(time.monotonic(), passage, message))
        return self.filter_commands(passage, message)

    def _take(
        self, passage: Passage, frame: WSMessage, queue: asyncio.Queue[tuple[float, WSMessage]], sieve: Filter
    ) -> None:
        # A frame that is no message is passed on as it is, for the server to refuse.
        if (message := _message_in(frame)) is not None:
            if (message := sieve(passage, message)) is None:
                return
            frame = _frame_of(message)
        if not passage.is_dead:
            queue.put_nowait((time.monotonic() + self.delay_s, frame))


async def _deliver(
    queue: asyncio.Queue[tuple[float, WSMessage]], socket: _Socket, transport: asyncio.Transport | None = None
) -> None:
    with contextlib.suppress(ConnectionError):
        while True:
            due_s, frame = await queue.get()
            await asyncio.sleep(due_s - time.monotonic())
            if frame.type is WSMsgType.CLOSE and transport and frame.data in (None, 1006):
                transport.abort()
            elif frame.type is WSMsgType.CLOSE:
                await socket.close(code=frame.data)
            elif frame.type is not WSMsgType.ERROR:
                await socket.send_frame(
                    frame.data.encode() if isinstance(frame.data, str) else frame.data, frame.type
                )


def _frame_of(message: Message) -> WSMessage:
    return WSMessage(WSMsgType.TEXT, json.dumps(message), None)


def _message_in(frame: WSMessage) -> Message | None:
    with contextlib.suppress(ValueError):
        if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
            message = json.loads(frame.data)
            return message if isinstance(message, dict) and "type" in message else None
    return None


def _reset(request: web.Request) -> web.Response:
    if request.transport is not None:
        request.transport.abort()
    return web.Response(status=502)
