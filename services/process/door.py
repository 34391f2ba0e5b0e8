"""Lets a port's new connections in, at a pace at which each is served before its client gives up.

When thousands of players come back at once, the queue is longer than a client's patience. Served in order,
every connection would be abandoned just as its turn came, and nobody would get in. So the door drops the
abandoned ones unread, and while the queue is long it takes the newest first. Waiting costs no clock time.
"""

import asyncio
import contextlib
import select
import socket
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial

import structlog

from runtime.tasks import Tasks

BACKLOG = 4_096  # the most that wait in the kernel
_MOST_WAITING = 16_384  # the most that wait here
_ACCEPTS_A_TURN = 128
_LET_IN_A_TURN = 16  # This keeps each turn of the loop short, so that those who are in are served at once.
_IN_ORDER_WITHIN_S = 0.5
_ESTABLISHED = b"\x01"  # `tcpi_state`
_RETRY_S = 0.1
_POLL_S = 0.005
log = structlog.get_logger()

MakeProtocol = Callable[[socket.socket], asyncio.Protocol]


class Door:
    def __init__(self, listener: socket.socket) -> None:
        self.listener, self._loop, self._tasks = listener, asyncio.get_running_loop(), Tasks()
        self._make_protocol: MakeProtocol | None = None  # None while the door is shut
        self._waiting: deque[tuple[float, socket.socket]] = deque()  # each with when it was accepted
        self._accepted = 0
        self._is_listening = self._is_letting_in = self._has_warned = False

    def open(self, make_protocol: MakeProtocol) -> None:
        self._make_protocol = make_protocol
        self.listener.setblocking(False)
        self._listen()

    def shut(self) -> None:
        if self._make_protocol is not None:
            self._make_protocol, self._is_listening = None, False
            self._loop.remove_reader(self.listener)
            self.listener.close()
            while self._waiting:
                self._waiting.pop()[1].close()

    async def catch_up(self) -> None:
        """Returns once every connection that is waiting now has been let in."""
        accepted, latest_s = self._accepted, None
        while latest_s is None or (self._waiting and self._waiting[0][0] <= latest_s):
            if latest_s is None and (self._accepted - accepted >= BACKLOG or not self._is_knocked_at()):
                latest_s = time.monotonic()
            else:
                await asyncio.sleep(_POLL_S)

    def _is_knocked_at(self) -> bool:
        if not self._is_listening:
            return False
        poll = select.poll()
        poll.register(self.listener, select.POLLIN)
        return bool(poll.poll(0))

    def _listen(self) -> None:
        if self._make_protocol is not None:
            self._is_listening = True
            self._loop.add_reader(self.listener, self._accept)

    def _accept(self) -> None:
        for _ in range(min(_ACCEPTS_A_TURN, _MOST_WAITING - len(self._waiting))):
            try:
                self._waiting.append((time.monotonic(), self.listener.accept()[0]))
                self._accepted += 1
            except (BlockingIOError, ConnectionError):
                break
            except OSError as error:  # The process has run out of open files, or of memory.
                if not self._has_warned:
                    log.warning("cannot_accept_connections", cause=error.strerror)
                self._has_warned, self._is_listening = True, False
                self._loop.remove_reader(self.listener)
                self._loop.call_later(_RETRY_S, self._listen)
                break
        if not self._is_letting_in:
            self._let_some_in()

    def _let_some_in(self) -> None:
        waiting, make_protocol = self._waiting, self._make_protocol
        long_ago_s = time.monotonic() - _IN_ORDER_WITHIN_S
        for _ in range(_ACCEPTS_A_TURN):
            if not (waiting and waiting[0][0] < long_ago_s and _is_abandoned(waiting[0][1])):
                break
            waiting.popleft()[1].close()
        for place in range(min(_LET_IN_A_TURN, len(waiting))):
            # The first place goes to the oldest, so that no flood of newer connections can keep it out.
            _, connection = waiting.pop() if place and waiting[0][0] < long_ago_s else waiting.popleft()
            if make_protocol is None or _is_abandoned(connection):
                connection.close()
            else:
                self._tasks.spawn(self._let_in(connection, make_protocol))
        self._is_letting_in = bool(waiting)
        if waiting:
            self._loop.call_soon(self._let_some_in)

    async def _let_in(self, connection: socket.socket, make_protocol: MakeProtocol) -> None:
        with contextlib.suppress(OSError):  # The client has hung up meanwhile.
            await self._loop.connect_accepted_socket(partial(make_protocol, connection), connection)


def has_hung_up(connection: socket.socket) -> bool:
    """Whether the client has closed its end. Only Linux tells that without a read."""
    if sys.platform != "linux":
        return False
    return connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1) != _ESTABLISHED


def _is_abandoned(connection: socket.socket) -> bool:
    """Whether the client has hung up, and had asked only to read. A command is carried out all the same."""
    if not has_hung_up(connection):
        return False
    try:
        return connection.recv(4, socket.MSG_PEEK | socket.MSG_DONTWAIT) in (b"GET ", b"")
    except OSError:
        return True
