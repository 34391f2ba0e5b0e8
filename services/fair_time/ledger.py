"""The time that this service owes players, until a game's log has it.

A wait is usually stored with the player's next move, which costs no extra write. If that move does not come
soon, a longer wait is booked in an entry of its own, since the move may go to another service, or the flag
may be near.
"""

import asyncio
import contextlib
from collections import deque
from dataclasses import dataclass

from clocks.spans import Span
from games.credits import BOOKED_WITHOUT_A_CLOCK_MS
from games.errors import NoSuchGame
from runtime.errors import Unavailable
from runtime.tasks import Tasks
from services.fair_time.resends import TurnedAway
from services.fair_time.told_turns import ToldTurns
from store.games.commit_loop import Games
from store.games.records import Records
from store.transport.link import REPLY_TIMEOUT_S
from store.transport.time import TimeBase

NOTICED_MS = 15  # A shorter wait is part of any ordinary move, and is not credited.
BOOKED_MS = 60  # A shorter wait is not worth an event of its own.
BOOK_AFTER_MS = 200  # how long a debt waits for the player's move before it is booked by itself
_LONGEST_COMMIT_MS = round(REPLY_TIMEOUT_S * 1000) + 500
_BOOKINGS_AT_ONCE = 64  # The bound keeps a service that is behind from falling further behind.
_RETRY_S = 0.1
_MOST_GAMES = 50_000
_MOST_DEBTS_A_GAME = 4  # Past this number, a game's short debts are dropped.


@dataclass(slots=True, eq=False)
class _Debt:
    game_id: str
    player_id: str
    start_ms: int
    end_ms: int
    queued_ms: int
    opponents_turn: int = 0  # the `turn_seq` of a turn of the opponent's that had begun by `start_ms`
    turned_away: TurnedAway | None = None  # set if the debt is the time allowed for sending this move again
    booking: asyncio.Task[None] | None = None

    @property
    def length_ms(self) -> int:
        return self.end_ms - self.start_ms


class Ledger:
    def __init__(
        self, time: TimeBase, records: Records, games: Games, tasks: Tasks, told_turns: ToldTurns
    ) -> None:
        self._time, self._records, self._games = time, records, games
        self._tasks, self._told_turns = tasks, told_turns
        self._debts: dict[str, list[_Debt]] = {}  # by game id
        self._to_book: deque[_Debt] = deque()
        self._is_booking = False

    def owe(
        self,
        game_id: str,
        player_id: str,
        start_ms: int,
        end_ms: int,
        opponents_turn: int = 0,
        turned_away: TurnedAway | None = None,
    ) -> None:
        """Notes that the player was kept waiting. A wait outside their turn does no harm."""
        if end_ms - start_ms < NOTICED_MS:
            return
        if len(self._debts) >= _MOST_GAMES:  # Nearly all of them are short waits in games that have ended.
            self._debts = {
                debt.game_id: self._debts[debt.game_id] for debt in self._to_book if self._is_owed(debt)
            }
        debts = self._debts.setdefault(game_id, [])
        for debt in debts.copy():
            if debt.player_id != player_id or debt.booking or bool(debt.turned_away) != bool(turned_away):
                continue
            if start_ms <= debt.end_ms and debt.start_ms <= end_ms:
                start_ms, end_ms = min(start_ms, debt.start_ms), max(end_ms, debt.end_ms)
                opponents_turn = min(opponents_turn, debt.opponents_turn)
                debts.remove(debt)
            elif debt.length_ms < BOOKED_MS and len(debts) >= _MOST_DEBTS_A_GAME:
                debts.remove(debt)
        now_ms = self._time.now_ms()
        debts.append(debt := _Debt(game_id, player_id, start_ms, end_ms, now_ms, opponents_turn, turned_away))
        if end_ms - start_ms >= BOOKED_MS:
            self._to_book.append(debt)
            if not self._is_booking:
                self._is_booking = True
                self._tasks.spawn(self._book_in_turn())

    def take(self, game_id: str, player_id: str) -> list[Span]:
        """Hands over the player's waits, to be stored with their move. `owe` again any that are not stored.

        Waits that are being booked are included, since the move would make their commit retry, and may end
        the game. The time allowed for sending a move again is left out, since only the stored game shows
        where that time ends.
        """
        taken: list[Span] = []
        kept: list[_Debt] = []
        for debt in self._debts.pop(game_id, ()):
            can_ride = debt.player_id == player_id and not debt.turned_away
            if can_ride and (start_ms := self._costly_from_ms(debt)) < debt.end_ms:
                taken.append((start_ms, debt.end_ms))
            if not can_ride or debt.booking:
                kept.append(debt)
        if kept:
            self._debts[game_id] = kept
        return taken

    def has_any(self, game_id: str) -> bool:
        return game_id in self._debts

    def short_waits_ms(self, game_id: str) -> int:
        """Returns the sum of the game's waits that are too short to get an event of their own."""
        return sum(debt.length_ms for debt in self._debts.get(game_id, ()) if debt.length_ms < BOOKED_MS)

    async def book(self, game_id: str, before_ms: int, *, least_ms: int) -> bool:
        """Stores now the waits that began before `before_ms`. Returns whether all of them were stored."""

        def wanted() -> list[_Debt]:
            debts = self._debts.get(game_id, ())
            return [debt for debt in debts if debt.start_ms < before_ms and debt.length_ms >= least_ms]

        for debt in wanted():
            await self._book(debt)
        return not wanted()

    async def _book_in_turn(self) -> None:
        try:
            while self._to_book:
                due_ms = self._time.now_ms() - BOOK_AFTER_MS
                batch: list[_Debt] = []
                while (
                    self._to_book and self._to_book[0].queued_ms <= due_ms and len(batch) < _BOOKINGS_AT_ONCE
                ):
                    if not self._is_owed(debt := self._to_book.popleft()) or self._can_await_the_timer(debt):
                        continue
                    if self._may_await_a_move(debt):
                        debt.queued_ms = self._time.now_ms()
                        self._to_book.append(debt)
                    else:
                        batch.append(debt)
                await asyncio.gather(*map(self._book, batch))
                failed = list(filter(self._is_owed, batch))
                self._to_book += failed
                if failed or not batch:
                    await asyncio.sleep(_RETRY_S)
        finally:
            self._is_booking = False

    def _costly_from_ms(self, debt: _Debt) -> int:
        """Returns the debt's start, moved past any part that is known to lie in the opponent's turn.

        That part cost the player nothing, and booking it would only add to the load of a slow service.
        """
        game = self._records.cached(debt.game_id) if debt.opponents_turn else None
        if game is None or game.turn_seq != debt.opponents_turn + 1 or game.takebacks.last_seq:
            return debt.start_ms
        return max(debt.start_ms, game.moved_ms or 0)

    def _can_await_the_timer(self, debt: _Debt) -> bool:
        """Whether the debt can stay unbooked until the turn's timer runs out.

        While no clock runs, a short wait matters only if that happens, and `book` is called then.
        """
        game = self._records.cached(debt.game_id)
        return (
            game is not None
            and not game.is_clock_running
            and game.seat_to_move.id == debt.player_id
            and debt.length_ms < BOOKED_WITHOUT_A_CLOCK_MS
            and len(self._debts[debt.game_id]) <= _MOST_DEBTS_A_GAME
        )

    def _may_await_a_move(self, debt: _Debt) -> bool:
        """Whether the opponent's move may be dated before the wait's end, and still be on its way to Redis.

        If the wait were booked ahead of that move, it would find the player's clock standing, and be lost.
        """
        game = self._records.cached(debt.game_id)
        return (
            game is not None
            and game.outcome is None
            and game.seat_to_move.id != debt.player_id
            and (game.moved_ms or 0) <= debt.start_ms
            and self._time.now_ms() < debt.end_ms + _LONGEST_COMMIT_MS
        )

    async def _book(self, debt: _Debt) -> None:
        if self._is_owed(debt):
            debt.booking = debt.booking or self._tasks.spawn(self._write(debt))
            await asyncio.wait([debt.booking])

    async def _write(self, debt: _Debt) -> None:
        try:
            with contextlib.suppress(NoSuchGame):
                games, end_ms = self._games, debt.end_ms
                if debt.turned_away:
                    game = await games.get(debt.game_id)
                    side = game.find_side(debt.player_id)
                    told_seq = 0 if side is None else self._told_turns.last_seq(game.id, side)
                    end_ms = debt.turned_away.free_until_ms(game, told_seq)
                if debt.start_ms < end_ms:
                    await games.credit_delay(debt.game_id, debt.player_id, (debt.start_ms, end_ms))
        except Unavailable:
            debt.booking = None
        finally:
            if debt.booking is not None and self._is_owed(debt):
                self._remove(debt)

    def _is_owed(self, debt: _Debt) -> bool:
        return debt in self._debts.get(debt.game_id, ())

    def _remove(self, debt: _Debt) -> None:
        self._debts[debt.game_id].remove(debt)
        if not self._debts[debt.game_id]:
            del self._debts[debt.game_id]
