"""Notes when each player is sent the move that they must answer. They are owed the time until then."""

import asyncio
from collections.abc import Callable

from games.game import FREE_PLIES, Game
from runtime.pacing import Pacer
from services.fair_time.arrivals import Arrivals
from services.fair_time.ledger import BOOKED_MS, NOTICED_MS, Ledger
from services.fair_time.told_turns import ToldTurns
from services.live.packets import Packet
from store.games.records import Records
from store.transport.time import TimeBase

Transport = asyncio.BaseTransport | None


class Deliveries:
    def __init__(
        self,
        time: TimeBase,
        pacer: Pacer,
        records: Records,
        ledger: Ledger,
        arrivals: Arrivals,
        told_turns: ToldTurns,
    ) -> None:
        self._time, self._pacer, self._records = time, pacer, records
        self._ledger, self._arrivals, self._told_turns = ledger, arrivals, told_turns
        self._loop = asyncio.get_running_loop()

    def told(
        self,
        game: Game,
        player_id: str | None,
        transport: Transport,
        asked_ms: int = 0,
        queued_ms: int | None = None,
    ) -> None:
        """Notes that the player is being sent this game. If it is their turn, they are owed the wait for it.

        The wait starts no earlier than `asked_ms`, when they asked for the game. `queued_ms` is when the
        output was queued, if it may have been written already.
        """
        if game.outcome is not None or game.seat_to_move.id != player_id:
            return
        if self._told_turns.is_news(game):
            self._told_turns.note(game)
            since_ms = max(game.timed_from_ms, asked_ms + self._self_inflicted_ms())
            self._owe(game.setup.id, player_id, since_ms, transport, queued_ms)

    def knows(self, game: Game, player_id: str | None, since: str | int | None) -> None:
        """If the cursor shows that the player knows of their turn, telling them again earns no credit."""
        seq = str(since).partition("-")[0]
        if seq.isdecimal() and len(seq) < 10 and game.turn_seq <= int(seq) <= game.seq:
            self.told(game, player_id, None)

    def told_once_written(self, game: Game, transport: Transport) -> None:
        """Calls `told` for the player to move, once the event that is queued for them has been written."""
        self._loop.call_soon(self.told, game, game.seat_to_move.id, transport, 0, self._time.now_ms())

    def told_of_start(self, game: Game, player_id: str | None, transport: Transport, heard_ms: int) -> None:
        """Notes that `game_started` is queued for a player. The news reached this service at `heard_ms`."""
        if game.ply < FREE_PLIES:
            self._loop.call_soon(self.told, game, player_id, transport, heard_ms, self._time.now_ms())

    def telling(
        self, deliver: Callable[[Packet], None], player_id: str | None, transport: Transport
    ) -> Callable[[Packet], None]:
        """Wraps the `deliver` of a stream or a held request, so that the delivery of a new turn is noted.

        `deliver` only wakes the task that writes, so the note is scheduled to run after that task.
        """

        def deliver_and_note(packet: Packet) -> None:
            deliver(packet)
            if packet.begins_turn and packet.game.seat_to_move.id == player_id:
                self.told_once_written(packet.game, transport)

        return deliver_and_note

    def kept_waiting(
        self, game_id: str, player_id: str, transport: Transport, since_ms: int, game: Game | None = None
    ) -> None:
        """Credits a player's wait for the answer to a request, if their turn may have begun during that wait.

        A request sent during their turn earns nothing, or a stream of slow requests would stop the clock. Nor
        does one about a game that is not cached here, since whose turn it was is then unknown.
        """
        game = game or self._records.cached(game_id)
        if game is None or game.outcome is not None or game.find_side(player_id) is None:
            return
        began_ms, opponents_turn = game.turn_began_ms, 0
        if game.seat_to_move.id != player_id:
            # The cached game may be stale, so the player's turn may have begun since its last entry.
            since_ms, opponents_turn = max(since_ms, game.at_ms), game.turn_seq
        elif since_ms <= began_ms and self._told_turns.is_news(game):
            since_ms = began_ms
        else:
            return
        self._owe(game_id, player_id, since_ms + self._self_inflicted_ms(), transport, None, opponents_turn)

    def _self_inflicted_ms(self) -> int:
        """Returns how long the current request waited behind its own address's flood. That is not owed."""
        share = self._pacer.current
        return round(share.held_s * 1000) if share and share.is_limited else 0

    def _owe(
        self,
        game_id: str,
        player_id: str,
        since_ms: int,
        transport: Transport,
        queued_ms: int | None,
        opponents_turn: int = 0,
    ) -> None:
        end_ms = self._time.now_ms()
        if end_ms - since_ms < NOTICED_MS or transport is None:
            return
        if end_ms - since_ms >= BOOKED_MS:  # For a shorter wait, asking the kernel would change little.
            end_ms = self._arrivals.end_of_wait_ms(transport, queued_ms)
        self._ledger.owe(game_id, player_id, since_ms, end_ms, opponents_turn)
