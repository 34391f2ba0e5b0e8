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
from services.process.timers import PING_INTERVAL_S, Timers

MAX_UNSENT_BYTES = 512 * 1024
CLOSE_PATIENCE_S = 1.0
_SURPRISE_MS = 20
_TICK_GRID_S = 0.05
_ROUNDS_A_TICK = 4  # unless something calls for a ping in the next round
_LATELY_ROUNDS = 2
_STALL_S = 0.05

RESTART, TRY_LATER, DO_NOT_RETRY = 1012, 1013, 1008
_PING, _PONG, _CLOSE = 0x89, 0x8A, 0x88

CLOSED = Counter("arbiter_sockets_closed_total", "Sockets that the server closed, by close code", ["code"])
for _code in (RESTART, TRY_LATER, DO_NOT_RETRY):
    CLOSED.labels(_code)


class SocketConnection:
    """Frames go straight to the transport, whose buffer is the bounded queue. Nothing here waits."""

    __slots__ = (
        "_first_try_ms",
        "_may_skip_ping",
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
        self._ping: tuple[bytes, float] | None = None  # the one that is unanswered, and when it left
        self._first_try_ms: int | None = None
        self._may_skip_ping = False
        self._rounds_a_tick = random.randint(1, _ROUNDS_A_TICK)  # once, to part sockets that came together
        loop = asyncio.get_running_loop()
        self._tick_s = first_tick_s(loop.time(), random.random(), self._timers.ping_interval_s)
        self._timer = loop.call_at(self._tick_s, self._tick)

    @property
    def transport(self) -> asyncio.Transport:
        return self._transport

    @property
    def missing_s(self) -> float:
        """For how long the client has been silent, counted from a round before the ping that it leaves unanswered."""
        if self._ping is None:
            return 0
        return time.monotonic() - max(self.heard_s, self._ping[1] - self._timers.ping_interval_s)

    def deliver(self, packet: Packet) -> None:
        self.write(packet.frame)

    def send(self, *messages: object) -> None:
        for message in messages:
            self.write(text_frame(msgspec.json.encode(message)))

    def write(self, frame: bytes) -> None:
        """A loop turn's frames leave in one system call, which is most of what a frame costs."""
        if self._outbox is not None:
            self._outbox.append(frame)
        elif self.is_open:
            self._outbox = [frame]
            if not _unflushed:
                asyncio.get_running_loop().call_soon(_flush_all)
            _unflushed.append(self)

    def flush(self) -> None:
        frames, self._outbox, transport = self._outbox, None, self._transport
        if frames is None or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.close(TRY_LATER, "too slow")
        else:
            transport.write(b"".join(frames))

    def ping(self) -> None:
        if self._ping is None:
            self._ping = (os.urandom(8), time.monotonic())  # unguessable, so a pong cannot leave early
            self.write(control_frame(_PING, self._ping[0]))
            self.flush()  # at once, or a busy loop's delay would pass for the client's lag

    def ping_next_round(self) -> None:
        self._may_skip_ping = False
        loop, interval_s = asyncio.get_running_loop(), self._timers.ping_interval_s
        rounds_early = (self._tick_s - loop.time() - _TICK_GRID_S) // interval_s  # never into this very tick
        if self.is_open and rounds_early > 0:
            self._timer.cancel()
            self._tick_s -= rounds_early * interval_s
            self._timer = loop.call_at(self._tick_s, self._tick)

    def on_ping(self, payload: bytes) -> None:
        self.write(control_frame(_PONG, payload))

    def on_pong(self, payload: bytes, read_late_ms: int = 0) -> None:
        if self._ping is None or payload != self._ping[0]:
            return
        round_trip_ms, self._ping = (
            max(0, int((time.monotonic() - self._ping[1]) * 1000) - read_late_ms),
            None,
        )
        if self._first_try_ms is None and round_trip_ms > self.round_trips.typical_ms + _SURPRISE_MS:
            # The client may only have been busy. It is reading now, so a second ping tells.
            self._first_try_ms = round_trip_ms
            self.ping()
        else:
            round_trip_ms, self._first_try_ms = min(round_trip_ms, self._first_try_ms or round_trip_ms), None
            self.round_trips.add(round_trip_ms)
            typical_ms = self.round_trips.typical_ms
            if abs(round_trip_ms - typical_ms) > _SURPRISE_MS + typical_ms // 4:
                self.ping_next_round()  # the lag may have changed, and it takes several pings to show that

    def close(self, code: int, reason: str) -> None:
        """Says why, and cuts the connection unless the client closes it first: a stalled one never would."""
        self.flush()
        if self.is_open:
            self.is_open, self.closed_for = False, (code, reason)
            CLOSED.labels(code).inc()
            if not self._transport.is_closing():
                self._transport.write(control_frame(_CLOSE, code.to_bytes(2) + reason.encode()))
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(CLOSE_PATIENCE_S, self._transport.abort)

    def finish(self, code: int = 1000) -> None:
        """For when reading has ended: answers the client's close, and lets go of the connection."""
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
            # The silence was ours. And a ping must wait until what came meanwhile has been read and dated,
            # since the kernel remembers only when a socket's last data arrived, which the pong would be.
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
        # A client that has just spoken is alive, so only its round trip needs a ping now and then.
        if self._may_skip_ping and time.monotonic() - self.heard_s < _LATELY_ROUNDS * interval_s:
            self._may_skip_ping = False
        else:
            self._may_skip_ping = True
            self.ping()
        if self._on_tick is not None:
            self._on_tick()


def first_tick_s(now_s: float, chance: float, interval_s: float = PING_INTERVAL_S) -> float:
    """At random, so that sockets which reconnect together do not ping together.

    On a grid, so that they ping in small groups: waking the process costs more than a ping.
    """
    return (now_s + interval_s * (1 + chance) / 2) // _TICK_GRID_S * _TICK_GRID_S


def next_tick_s(last_tick_s: float, now_s: float, interval_s: float = PING_INTERVAL_S) -> float:
    """A late tick keeps its place in the round, or all that one stall delayed would come at once for ever."""
    return last_tick_s + interval_s * (1 + max(0, now_s - last_tick_s) // interval_s)


_unflushed: list[SocketConnection] = []


def _flush_all() -> None:
    connections = _unflushed.copy()
    _unflushed.clear()
    for connection in connections:
        connection.flush()
