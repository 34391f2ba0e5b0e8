"""Stores the debts that no move has taken along, each as an entry of its own."""

import asyncio
import contextlib
from collections import OrderedDict
from collections.abc import Callable

from games.errors import NoSuchGame
from runtime.errors import Unavailable
from runtime.pacing import CREDITS, Pacer, Share
from runtime.tasks import Tasks
from services.fair_time.account import Account, Debt, Resend, Return
from store.games.commit_loop import Games
from store.games.records import Records
from store.transport.time import TimeBase

_LOOK_INTERVAL_S = 0.05
_BOOKINGS_AT_ONCE = 64


class Booking:
    def __init__(
        self,
        time: TimeBase,
        pacer: Pacer,
        records: Records,
        games: Games,
        tasks: Tasks,
        on_booked: Callable[[Account], None],
    ) -> None:
        self._time, self._pacer, self._records, self._games = time, pacer, records, games
        self._tasks, self._on_booked = tasks, on_booked
        self._owing: OrderedDict[Account, None] = OrderedDict()  # the accounts to look at, longest due first
        self._under_way: dict[Debt, asyncio.Task[None]] = {}
        self._is_running = False

    def look_at(self, account: Account) -> None:
        """Queues the account, so that its debts are booked as they fall due."""
        if account.worth_booking(self._records.cached(account.game_id)):
            self._owing[account] = None
            if not self._is_running:
                self._is_running = True
                self._tasks.spawn(self._book_as_due())

    def start(self, account: Account, debt: Debt, share: Share | None = None) -> "asyncio.Task[None]":
        if debt not in self._under_way:
            self._under_way[debt] = self._tasks.spawn(self._pacer.run(self._book(account, debt), share))
        return self._under_way[debt]

    async def book_now(self, account: Account, debts: list[Debt]) -> None:
        """A debt that could not be stored is still in the account afterwards."""
        for debt in debts:
            if debt in account.debts:
                await asyncio.wait([self.start(account, debt)])

    async def _book_as_due(self) -> None:
        """Books in turns with other work. A service that is behind thus leaves most debts for moves to carry."""
        share = Share(CREDITS)
        try:
            while self._owing:
                await asyncio.sleep(_LOOK_INTERVAL_S)
                unseen = len(self._owing)
                while unseen:
                    started: list[asyncio.Task[None]] = []
                    while unseen and len(started) < _BOOKINGS_AT_ONCE:
                        unseen -= 1
                        account, _ = self._owing.popitem(last=False)
                        due = account.due(self._records.cached(account.game_id), self._time.now_ms())
                        started += [self.start(account, debt, share) for debt in due]
                        self.look_at(account)
                    if started:
                        await asyncio.wait(started)
        finally:
            self._is_running = False

    async def _book(self, account: Account, debt: Debt) -> None:
        is_done, debt.is_being_booked = True, True
        try:
            if debt in account.debts:  # A move may have taken the debt while this waited for its turn.
                with contextlib.suppress(NoSuchGame):
                    await self._write(account, debt)
        except Unavailable:
            is_done = debt.is_being_booked = False
        finally:
            del self._under_way[debt]
            if is_done and debt in account.debts:
                account.debts.remove(debt)
            self._on_booked(account)

    async def _write(self, account: Account, debt: Debt) -> None:
        game_id, end_ms = account.game_id, debt.end_ms
        if isinstance(debt, Return):
            await self._games.credit_return(game_id, debt.player_id, debt.outages, end_ms)
            return
        if isinstance(debt, Resend):
            end_ms = account.resend_ends_ms(debt, await self._games.get(game_id))
        if debt.start_ms < end_ms:
            await self._games.credit_delay(game_id, debt.player_id, (debt.start_ms, end_ms))
