"""Stores each move with its delays, and holds back a flag until the commands that came in time are stored."""

import asyncio
import contextlib
import time

from msgspec.structs import replace

from games import commands, deadlines
from games.errors import NoSuchGame
from games.game import Game, Step
from games.moves import first_answer
from runtime.errors import Unavailable
from runtime.tasks import Tasks
from services.fair_time.arrivals import Arrivals
from services.fair_time.ledger import BOOKED_MS, NOTICED_MS, Ledger
from services.fair_time.resends import RESEND_MS, TurnedAway
from services.live.hub import Hub
from store.fleet.clearance import PATIENCE_S
from store.fleet.heartbeats import Heartbeats
from store.fleet.presence import Presence
from store.games.commit_loop import Games
from store.games.records import Records
from store.keys import partition_of
from store.transport.time import TimeBase

_POLL_S = 0.005


class FairTime:
    def __init__(
        self,
        time: TimeBase,
        heartbeats: Heartbeats,
        presence: Presence,
        records: Records,
        games: Games,
        tasks: Tasks,
        hub: Hub,
        ledger: Ledger,
        arrivals: Arrivals,
    ) -> None:
        self._time, self._heartbeats, self._presence = time, heartbeats, presence
        self._records, self._games, self._tasks = records, games, tasks
        self._hub, self._ledger, self._arrivals = hub, ledger, arrivals
        self._under_way: dict[str, list[int]] = {}  # the arrival times of unfinished commands, by game id

    def begin(self, game_id: str, arrived_ms: int) -> None:
        """Notes a command as under way. Until `end`, no flag falls for a deadline after its arrival."""
        if game_id in self._under_way:
            self._under_way[game_id].append(arrived_ms)
        else:
            self._under_way[game_id] = [arrived_ms]

    def end(self, game_id: str, arrived_ms: int) -> None:
        if len(arrivals := self._under_way[game_id]) == 1:
            del self._under_way[game_id]
        else:
            arrivals.remove(arrived_ms)

    async def commit(self, game_id: str, move: commands.Move, arrived_ms: int) -> tuple[Game, list[Step]]:
        """Stores a move as `Games.commit` does, but charges neither player for this service's delay."""
        ledger = self._ledger
        now_ms = self._time.now_ms()
        can_carry = ledger.has_any(game_id) and self._is_in_time(game_id, move.player, arrived_ms)
        waits = ledger.take(game_id, move.player) if can_carry else []
        if waits or now_ms - arrived_ms >= NOTICED_MS:
            move = replace(move, delays=commands.Delays(arrived_ms, now_ms, waits))
        steps: list[Step] = []
        try:
            game, steps = await self._games.commit(game_id, move, arrived_ms)
        except Unavailable:
            self.turned_away(game_id, move.player, arrived_ms, move.ply)
            raise
        finally:
            if move.delays is not None:
                self._owe_what_was_not_carried(game_id, move.player, move.delays, steps)
        if not steps and (first := first_answer(game, move)):
            # The player sent this move again to another service, and that later copy was stored first.
            ledger.owe(game_id, move.player, arrived_ms, first.after.at_ms)
        elif steps and self._time.now_ms() - now_ms >= BOOKED_MS:
            self._owe_for_slow_commit(steps[0].after)
        return game, steps

    def turned_away(self, game_id: str, player_id: str, arrived_ms: int, ply: int | None = None) -> None:
        """Gives a player free time to resend a move that could not be stored, since they have chosen it."""
        game, now_ms = self._records.cached(game_id), self._time.now_ms()
        if ply is None and game is not None and game.seat_to_move.id == player_id:
            ply = game.ply + 1
        move = TurnedAway(player_id, ply, now_ms)
        self._ledger.owe(game_id, player_id, arrived_ms, now_ms + RESEND_MS, turned_away=move)

    def _is_in_time(self, game_id: str, player_id: str, arrived_ms: int) -> bool:
        """Whether the move beats its deadline without any credit.

        Only then may the player's waits be stored with it. Otherwise they must stay in the ledger, where the
        ruling on the flag finds them and books them first.
        """
        game = self._records.cached(game_id)
        if game is None or game.seat_to_move.id != player_id:
            return False
        return arrived_ms < (deadlines.deadline_ms(game, 0) or 0)

    def _owe_what_was_not_carried(
        self, game_id: str, player_id: str, delays: commands.Delays, steps: list[Step]
    ) -> None:
        """Returns to the ledger the waits that the move did not store.

        A move that was not stored used no waits. A stored move uses only the waits since the clock was set.
        """
        if not steps:
            for start_ms, end_ms in delays.waits:
                self._ledger.owe(game_id, player_id, start_ms, end_ms)
            return
        clock = steps[0].before.clock
        if clock is None or clock.running is None:
            return  # No clock was running, and the move came in time, so the waits cost nothing.
        for start_ms, end_ms in (*delays.waits, (delays.arrived_ms, delays.handled_ms)):
            if start_ms < clock.at_ms:
                self._ledger.owe(game_id, player_id, start_ms, min(end_ms, clock.at_ms))

    def _owe_for_slow_commit(self, game: Game) -> None:
        """Credits the opponent the time that storing a move took.

        Nobody can have heard of the move before Redis stored it, even if they watch without a token.
        """
        if game.outcome is not None or not game.seat_to_move.is_account:
            return
        began_ms, stored_ms = game.timed_from_ms, self._time.now_ms()
        beats = self._heartbeats.of(partition_of(game.id))
        if all(term == beats.term for term in beats.live_terms()):
            self._ledger.owe(game.id, game.seat_to_move.id, began_ms, stored_ms)
            return
        if stored_ms > self._arrivals.on_time_until_ms:
            # This loop is running late, so other services may have heard of the move sooner than it did.
            stored_ms = self._arrivals.read_until_ms
        self.begin(game.id, began_ms)
        self._tasks.spawn(self._owe_unless_connected(game, began_ms, stored_ms))

    async def _owe_unless_connected(self, game: Game, began_ms: int, stored_ms: int) -> None:
        """Credits a slow commit, unless a service was serving the player.

        Such a service knows when it told them, which is more exact: perhaps only Redis's answer was slow.
        """
        try:
            with contextlib.suppress(Unavailable):
                presence = await self._presence.find(game.seat_to_move.id)
                if presence.terms or began_ms <= presence.seen_ms <= stored_ms:
                    return
            self._ledger.owe(game.id, game.seat_to_move.id, began_ms, stored_ms)
        finally:
            self.end(game.id, began_ms)

    async def catch_up(self, game_id: str, deadline_ms: int) -> bool:
        """Stores all that had reached this service for the game by its deadline. Returns whether it could."""
        # Short waits are worth an event only if they save a move from the flag. So the flag is put off by
        # their sum, to see whether such a move comes.
        extended_ms = deadline_ms + self._ledger.short_waits_ms(game_id)
        await asyncio.sleep(max(0, extended_ms - self._time.now_ms()) / 1000)
        await self._arrivals.catch_up()
        with contextlib.suppress(NoSuchGame):
            await self._hub.deliver_all(game_id)  # The player may not even have been told of their turn.
        await asyncio.sleep(0)  # A delivery is noted in the next turn of the loop.
        give_up_s = time.monotonic() + PATIENCE_S
        while min(self._under_way.get(game_id, [deadline_ms])) < deadline_ms:
            if time.monotonic() > give_up_s:
                return False
            await asyncio.sleep(_POLL_S)
        saves_a_move = min(self._under_way.get(game_id, [extended_ms])) < extended_ms
        return await self._ledger.book(game_id, deadline_ms, least_ms=0 if saves_a_move else BOOKED_MS)
