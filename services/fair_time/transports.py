"""The two adapters that feed the accounts: one for a WebSocket, and one for an HTTP request.

An adapter finds the instants, and `account.py` decides what they earn.
"""

import asyncio
import socket
from collections.abc import Callable

from clocks.spans import Span
from games.game import FREE_PLIES, Game
from services.fair_time.account import BOOKED_MS
from services.fair_time.ledger import Hold, Ledger
from services.live.packets import Packet

# A client gives up on an answer after 2.5 s. One that took nearly as long may not have reached it in time.
_SURELY_AWAITED_MS = 2_000


class _Timing:
    __slots__ = ("_connection", "_ledger")

    def __init__(self, ledger: Ledger, connection: socket.socket) -> None:
        self._ledger, self._connection = ledger, connection

    def written(self, game: Game, player_id: str, queued_ms: int, asked_ms: int = 0) -> None:
        """Notes that news of the game, which was queued at `queued_ms`, has been written."""
        ledger = self._ledger
        account = ledger.account_of(game.setup.id)
        account.written(game, player_id, asked_ms, self._end_of_wait_ms(game, asked_ms, queued_ms))
        ledger.review(account)

    def _answer(
        self, game: Game, player_id: str, asked_ms: int, since: str | int | None, door: tuple[Span, ...] = ()
    ) -> None:
        """Notes an answer that shows the game. `door` has the spans in which its socket waited to be let in."""
        ledger, side = self._ledger, game.find_side(player_id)
        if side is None:
            return
        account, asked_ms = ledger.account_of(game.setup.id), asked_ms + self._held_back_ms()
        seen = str(since).partition("-")[0]
        if seen.isdecimal() and len(seen) < 10:
            account.knows(game, player_id, int(seen))
        now_ms = ledger.time.now_ms()
        ledger.welcome(account, game, player_id, asked_ms, now_ms, door)
        account.let_in(game, player_id, door, now_ms)
        if now_ms - asked_ms < _SURELY_AWAITED_MS and self._connection.fileno() >= 0:
            account.served(side, asked_ms)
        account.written(game, player_id, asked_ms, self._end_of_wait_ms(game, asked_ms, None))
        ledger.review(account)

    def _owe_for_missing_news(self, game: Game, player_id: str, asked_ms: int) -> None:
        account = self._ledger.account_of(game.setup.id)
        written_ms = self._end_of_wait_ms(game, asked_ms, None)
        account.kept_waiting(game, player_id, asked_ms, self._held_back_ms(), written_ms)
        self._ledger.review(account)

    def _end_of_wait_ms(self, game: Game, asked_ms: int, queued_ms: int | None) -> int:
        """The kernel is asked only about a long wait, in which the client may have left."""
        now_ms = self._ledger.time.now_ms()
        if now_ms - max(asked_ms, game.turn_began_ms) < BOOKED_MS:
            return now_ms
        return self._ledger.arrivals.end_of_wait_ms(self._connection, queued_ms)

    def _held_back_ms(self) -> int:
        """Returns how long the running request waited behind its own address's flood. That is not owed."""
        share = self._ledger.pacer.current
        return round(share.held_s * 1000) if share and share.is_limited else 0


class SocketTiming(_Timing):
    """`once_written` runs a callback as soon as the frames that are queued on the socket have left."""

    __slots__ = ("_door", "_once_written")

    def __init__(self, ledger: Ledger, connection: socket.socket, once_written: Callable[..., None]) -> None:
        super().__init__(ledger, connection)
        self._once_written = once_written
        self._door: tuple[Span, ...] = ()

    def arrived(self, game_id: str, arrived_ms: int) -> Hold:
        return self._ledger.hold(game_id, arrived_ms)

    def let_in(self, arrived_ms: int) -> None:
        """Notes that the handshake, or the first `auth`, has been answered."""
        start_ms, now_ms = arrived_ms + self._held_back_ms(), self._ledger.time.now_ms()
        if start_ms < now_ms:
            self._door += ((start_ms, now_ms),)

    def caught_up(self, game: Game, player_id: str, asked_ms: int, since: str | int | None) -> None:
        """Notes that the answer to a `watch` has been written."""
        self._answer(game, player_id, asked_ms, since, self._door)

    def queued(self, game: Game, player_id: str, heard_ms: int = 0) -> None:
        """Notes that news of the game is queued for a player. They are owed nothing before `heard_ms`."""
        self._once_written(self.written, game, player_id, self._ledger.time.now_ms(), heard_ms)

    def queued_start(self, game: Game, player_id: str, heard_ms: int) -> None:
        """Notes that `game_started` is queued. The news reached this service at `heard_ms`."""
        if game.ply < FREE_PLIES:
            self.queued(game, player_id, heard_ms)

    def gave_up(self, game: Game | None, player_id: str, asked_ms: int = 0) -> None:
        """Notes that the socket closed while this service may still have lacked moves made after `game`."""
        if game is not None:
            self._owe_for_missing_news(game, player_id, asked_ms)


class RequestTiming(_Timing):
    __slots__ = ("_arrived_ms",)

    def __init__(self, ledger: Ledger, connection: socket.socket, arrived_ms: int) -> None:
        super().__init__(ledger, connection)
        self._arrived_ms = arrived_ms

    def arrived(self, game_id: str) -> Hold:
        return self._ledger.hold(game_id, self._arrived_ms)

    def turned_away(self, game_id: str, player_id: str) -> None:
        """Notes a move that is answered 503 before it reaches the commit loop. Call it within the hold."""
        ledger = self._ledger
        game, now_ms = ledger.records.cached(game_id), ledger.time.now_ms()
        ledger.account_of(game_id).turned_away(game, player_id, None, self._arrived_ms, now_ms)

    def shows(self, game: Game, player_id: str | None, since: str | None) -> None:
        """Notes that the answer is about to show this game."""
        if player_id is not None:
            self._answer(game, player_id, self._arrived_ms, since)
            self.kept_waiting(game, player_id)

    def kept_waiting(self, game: Game | None, player_id: str | None) -> None:
        """Notes an answer that may lack the opponent's move. Without the game, nothing is owed."""
        if game is not None and player_id is not None:
            self._owe_for_missing_news(game, player_id, self._arrived_ms)

    def telling(self, deliver: Callable[[Packet], None], player_id: str | None) -> Callable[[Packet], None]:
        """Wraps the `deliver` of a stream or a held request, so that what it writes is noted."""

        def deliver_and_note(packet: Packet) -> None:
            deliver(packet)
            game = packet.game
            # The end of a game is noted too, so that its account can be dropped.
            if player_id and (game.outcome or (packet.begins_turn and game.seat_to_move.id == player_id)):
                self._once_written(game, player_id, 0)

        return deliver_and_note

    def queued_start(self, game: Game, player_id: str, heard_ms: int) -> None:
        """Notes that a stream has queued the start of a game. The news reached this service at `heard_ms`."""
        if game.ply < FREE_PLIES:
            self._once_written(game, player_id, heard_ms)

    def _once_written(self, game: Game, player_id: str, asked_ms: int) -> None:
        """Queueing has woken the task that writes, so this note runs just after that task."""
        queued_ms = self._ledger.time.now_ms()
        asyncio.get_running_loop().call_soon(self.written, game, player_id, queued_ms, asked_ms)
