"""The connection under a WebSocket: bounded writes, pings that measure the round trip, and closing."""

import asyncio
import os
import random
import time
from collections.abc import Callable

import msgspec
from prometheus_client import Counter

from clocks import RoundTrips
from services.live.frames import control_frame, text_frame
from services.live.packets import Packet
from services.process.timers import Timers

MAX_UNSENT_BYTES = 512 * 1024
CLOSE_PATIENCE_S = 1.0
# A pong that takes this much longer than the typical round trip is checked by another ping.
_SURPRISE_MS = 20
_TICK_GRID_S = 0.05
# A round is one ping interval. A socket's timer ticks every fourth round, unless a ping is needed sooner.
_ROUNDS_A_TICK = 4
_LATELY_ROUNDS = 2  # A client that was heard within this many rounds may be spared a ping.
_STALL_S = 0.05  # A tick that is later than this shows that the process has stalled.

RESTART, TRY_LATER, DO_NOT_RETRY = 1012, 1013, 1008
_PING, _PONG, _CLOSE = 0x89, 0x8A, 0x88

CLOSED = Counter("arbiter_sockets_closed_total", "Sockets that the server closed, by close code", ["code"])
for _code in (RESTART, TRY_LATER, DO_NOT_RETRY):
    CLOSED.labels(_code)


class SocketConnection:
    """Writes frames straight to the transport, whose buffer is the bounded queue. No method waits."""

    __slots__ = (
        "_first_try_ms",
        "_may_skip_ping",
        "_notes",
        "_on_tick",
        "_outbox",
        "_ping",
        "_rounds_a_tick",
        "_tick_s",
        "_timer",
        "_timers",
        "_transport",
        "closed_for",
        "heard_s",
        "is_open",
        "round_trips",
    )

    def __init__(self, transport: asyncio.Transport, on_tick: Callable[[], None], timers: Timers) -> None:
        self.is_open = True
        self.closed_for: tuple[int, str] | None = None  # the code and reason, if the server closed it
        self.heard_s = time.monotonic()
        self.round_trips = RoundTrips()
        self._on_tick: Callable[[], None] | None = on_tick
        self._transport = transport
        self._timers = timers
        self._outbox: list[bytes] | None = None
        self._notes: tuple[tuple[Callable[..., None], tuple[object, ...]], ...] = ()
        self._ping: tuple[bytes, float] | None = None  # the unanswered ping's payload, and when it was sent
        self._first_try_ms: int | None = None  # a slow round trip that a second ping is checking
        self._may_skip_ping = False
        # The first gap is random, so that sockets which connected together do not tick together.
        self._rounds_a_tick = random.randint(1, _ROUNDS_A_TICK)
        loop = asyncio.get_running_loop()
        self._tick_s = first_tick_s(loop.time(), random.random(), self._timers.ping_interval_s)
        self._timer = loop.call_at(self._tick_s, self._tick)

    @property
    def missing_s(self) -> float:
        """How long the client has been silent, or 0 if no ping is unanswered.

        The silence counts from one round before that ping at the earliest.
        """
        if self._ping is None:
            return 0
        return time.monotonic() - max(self.heard_s, self._ping[1] - self._timers.ping_interval_s)

    def deliver(self, packet: Packet) -> None:
        self.write(packet.frame)

    def send(self, *messages: object) -> None:
        for message in messages:
            self.write(text_frame(msgspec.json.encode(message)))

    def write(self, frame: bytes) -> None:
        """The frames of one loop turn leave in one system call, which is most of what a frame costs."""
        if self._outbox is not None:
            self._outbox.append(frame)
        elif self.is_open:
            self._outbox = [frame]
            if not _unflushed:
                asyncio.get_running_loop().call_soon(_flush_all)
            _unflushed.append(self)

    def once_written(self, note: Callable[..., None], *arguments: object) -> None:
        """Calls `note` as soon as the queued frames have been written."""
        if self._outbox is not None:
            self._notes += ((note, arguments),)

    def flush(self) -> None:
        frames, self._outbox, transport = self._outbox, None, self._transport
        if frames is None:
            return
        notes, self._notes = self._notes, ()
        if not transport.is_closing():
            if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self.close(TRY_LATER, "too slow")
            else:
                transport.write(b"".join(frames))
        for note, arguments in notes:
            note(*arguments)

    def ping(self) -> None:
        if self._ping is None:
            # The payload is random, so that a client cannot send its pong before the ping arrives.
            self._ping = (os.urandom(8), time.monotonic())
            self.write(control_frame(_PING, self._ping[0]))
            # The ping leaves at once, or the delay of a busy loop would be measured as the client's lag.
            self.flush()

    def ping_next_round(self) -> None:
        """Brings the next tick forward to the coming round, and makes sure that it sends a ping."""
        self._may_skip_ping = False
        loop, interval_s = asyncio.get_running_loop(), self._timers.ping_interval_s
        # Taking off one step of the grid keeps the new tick from landing on the tick that is running.
        rounds_early = (self._tick_s - loop.time() - _TICK_GRID_S) // interval_s
        if self.is_open and rounds_early > 0:
            self._timer.cancel()
            self._tick_s -= rounds_early * interval_s
            self._timer = loop.call_at(self._tick_s, self._tick)

    def on_ping(self, payload: bytes) -> None:
        self.write(control_frame(_PONG, payload))

    def on_pong(self, payload: bytes, read_late_ms: int) -> None:
        """Records the round trip, less the `read_late_ms` for which the pong lay unread in this machine."""
        if self._ping is None or payload != self._ping[0]:
            return
        round_trip_ms = max(0, int((time.monotonic() - self._ping[1]) * 1000) - read_late_ms)
        self._ping = None
        if self._first_try_ms is None and round_trip_ms > self.round_trips.typical_ms + _SURPRISE_MS:
            # The client may only have been busy. It is reading now, so a second ping shows its real lag.
            self._first_try_ms = round_trip_ms
            self.ping()
        else:
            round_trip_ms, self._first_try_ms = min(round_trip_ms, self._first_try_ms or round_trip_ms), None
            self.round_trips.add(round_trip_ms)
            typical_ms = self.round_trips.typical_ms
            if abs(round_trip_ms - typical_ms) > _SURPRISE_MS + typical_ms // 4:
                # The lag may have changed, and it takes several pings to show that.
                self.ping_next_round()

    def close(self, code: int, reason: str) -> None:
        """Sends a close frame, and soon cuts the connection, since a stalled client would never close it."""
        self.flush()
        if self.is_open:
            self.is_open, self.closed_for = False, (code, reason)
            CLOSED.labels(code).inc()
            if not self._transport.is_closing():
                self._transport.write(control_frame(_CLOSE, code.to_bytes(2) + reason.encode()))
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(CLOSE_PATIENCE_S, self._transport.abort)

    def finish(self, code: int = 1000) -> None:
        """Answers the client's close frame and releases the connection. Call this when reading has ended."""
        self.flush()
        self._timer.cancel()
        if self.is_open and not self._transport.is_closing():
            self._transport.write(control_frame(_CLOSE, code.to_bytes(2)))
        self.is_open = False
        self._on_tick = None  # This breaks the cycle with the session, so a closed socket is freed at once.
        self._transport.close()
        if self._transport.get_write_buffer_size():
            asyncio.get_running_loop().call_later(CLOSE_PATIENCE_S, self._transport.abort)

    def _tick(self) -> None:
        loop = asyncio.get_running_loop()
        if (late_s := loop.time() - self._tick_s) > _STALL_S:
            # This process stalled, so the delay does not count as the client's silence. The ping is put off
            # until the frames that arrived meanwhile have been read and dated: the kernel remembers only when
            # a socket's last data arrived, and the pong would overwrite that time.
            self.heard_s = time.monotonic() - max(0, self.missing_s - late_s)
            self._may_skip_ping = False
            self._timer = loop.call_later(_STALL_S, self._ping_or_close)
        else:
            self._ping_or_close()

    def _ping_or_close(self) -> None:
        missing_s, interval_s = self.missing_s, self._timers.ping_interval_s
        if missing_s > self._timers.silence_limit_s:
            self.close(TRY_LATER, "no answer to pings")
            return
        loop = asyncio.get_running_loop()
        rounds = 1 if missing_s > interval_s else self._rounds_a_tick
        self._rounds_a_tick = _ROUNDS_A_TICK
        self._tick_s = next_tick_s(self._tick_s, loop.time(), interval_s) + (rounds - 1) * interval_s
        self._timer = loop.call_at(self._tick_s, self._tick)
        # A client that has just sent something is alive. It gets only every other ping, to measure its lag.
        if self._may_skip_ping and time.monotonic() - self.heard_s < _LATELY_ROUNDS * interval_s:
            self._may_skip_ping = False
        else:
            self._may_skip_ping = True
            self.ping()
        if self._on_tick is not None:
            self._on_tick()


def first_tick_s(now_s: float, chance: float, interval_s: float) -> float:
    """Returns a random time for the first tick, so that sockets which reconnect together ping apart.

    The times lie on a grid, so that sockets ping in small groups: waking the process costs more than a ping.
    """
    return (now_s + interval_s * (1 + chance) / 2) // _TICK_GRID_S * _TICK_GRID_S


def next_tick_s(last_tick_s: float, now_s: float, interval_s: float) -> float:
    """Returns the first time after `now_s` that is a whole number of rounds after the last tick.

    A late tick thus keeps its place in the round. Otherwise all ticks that one stall delayed would fire
    together from then on.
    """
    return last_tick_s + interval_s * (1 + max(0, now_s - last_tick_s) // interval_s)


_unflushed: list[SocketConnection] = []


def _flush_all() -> None:
    connections = _unflushed.copy()
    _unflushed.clear()
    for connection in connections:
        connection.flush()
