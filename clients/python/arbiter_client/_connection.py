"""The WebSocket, which is replaced when it closes, falls silent or leads to a service that cannot serve."""

import json
from collections.abc import Callable
from typing import Any, Protocol

from arbiter_client._platform import Platform, Socket, SocketListener
from arbiter_client._server_time import ServerTime
from arbiter_client._timers import Timers, back_off_ms
from arbiter_client._tokens import Tokens

Message = dict[str, Any]

_QUIET_LIMIT_MS = 5_000  # The client pings after this much quiet.
# The client pings sooner while a command awaits its answer, and while the player is short of time.
_SHORT_QUIET_LIMIT_MS = 1_000
# A program that is starting slows the very first ping, so better samples of the time follow soon.
_FIRST_PINGS_EVERY_MS = 500
# A busy socket is never quiet, so it is pinged this often to keep the estimate of the server's time fresh.
_TIME_PING_EVERY_MS = 60_000
_SILENCE_LIMIT_MS = 10_000  # The client never waits longer than this for a pong or a handshake.
# The client leaves a service that says nothing for this long after a request.
_ANSWER_LIMIT_MS = 2_500
# After a server's fault the clocks stand for 5 s. In that time the client can leave one service and try two.
_UNAVAILABLE_LIMIT_MS = 1_500
_LONGEST_RECONNECT_MS = 1_500


class ConnectionOwner(Protocol):
    def permit_opening(self) -> bool:
        """Is asked before each socket is opened."""

    def is_awaiting_answer(self) -> bool: ...

    def is_short_of_time(self) -> bool: ...

    def on_online(self) -> None: ...

    def on_message(self, message: Message) -> None: ...

    def on_lost(self) -> None: ...


class Connection:
    def __init__(self, url: str, platform: Platform, tokens: Tokens, owner: ConnectionOwner) -> None:
        self.time = ServerTime(platform)
        self.is_online = False  # The socket is open and, if there is a token, signed in.
        self.token: str | None = None  # This socket has presented this token.
        self._url, self._platform, self._tokens, self._owner = url, platform, tokens, owner
        self._timers = Timers(platform)
        self._socket: Socket | None = None
        self._is_used = self._is_open = False
        self._failures = 0
        self._ping_sent_ms: float | None = None

    def open_if_idle(self) -> None:
        """Opens the socket, unless it is open or a reconnect is due."""
        if self._socket is None and not self._timers.is_running("reconnect"):
            self._open()

    def open_if_used(self) -> None:
        """A client that has only ever used HTTP gets no socket."""
        if self._is_used:
            self.open_if_idle()

    def sign_in_again(self) -> None:
        """A socket belongs to one player, so a token that may be another's needs a new socket."""
        if self._is_open:
            self._open()

    def probe(self) -> None:
        """Opens the socket now, or gives an open socket a short time to answer a ping."""
        # A try that follows a failure may hang on a network that has just been replaced.
        if self._socket is None or (not self.is_online and self._failures):
            self._open()
        if self.is_online:
            self._ping()
            self._await_word()

    def ask(self, message: Message) -> None:
        """Writes a request. The socket outlasts a slow answer, as long as the service answers a ping meanwhile."""
        if self.is_online:
            self.write(message)
            self._await_word()
            self._timers.start_if_idle("short quiet", _SHORT_QUIET_LIMIT_MS, self._check_after_short_quiet)

    def write(self, message: Message) -> None:
        """While offline the message is dropped."""
        if self.is_online and self._socket is not None:
            self._socket.send(json.dumps(message))

    def note_unavailable(self) -> None:
        """The service is left, unless it soon shows that it works."""
        self._timers.start_if_idle("unavailable", _UNAVAILABLE_LIMIT_MS, self.reconnect)

    def reconnect(self) -> None:
        self.close()
        wait_ms = back_off_ms(self._platform, self._failures, _LONGEST_RECONNECT_MS)
        self._timers.start("reconnect", wait_ms, self._open)
        self._failures += 1
        self._owner.on_lost()

    def close(self) -> None:
        socket = self._socket
        self._timers.stop_all()
        self._socket = self._ping_sent_ms = self.token = None
        self.is_online = self._is_open = False
        if socket is not None:
            socket.close()

    def _open(self) -> None:
        def while_current(action: Callable[..., None]) -> Callable[..., None]:
            return lambda *given: action(*given) if socket is self._socket else None

        self.close()
        if not self._owner.permit_opening():
            return
        listener = SocketListener(
            while_current(self._note_open), while_current(self._receive), while_current(self.reconnect)
        )
        socket = self._socket = self._platform.open_socket(self._url, listener)
        self._is_used = True
        # The limit grows with each failure, since a poor network may need longer to get through at all.
        self._await_word(min(_SILENCE_LIMIT_MS, _ANSWER_LIMIT_MS * (1 + self._failures)))

    def _note_open(self) -> None:
        self._is_open = True
        self._platform.spawn(self._sign_in(self._socket))

    async def _sign_in(self, socket: Socket | None) -> None:
        try:
            token = await self._tokens.usable()
        except Exception:
            if socket is self._socket:
                self.reconnect()  # The next socket asks the app for a token again.
            raise
        if socket is None or socket is not self._socket:
            return
        self.token = token
        if token:
            socket.send(json.dumps({"type": "auth", "token": token}))
        else:
            self._go_online(None)

    def _go_online(self, server_ms: int | None) -> None:
        self.is_online = True
        self.time.restart(server_ms)
        self._ping()
        self._owner.on_online()

    def _receive(self, text: str) -> None:
        message: Message = json.loads(text)
        self._timers.stop("answer")
        self._timers.start("short quiet", _SHORT_QUIET_LIMIT_MS, self._check_after_short_quiet)
        self._timers.start("quiet", _QUIET_LIMIT_MS, self._check)
        if message["type"] == "pong":
            self._pong(message["now"])
            return
        # A service that has lost Redis still answers pings, so only other messages show that it works.
        if message["type"] != "error" or message["code"] != "unavailable":
            self._timers.stop("unavailable")
        # A socket that is online gets another `hello` for each renewed token, and has missed nothing.
        if message["type"] == "hello" and not self.is_online:
            self._go_online(message["now"])
        self._owner.on_message(message)

    def _await_word(self, limit_ms: int = _ANSWER_LIMIT_MS) -> None:
        self._timers.start_if_idle("answer", limit_ms, self.reconnect)

    def _check(self) -> None:
        """A player's game can start at any time. Only a spectator, who has no clock, gives a ping longer."""
        if self.token:
            self.probe()
        else:
            self._ping()

    def _check_after_short_quiet(self) -> None:
        if self._owner.is_short_of_time() or self._owner.is_awaiting_answer():
            self.probe()

    def _ping(self) -> None:
        if self._ping_sent_ms is None:
            self._ping_sent_ms = self._platform.now_ms()
            self.write({"type": "ping"})
            self._timers.start("silence", _SILENCE_LIMIT_MS, self.reconnect)

    def _pong(self, server_ms: int) -> None:
        if self._ping_sent_ms is None:
            return
        self.time.add_sample(server_ms, self._platform.now_ms() - self._ping_sent_ms)
        self._ping_sent_ms, self._failures = None, 0
        self._timers.stop("silence")
        next_ping_ms = _FIRST_PINGS_EVERY_MS if self.time.sample_count < 3 else _TIME_PING_EVERY_MS
        self._timers.start("ping", next_ping_ms, self._check)
