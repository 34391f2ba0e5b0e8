"""Finds when input reached this machine, which a frozen or busy process reads only later."""

import asyncio
import fcntl
import socket
import struct
import sys
import termios
from collections import deque
from weakref import WeakKeyDictionary

from services.process.door import Door, has_hung_up
from store.transport.time import TimeBase

KERNEL_TICK_MS = 10  # The kernel counts in ticks of up to this length, so it can date input that much early.
_TICK_MS = 25
_LATE_MS = 12  # A timer that fires later than this shows a stall.
# From the kernel to its handler, a frame takes two turns of the loop, and a request on a new connection six.
_TURNS_FOR_A_FRAME = 3
_TURNS_FOR_ANY_INPUT = 8
# `tcpi_last_ack_recv`, `tcpi_last_data_recv` and `tcpi_last_data_sent` in Linux's `struct tcp_info`
_LAST_PACKET_RECEIVED = struct.Struct("56xI")
_LAST_DATA_RECEIVED, _LAST_DATA_SENT = struct.Struct("52xI"), struct.Struct("44xI")


class Arrivals:
    def __init__(self, time: TimeBase, door: Door) -> None:
        self._time, self._door, self._loop = time, door, asyncio.get_running_loop()
        # These are the times of the latest ticks. At least one turn of the loop lies between two ticks.
        self._ticks_ms = deque([time.now_ms()] * _TURNS_FOR_ANY_INPUT, maxlen=_TURNS_FOR_ANY_INPUT)
        self._ticks_until_on_time = 0
        self._stalled_ms = 0  # when the latest run of stalls began
        self.on_time_until_ms = 0  # Until this time, input is taken to have arrived when it is read.
        self._left_ms: WeakKeyDictionary[socket.socket, int] = WeakKeyDictionary()
        self._timer = self._loop.call_later(0, self._tick)

    def close(self) -> None:
        self._timer.cancel()

    @property
    def read_until_ms(self) -> int:
        """The time before which every frame that arrived has been read."""
        return self._ticks_ms[-_TURNS_FOR_A_FRAME]

    def unread_s(self) -> float:
        """Returns for how long a frame may have lain unread."""
        return (self._time.now_ms() - self.read_until_ms) / 1000

    def of_frame(self, connection: socket.socket, unread_since_ms: int, *, is_last: bool) -> int:
        """Returns when a frame arrived.

        The kernel dates only a socket's newest data, so any earlier frame is dated `unread_since_ms`.
        """
        if sys.platform == "linux" and is_last and connection.fileno() >= 0:
            arrived_ms = self._last_data_ms(connection)
            if not _has_unread_data(connection):
                return max(arrived_ms, unread_since_ms)
        return unread_since_ms

    def of_request(self, connection: socket.socket, *, is_first: bool) -> int:
        """Returns when a request arrived. The request must have been read whole.

        A connection's first request may have waited to be accepted, so the kernel's date counts. A later
        request may have waited behind the client's own earlier one, which is not the server's delay. It is
        therefore dated back only as far as the loop was late.
        """
        now_ms = self._time.now_ms()
        unread_since_ms = now_ms if now_ms <= self.on_time_until_ms else self._ticks_ms[0]
        if sys.platform != "linux" or connection.fileno() < 0:
            return unread_since_ms
        if is_first:
            return self._last_data_ms(connection)
        if unread_since_ms < now_ms:
            return max(unread_since_ms, self._last_data_ms(connection))
        return now_ms

    def of_notice(self) -> int:
        """Returns the earliest possible arrival of a notice from Redis that is being read now.

        That may be long ago in a busy spell, but no wait is credited from before its own turn began.
        """
        now_ms = self._time.now_ms()
        return now_ms if now_ms <= self.on_time_until_ms else self._behind_since_ms()

    def note_closing(self, connection: socket.socket) -> None:
        """Remembers when the client left, since the kernel cannot be asked once the socket is closed."""
        if sys.platform == "linux" and connection.fileno() >= 0:
            self._left_ms[connection] = self._last_data_ms(connection, _LAST_PACKET_RECEIVED)

    def end_of_wait_ms(self, connection: socket.socket, written_after_ms: int | None) -> int:
        """Returns when a client stopped waiting for some output, or 0 if that is unknown.

        The output is about to be written, or was queued at `written_after_ms`. The kernel is asked, since the
        process may have stalled before or after the write, and the client may have left meanwhile.
        """
        now_ms = self._time.now_ms()
        if connection.fileno() < 0:
            return self._left_ms.get(connection, 0)
        if sys.platform != "linux":
            return now_ms
        if has_hung_up(connection):
            return self._last_data_ms(connection, _LAST_PACKET_RECEIVED)
        if written_after_ms is None:
            return now_ms
        sent_ms = self._last_data_ms(connection, _LAST_DATA_SENT)
        return sent_ms if sent_ms >= written_after_ms - _LATE_MS else now_ms

    async def catch_up(self) -> None:
        """Returns once all input that has arrived so far has reached its handler."""
        await self._door.catch_up()
        for _ in range(_TURNS_FOR_ANY_INPUT):
            await asyncio.sleep(0)

    def _last_data_ms(self, connection: socket.socket, field: struct.Struct = _LAST_DATA_RECEIVED) -> int:
        """Returns the time that a field of the kernel's `tcp_info` gives as an age.

        The kernel is asked again if the process stalled between reading the clock and asking.
        """
        while True:
            now_ms = self._time.now_ms()
            info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, field.size)
            if self._time.now_ms() - now_ms <= _LATE_MS:
                return now_ms - int(field.unpack(info)[0])

    def _behind_since_ms(self) -> int:
        """Stalls that follow closely count as one, since input may stay unread through all of them."""
        return self._stalled_ms if self._ticks_until_on_time else self._ticks_ms[-1]

    def _tick(self) -> None:
        now_ms = self._time.now_ms()
        was_late = now_ms - self._ticks_ms[-1] > _TICK_MS + _LATE_MS
        if was_late:
            self._stalled_ms = self._behind_since_ms()
        self._ticks_until_on_time = (
            _TURNS_FOR_ANY_INPUT if was_late else max(0, self._ticks_until_on_time - 1)
        )
        self.on_time_until_ms = 0 if self._ticks_until_on_time else now_ms + _TICK_MS + _LATE_MS
        self._ticks_ms.append(now_ms)
        self._timer = self._loop.call_later(_TICK_MS / 1000, self._tick)


def _has_unread_data(connection: socket.socket) -> bool:
    return any(fcntl.ioctl(connection.fileno(), termios.FIONREAD, bytes(4)))
