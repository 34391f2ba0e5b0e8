"""When each player was sent the move that they must answer. Until then they are owed their time."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable

from games.game import FREE_PLIES, Game
from services.fair_time.arrivals import Arrivals
from services.fair_time.ledger import BOOKED_MS, NOTICED_MS, Ledger
from services.live.packets import Packet
from store.store import Store

Transport = asyncio.BaseTransport | None
_MOST_SEATS = 50_000


class Deliveries:
    def __init__(self, store: Store, ledger: Ledger, arrivals: Arrivals) -> None:
        self._store, self._ledger, self._arrivals = store, ledger, arrivals
        self._loop = asyncio.get_running_loop()
        # The `turn_seq` and the start of the last turn that each seat was told of, with the stalest seat first.
        # The key is a game's id and a side, since a seat can pass from a guest to an account in mid-turn.
        self._told: OrderedDict[tuple[str, int], tuple[int, int]] = OrderedDict()
        # A turn that began by this instant may have been dropped from `_told`, so it earns no credit.
        self._forgotten_until_ms = 0
        ledger.told_seq = lambda game_id, side: self._told.get((game_id, side), (0, 0))[0]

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
        seat, began_ms = (game.setup.id, game.position.turn), game.turn_began_ms
        if self._is_news(seat, game.turn_seq, began_ms):
            self._told[seat] = (game.turn_seq, began_ms)
            self._told.move_to_end(seat)
            if len(self._told) > _MOST_SEATS:
                _, (_, stalest_ms) = self._told.popitem(last=False)
                self._forgotten_until_ms = max(self._forgotten_until_ms, stalest_ms)
            since_ms = max(game.timed_from_ms, asked_ms + self._self_inflicted_ms())
            self._owe(game.setup.id, player_id, since_ms, transport, queued_ms)

    def knows(self, game: Game, player_id: str | None, since: str | int | None) -> None:
        """If the player's cursor shows that they have heard of their turn elsewhere, it is no news here."""
        seq = str(since).partition("-")[0]
        if seq.isdecimal() and len(seq) < 10 and game.turn_seq <= int(seq) <= game.seq:
            self.told(game, player_id, None)

    def told_once_written(self, game: Game, transport: Transport) -> None:
        """For the player to move, once their event is queued. Its write is scheduled, and the note must follow that."""
        self._loop.call_soon(self.told, game, game.seat_to_move.id, transport, 0, self._store.time.now_ms())

    def told_of_start(self, game: Game, player_id: str | None, transport: Transport, heard_ms: int) -> None:
        """Notes that `game_started` is queued for a player. This service heard of the game at `heard_ms`."""
        if game.ply < FREE_PLIES:
            since_ms, now_ms = self._arrivals.of_notice(heard_ms), self._store.time.now_ms()
            self._loop.call_soon(self.told, game, player_id, transport, since_ms, now_ms)

    def telling(
        self,
        deliver: Callable[[Packet], None],
        player_id: str | None,
        transport: Transport,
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
        """A request of the player's is being answered, and their turn may have begun while they waited for that.

        One sent during the turn earns nothing, or a stream of slow requests would stop the clock.
        Nor does one about a game that this service does not hold, since whose turn it was is then unknown.
        """
        game = game or self._store.records.cached(game_id)
        if game is None or game.outcome is not None or game.find_side(player_id) is None:
            return
        seat, began_ms, opponents_turn = (game_id, game.position.turn), game.turn_began_ms, 0
        if game.seat_to_move.id != player_id:
            # The cached game may be stale: their turn could have begun any time after its last entry.
            since_ms, opponents_turn = max(since_ms, game.at_ms), game.turn_seq
        elif since_ms <= began_ms and self._is_news(seat, game.turn_seq, began_ms):
            since_ms = began_ms
        else:
            return
        self._owe(game_id, player_id, since_ms + self._self_inflicted_ms(), transport, None, opponents_turn)

    def _is_news(self, seat: tuple[str, int], turn_seq: int, began_ms: int) -> bool:
        """Whether this service surely has not sent the seat that turn. A repeat earns no credit."""
        last = self._told.get(seat)
        return began_ms > self._forgotten_until_ms if last is None else last[0] != turn_seq

    def _self_inflicted_ms(self) -> int:
        """How long the request in hand has waited behind its own address's flood, which must not stop a clock."""
        share = self._store.pacer.current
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
        end_ms = self._store.time.now_ms()
        if end_ms - since_ms < NOTICED_MS or transport is None:
            return
        if end_ms - since_ms >= BOOKED_MS:  # the kernel could take little off a shorter wait
            end_ms = self._arrivals.end_of_wait_ms(transport, queued_ms)
        self._ledger.owe(game_id, player_id, since_ms, end_ms, opponents_turn)
