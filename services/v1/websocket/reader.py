"""Reads one socket's frames, dates them, and keeps each game's commands in order."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable
from functools import partial

import msgspec
from aiohttp import WSMessage, WSMsgType, web

from games.errors import Refusal
from runtime.pacing import Share
from services.limits import MAX_MESSAGE_BYTES
from services.node import Node
from services.process.aiohttp_adapter import frames_waiting
from services.routing.protocol import ONE_COMMAND_BYTES, PacedProtocol
from services.v1 import wire
from services.v1.websocket import messages
from services.v1.websocket.connection import TRY_LATER
from services.v1.websocket.session import Session

MAX_COMMANDS_UNDER_WAY = 512
MAX_REFUSALS = 5_000  # A socket is closed once its refused messages outnumber its accepted ones by this many.
# While more steps than this wait in an address's group, each of its sockets may have only a few commands.
_CONGESTED = 2_000
_COMMANDS_WHEN_CONGESTED = 4
_STARTING_S = 0.000_02  # the untimed part of a frame's cost: parsing it, and starting its task
_FRAMES_A_TURN = 32  # The reader then yields, so that one flooding client cannot hold the event loop.
_SEEK_LANE = ""

_decoder: "msgspec.json.Decoder[messages.ClientMessage]" = msgspec.json.Decoder(messages.ClientMessage)


class _JustRef(msgspec.Struct):
    ref: messages.Ref = None


_ref_decoder = msgspec.json.Decoder(_JustRef)


class Reader:
    """Starts each command in a task, and reads on.

    Waiting for a command would add its time to the measured round trip, and hold up the socket's other games.
    """

    __slots__ = (
        "_lanes",
        "_loop",
        "_node",
        "_paused_ms",
        "_protocol",
        "_refusals",
        "_session",
        "_transport",
        "_under_way",
    )

    def __init__(
        self, node: Node, session: Session, transport: asyncio.Transport, protocol: PacedProtocol
    ) -> None:
        self._node, self._session = node, session
        self._transport, self._protocol = transport, protocol
        self._loop = asyncio.get_running_loop()
        # For each frame that arrived while a sign-in paused reading, this holds when the pause began.
        self._paused_ms: deque[int] | None = None
        # Each game has a lane: the task that runs its current command, and the commands behind it.
        self._lanes: dict[str, tuple[asyncio.Task[None], list[tuple[messages.ClientMessage, int]]]] = {}
        self._under_way = self._refusals = 0

    def begin(self, address: str, socket: web.WebSocketResponse) -> None:
        self._protocol.become_socket(address, partial(frames_waiting, socket))

    async def pause_for(
        self, signing_in: Awaitable[None], socket: web.WebSocketResponse, share: Share | None
    ) -> None:
        """Reads nothing until the sign-in is done, so that the next message finds the socket signed in."""
        paused_ms, held_s = self._node.store.time.now_ms(), share.held_s if share else 0
        await self._node.store.pacer.run(signing_in, share)
        # Time spent waiting behind the address's own flood is not credited.
        if share is not None and share.is_limited:
            paused_ms += round((share.held_s - held_s) * 1000)
        self._protocol.share.lane = self._session.player_id or ""
        if frames := frames_waiting(socket):
            self._paused_ms = self._paused_ms or deque()
            self._paused_ms += [paused_ms] * (frames - len(self._paused_ms))

    async def read(self, socket: web.WebSocketResponse) -> None:
        connection, pacer, share = self._session.connection, self._node.store.pacer, self._protocol.share
        is_limited, frames = self._node.limits.enabled, 0
        while True:
            if self._protocol.parser_waits is not None and not frames_waiting(socket):
                self._protocol.parse_on()
            frame = await socket.receive()
            paused_ms = self._paused_ms.popleft() if self._paused_ms else 0
            if is_limited and share.group in pacer.queues:
                await pacer.take_turn(share)
            connection.heard_s = started_s = time.monotonic()
            signing_in, was_under_way = None, self._under_way
            if frame.type is WSMsgType.TEXT or frame.type is WSMsgType.BINARY:
                if connection.is_open:
                    signing_in = self._take(frame.data, self._arrival_ms(socket, paused_ms))
            elif frame.type is WSMsgType.PONG or frame.type is WSMsgType.PING:
                self._take_control(frame, socket, paused_ms)
            else:
                return
            # One short command at a time is no flood, so only carrying it out is charged.
            is_modest = (was_under_way, self._under_way) == (0, 1) and len(frame.data) <= ONE_COMMAND_BYTES
            if is_limited and not is_modest:
                pacer.spend_wall_time(share, time.monotonic() - started_s + _STARTING_S)
            if signing_in is not None:
                await self.pause_for(
                    self._session.handle(signing_in, 0), socket, self._session.share_for(signing_in)
                )
            frames += 1
            if frames % _FRAMES_A_TURN == 0:
                await asyncio.sleep(0)

    def _take_control(self, frame: WSMessage, socket: web.WebSocketResponse, paused_ms: int) -> None:
        connection = self._session.connection
        if frame.type is WSMsgType.PING:
            connection.on_ping(bytes(frame.data))
        else:
            arrived_ms = self._arrival_ms(socket, paused_ms)
            connection.on_pong(bytes(frame.data), self._node.store.time.now_ms() - arrived_ms)
        # A control frame cannot be refused, but back-to-back ones are a flood, and count as refusals.
        if frames_waiting(socket):
            self._count_refusal()
        else:
            self._refusals = max(0, self._refusals - 1)

    def _count_refusal(self) -> None:
        self._refusals += 1
        if self._refusals > MAX_REFUSALS and self._node.limits.enabled:
            self._session.connection.close(TRY_LATER, "far past the limits")

    def _arrival_ms(self, socket: web.WebSocketResponse, paused_ms: int) -> int:
        now_ms, arrivals = self._node.store.time.now_ms(), self._node.arrivals
        if now_ms <= arrivals.on_time_until_ms and not paused_ms:
            return now_ms
        unread_since_ms = now_ms if now_ms <= arrivals.on_time_until_ms else arrivals.read_until_ms
        unread_since_ms = min(unread_since_ms, paused_ms or now_ms)
        return arrivals.of_frame(self._transport, unread_since_ms, is_last=not frames_waiting(socket))

    def _take(self, data: str | bytes, now_ms: int) -> messages.Auth | None:
        """Starts a command, or queues it behind the one that is under way in its game.

        An `auth` message is returned instead, since the caller must pause reading for it.
        """
        try:
            message = self._decode_and_charge(data)
            if self._under_way >= _COMMANDS_WHEN_CONGESTED and self._is_too_many(message):
                raise Refusal("rate_limited", "Too many commands are under way. Wait for their answers.")
        except Refusal as refusal:
            self._session.refuse(_ref_in(data), refusal)
            if refusal.code == "rate_limited":
                self._count_refusal()
            return None
        if self._refusals:
            self._refusals -= 1
        if (lane := getattr(message, "game_id", None)) is None:
            if isinstance(message, messages.Auth):
                return message
            lane = "ping" if isinstance(message, messages.Ping) else _SEEK_LANE
        self._under_way += 1
        if isinstance(message, messages.GameCommand):
            self._node.fair_time.begin(lane, now_ms)
        if (waiting := self._lanes.get(lane)) is None:
            # A bare task will do: `handle` never raises, and a done callback would cost a loop turn.
            self._lanes[lane] = (self._loop.create_task(self._work(lane, message, now_ms)), [])
        else:
            waiting[1].append((message, now_ms))
        return None

    def _decode_and_charge(self, data: str | bytes) -> messages.ClientMessage:
        message = None
        try:
            if len(data) > MAX_MESSAGE_BYTES:
                raise Refusal("too_large", f"A message may be at most {MAX_MESSAGE_BYTES} bytes.")
            message = wire.decode(_decoder, data)
        finally:
            self._session.charge(message)
        return message

    def _is_too_many(self, message: messages.ClientMessage) -> bool:
        if self._under_way >= MAX_COMMANDS_UNDER_WAY:
            return True
        share = self._session.share_for(message) if self._node.limits.enabled else None
        return share is not None and self._node.store.pacer.waiting_in(share.group) > _CONGESTED

    async def _work(self, lane: str, message: messages.ClientMessage, now_ms: int) -> None:
        while True:
            handling, share = self._session.handle(message, now_ms), self._session.share_for(message)
            await (handling if share is None else self._node.store.pacer.run(handling, share))
            self._under_way -= 1
            if isinstance(message, messages.GameCommand):
                self._node.fair_time.end(lane, now_ms)
            if not (waiting := self._lanes[lane][1]):
                del self._lanes[lane]
                return
            message, now_ms = waiting.pop(0)


def _ref_in(data: str | bytes) -> messages.Ref:
    """Returns the `ref` of a refused message, if that much can be read, so that the error can carry it."""
    try:
        return wire.decode(_ref_decoder, data).ref
    except Refusal:
        return None
