"""Reads one socket's frames, dates them, and keeps each game's commands in order."""

import asyncio
import contextvars
import time
from collections import deque
from collections.abc import Awaitable
from functools import partial

import msgspec
from aiohttp import WSMessage, WSMsgType, web

from games.errors import Refusal
from services.fair_time.ledger import Hold
from services.limits import MAX_MESSAGE_BYTES
from services.node import Node
from services.process.aiohttp_adapter import Frames
from services.routing.protocol import PacedProtocol
from services.v1 import wire
from services.v1.websocket import messages
from services.v1.websocket.connection import TRY_LATER
from services.v1.websocket.session import Session

MAX_COMMANDS_UNDER_WAY = 512
MAX_REFUSALS = 5_000  # A socket is closed once its refused messages outnumber its accepted ones by this many.
# While an address has more than this many steps waiting, each of its sockets may have only a few commands.
_CONGESTED = 2_000
_COMMANDS_WHEN_CONGESTED = 4
_STARTING_S = 0.000_02  # the untimed part of a frame's cost: parsing it, and starting its task
_ONE_COMMAND_BYTES = 160
_FRAMES_A_TURN = 32  # The reader then yields, so that one flooding client cannot hold the event loop.
_SEEK_LANE = ""

_decoder: "msgspec.json.Decoder[messages.ClientMessage]" = msgspec.json.Decoder(messages.ClientMessage)


class _JustRef(msgspec.Struct):
    ref: messages.Ref = None


_ref_decoder = msgspec.json.Decoder(_JustRef)
# A message with the time of its arrival and, if it is a game command, its hold on that game's flag.
_Taken = tuple[messages.Command, int, Hold | None]


class Reader:
    """Takes each frame in the very turn of the loop that reads it, and starts each command in a task.

    Waiting for a command would add its time to the measured round trip, and hold up the socket's other games.
    """

    __slots__ = (
        "_context",
        "_frames",
        "_lanes",
        "_loop",
        "_node",
        "_paused_ms",
        "_protocol",
        "_reading",
        "_refusals",
        "_session",
        "_socket",
        "_tasks",
        "_under_way",
    )

    def __init__(
        self, node: Node, session: Session, socket: web.WebSocketResponse, protocol: PacedProtocol
    ) -> None:
        self._node, self._session, self._socket, self._protocol = node, session, socket, protocol
        self._frames, self._loop = Frames(socket), asyncio.get_running_loop()
        # Frames are taken while this is pending. Its result is the `auth` that ended the reading, if one did.
        self._reading: asyncio.Future[tuple[messages.Auth, int] | None] | None = None
        # For each frame that arrived while a sign-in paused reading, this holds when the pause began.
        self._paused_ms: deque[int] | None = None
        # Each game has a lane of commands, and a task that carries them out in order.
        self._lanes: dict[str, list[_Taken]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._under_way = self._refusals = 0

    async def read(self, address: str, signing_in: Awaitable[None] | None) -> None:
        """Reads until the client closes the socket. `signing_in` is the sign-in by the handshake's header."""
        self._protocol.become_socket(address, self._on_frames)
        while True:
            if signing_in is not None:
                await self._pause_for(signing_in)
            self._context = contextvars.copy_context()  # It names the player in the commands' logs.
            self._reading = reading = self._loop.create_future()
            if len(self._frames.waiting) <= _FRAMES_A_TURN:
                self._protocol.parse_on()
            self._on_frames()
            auth = await reading
            signing_in = self._session.handle(*auth) if auth else None
            if auth is None and self._frames.have_ended:
                await self._socket.receive()  # aiohttp notes the close code, or answers a broken frame.
                return
            if auth is None:
                await asyncio.sleep(0)

    async def _pause_for(self, signing_in: Awaitable[None]) -> None:
        """Takes no frame until the sign-in is done, so that the next message finds the socket signed in."""
        share = self._node.store.pacer.current
        paused_ms, held_s = self._node.store.time.now_ms(), share.held_s if share else 0
        await signing_in
        # Time spent waiting behind the address's own flood is not credited.
        if share is not None and share.is_limited:
            paused_ms += round((share.held_s - held_s) * 1000)
        self._protocol.share.lane = self._session.player_id or ""
        if frames := len(self._frames.waiting):
            self._paused_ms = self._paused_ms or deque()
            self._paused_ms += [paused_ms] * (frames - len(self._paused_ms))

    def _on_frames(self) -> None:
        frames, reading = self._frames, self._reading
        if reading is None or reading.done():
            if len(frames.waiting) > _FRAMES_A_TURN:
                self._protocol.pause_parsing()
            return
        started_s, taken, was_under_way, size_bytes = time.monotonic(), 0, self._under_way, 0
        while not frames.have_ended and taken < _FRAMES_A_TURN:
            if not frames.waiting:
                break
            frame, taken = frames.take(), taken + 1
            size_bytes += len(frame.data)
            self._session.hear(started_s)
            if auth := self._take(frame):
                reading.set_result(auth)
                break
        else:
            reading.set_result(None)
        # One short command at a time is no flood, so only carrying it out is charged. Input that was held
        # back, or left for a later turn, is taken in a paced step, which has been timed already.
        is_modest = (taken, was_under_way, self._under_way) == (1, 0, 1) and size_bytes <= _ONE_COMMAND_BYTES
        pacer = self._node.store.pacer
        if not is_modest and self._protocol.is_limited and pacer.current is None:
            pacer.spend_wall_time(self._protocol.share, time.monotonic() - started_s + _STARTING_S)

    def _take(self, frame: WSMessage) -> tuple[messages.Auth, int] | None:
        connection, paused_ms = self._session.connection, self._paused_ms.popleft() if self._paused_ms else 0
        if frame.type is WSMsgType.TEXT or frame.type is WSMsgType.BINARY:
            return self._take_message(frame.data, paused_ms) if connection.is_open else None
        if frame.type is WSMsgType.PING:
            connection.on_ping(bytes(frame.data))
        else:
            connection.on_pong(
                bytes(frame.data), self._node.store.time.now_ms() - self._arrival_ms(paused_ms)
            )
        # A control frame cannot be refused, but back-to-back ones are a flood, and count as refusals.
        if self._frames.waiting:
            self._count_refusal()
        else:
            self._refusals = max(0, self._refusals - 1)
        return None

    def _count_refusal(self) -> None:
        self._refusals += 1
        if self._refusals > MAX_REFUSALS and self._node.limits.enabled:
            self._session.connection.close(TRY_LATER, "far past the limits")

    def _arrival_ms(self, paused_ms: int) -> int:
        now_ms, arrivals = self._node.store.time.now_ms(), self._node.arrivals
        if now_ms <= arrivals.on_time_until_ms and not paused_ms:
            return now_ms
        unread_since_ms = now_ms if now_ms <= arrivals.on_time_until_ms else arrivals.read_until_ms
        unread_since_ms = min(unread_since_ms, paused_ms or now_ms)
        return arrivals.of_frame(self._protocol.connection, unread_since_ms, is_last=not self._frames.waiting)

    def _take_message(self, data: str | bytes, paused_ms: int) -> tuple[messages.Auth, int] | None:
        """Starts a command, or queues it behind the one that is under way in its game.

        An `auth` message is returned instead, with its arrival, since reading must pause for it.
        """
        try:
            message = self._decode_and_charge(data)
            if self._under_way >= _COMMANDS_WHEN_CONGESTED and self._is_too_many(message):
                raise Refusal("too_many_commands", "Too many commands are under way. Wait for their answers.")
        except Refusal as refusal:
            self._session.refuse(_ref_in(data), refusal)
            if refusal.code == "rate_limited":
                self._count_refusal()
            return None
        if self._refusals:
            self._refusals -= 1
        if isinstance(message, messages.Ping):
            self._session.pong(message)
            return None
        now_ms = self._arrival_ms(paused_ms)
        if type(message) is messages.Auth:
            return message, now_ms
        lane, hold = getattr(message, "game_id", _SEEK_LANE), None
        if type(message) in messages.GAME_COMMANDS:
            hold = self._session.timing.arrived(lane, now_ms)
        self._under_way += 1
        if (waiting := self._lanes.get(lane)) is None:
            self._lanes[lane] = [(message, now_ms, hold)]
            self._node.turnstile.enter(partial(self._start, lane))
        else:
            waiting.append((message, now_ms, hold))
        return None

    def _start(self, lane: str) -> None:
        # A bare task will do: `handle` never raises, and a done callback would cost a loop turn.
        self._tasks[lane] = self._loop.create_task(self._work(lane), context=self._context)

    def _decode_and_charge(self, data: str | bytes) -> messages.ClientMessage:
        message = None
        try:
            if len(data) > MAX_MESSAGE_BYTES:
                raise Refusal(
                    "message_too_large",
                    f"A message may be at most {MAX_MESSAGE_BYTES} bytes.",
                    limit_bytes=MAX_MESSAGE_BYTES,
                )
            message = wire.decode(_decoder, data)
        finally:
            self._session.charge(message)
        return message

    def _is_too_many(self, message: messages.ClientMessage) -> bool:
        if self._under_way >= MAX_COMMANDS_UNDER_WAY:
            return True
        share = self._session.share_for(message) if self._node.limits.enabled else None
        return share is not None and self._node.store.pacer.waiting_in(share.tenant) > _CONGESTED

    async def _work(self, lane: str) -> None:
        self._node.turnstile.begin()
        waiting, pacer = self._lanes[lane], self._node.store.pacer
        while waiting:
            message, now_ms, hold = waiting.pop(0)
            handling, share = self._session.handle(message, now_ms), self._session.share_for(message)
            is_unpaced = share is None or (type(message) is messages.Move and pacer.pass_move(share))
            await (handling if is_unpaced else pacer.run(handling, share))
            self._under_way -= 1
            if hold is not None:
                hold.release()
        del self._lanes[lane], self._tasks[lane]


def _ref_in(data: str | bytes) -> messages.Ref:
    """Returns the `ref` of a refused message, if that much can be read, so that the error can carry it."""
    try:
        return wire.decode(_ref_decoder, data).ref
    except Refusal:
        return None
