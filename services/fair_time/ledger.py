"""This service's accounts, and the I/O that they need: storing a move, and clearing a flag."""

import asyncio
import contextlib
import time
from collections import OrderedDict

from msgspec.structs import replace

from clocks.spans import Span
from games import commands
from games.errors import NoSuchGame
from games.game import Game, Step
from runtime.errors import Unavailable
from runtime.pacing import Pacer
from runtime.tasks import Tasks
from services.fair_time.account import BOOKED_MS, NOTICED_MS, Account
from services.fair_time.arrivals import Arrivals
from services.fair_time.booking import Booking
from services.live.hub import Hub
from store.fleet.clearance import PATIENCE_S
from store.fleet.heartbeats import Heartbeats
from store.fleet.presence import Presence
from store.games.commit_loop import Games
from store.games.records import Records
from store.keys import partition_of
from store.transport.time import TimeBase

_POLL_S = 0.005
_NEVER_MS = 2**62
_MOST_ACCOUNTS = 30_000  # An account is dropped when its game is seen to end, so few ever reach this bound.


class Hold:
    """A command that is under way. Until it is released, no flag falls for a later deadline."""

    __slots__ = ("_account", "_arrived_ms", "_ledger")

    def __init__(self, ledger: "Ledger", account: Account, arrived_ms: int) -> None:
        self._ledger, self._account, self._arrived_ms = ledger, account, arrived_ms
        account.arrived(arrived_ms)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        self._account.answered(self._arrived_ms)
        self._ledger.review(self._account)


class Ledger:
    def __init__(
        self,
        time: TimeBase,
        heartbeats: Heartbeats,
        presence: Presence,
        pacer: Pacer,
        records: Records,
        games: Games,
        tasks: Tasks,
        hub: Hub,
        arrivals: Arrivals,
    ) -> None:
        self.time, self.pacer, self.records, self.arrivals = time, pacer, records, arrivals
        self._heartbeats, self._presence, self._games = heartbeats, presence, games
        self._tasks, self._hub, self._returns = tasks, hub, heartbeats.returns
        self._booking = Booking(time, pacer, records, games, tasks, self.review)
        self._accounts: OrderedDict[str, Account] = OrderedDict()  # by game id, the least lately used first
        self._unknown_until_ms = 0  # A turn that began by then may have been told under a dropped account.

    def account_of(self, game_id: str) -> Account:
        """Returns the game's account. Pass it to `review` after feeding it, before the next `await`."""
        accounts = self._accounts
        if (account := accounts.get(game_id)) is None:
            if len(accounts) >= _MOST_ACCOUNTS:
                self._make_room()
            account = accounts[game_id] = Account(game_id, self._unknown_until_ms)
        else:
            accounts.move_to_end(game_id)
        return account

    def review(self, account: Account) -> None:
        if account.debts:
            self._booking.look_at(account)
        elif account.is_blank and self._accounts.get(account.game_id) is account:
            del self._accounts[account.game_id]

    def hold(self, game_id: str, arrived_ms: int) -> Hold:
        return Hold(self, self.account_of(game_id), arrived_ms)

    async def commit(self, game_id: str, move: commands.Move, arrived_ms: int) -> tuple[Game, list[Step]]:
        """Stores a move as `Games.commit` does, but charges neither player for this service's delay.

        The caller must have a `Hold` on the game.
        """
        account = self.account_of(game_id)
        if arrived_ms <= self._returns.until_ms or (account.debts and account.returns()):
            await self._credit_return(account, move.player, arrived_ms)
        now_ms = self.time.now_ms()
        if delays := account.delays_for(self.records.cached(game_id), move.player, arrived_ms, now_ms):
            move = replace(move, delays=delays)
        try:
            game, steps = await self._games.commit(game_id, move, arrived_ms)
        except BaseException as error:
            now_ms = self.time.now_ms()
            account.stored(move, None, [], arrived_ms, now_ms)
            if isinstance(error, Unavailable):
                account.turned_away(self.records.cached(game_id), move.player, move.ply, arrived_ms, now_ms)
            raise
        stored_ms = self.time.now_ms()
        account.stored(move, game, steps, arrived_ms, stored_ms)
        if steps and stored_ms - now_ms >= BOOKED_MS:
            self._owe_for_slow_commit(account, steps[0].after, stored_ms)
        return game, steps

    def welcome(
        self,
        account: Account,
        game: Game,
        player_id: str,
        asked_ms: int,
        now_ms: int,
        door: tuple[Span, ...] = (),
    ) -> None:
        """Notes a player who is back after an outage, if this is one. They came before their wait at the `door`."""
        returns = self._returns
        came_ms = asked_ms - returns.excused_ms(door) if door else asked_ms
        if came_ms <= returns.until_ms and account.came_back(
            game, player_id, returns.awaited_at(came_ms), now_ms
        ):
            if now_ms - came_ms >= NOTICED_MS:
                returns.let_in(player_id, now_ms - came_ms, now_ms)
                self.pacer.note_rush()
            for debt in account.returns():
                self._booking.start(account, debt)  # The player is looking at a clock that shows too little.

    async def catch_up(self, game_id: str, deadline_ms: int) -> bool:
        """Stores all that had reached this service for the game by its deadline. Returns whether it could."""
        with self.hold(game_id, _NEVER_MS):  # This hold only keeps the account from being dropped.
            return await self._catch_up(self.account_of(game_id), deadline_ms)

    async def _catch_up(self, account: Account, deadline_ms: int) -> bool:
        # Short waits are worth an event only if they save a move from the flag. So the flag is put off by
        # their sum, to see whether such a move comes.
        extended_ms = deadline_ms + account.short_waits_ms
        await asyncio.sleep(max(0, extended_ms - self.time.now_ms()) / 1000)
        await self.arrivals.catch_up()
        with contextlib.suppress(NoSuchGame):
            # The player may not even have been told of their turn.
            await self._hub.deliver_all(account.game_id)
        await asyncio.sleep(0)  # Output is written, and noted, in the next turn of the loop.
        give_up_s = time.monotonic() + PATIENCE_S
        while account.has_command_before(deadline_ms):
            if time.monotonic() > give_up_s:
                return False
            await asyncio.sleep(_POLL_S)
        least_ms = 0 if account.has_command_before(extended_ms) else BOOKED_MS
        await self._booking.book_now(account, account.begun_before(deadline_ms, least_ms=least_ms))
        return not account.begun_before(deadline_ms, least_ms=least_ms)

    async def _credit_return(self, account: Account, player_id: str, arrived_ms: int) -> None:
        """Books a returning player's grace ahead of their move, which may be in time only because of it."""
        game_id = account.game_id
        if any(outage.free_until_ms < arrived_ms for outage in self._returns.awaited_at(arrived_ms)):
            with contextlib.suppress(Unavailable):  # The commit fails too then, and notes that.
                game = self.records.cached(game_id)
                # The cached copy may lack the opponent's move.
                if game is None or game.seat_to_move.id != player_id:
                    game = await self._games.get(game_id)
                self.welcome(account, game, player_id, arrived_ms, arrived_ms)
        await self._booking.book_now(account, account.returns())

    def _owe_for_slow_commit(self, account: Account, game: Game, stored_ms: int) -> None:
        """Credits the opponent the time that storing a move took.

        Nobody can have heard of the move before Redis stored it, even if they watch without a token.
        """
        if game.outcome is not None or not game.seat_to_move.is_account:
            return
        beats = self._heartbeats.of(partition_of(game.id))
        if all(term == beats.term for term in beats.live_terms()):
            account.owe(game.seat_to_move.id, game.timed_from_ms, stored_ms, stored_ms)
            return
        if stored_ms > self.arrivals.on_time_until_ms:
            # This loop is running late, so other services may have heard of the move sooner than it did.
            stored_ms = self.arrivals.read_until_ms
        hold = self.hold(game.id, game.timed_from_ms)
        self._tasks.spawn(self._owe_unless_connected(account, game, stored_ms, hold))

    async def _owe_unless_connected(self, account: Account, game: Game, stored_ms: int, hold: Hold) -> None:
        """Credits a slow commit, unless a service was serving the player.

        Such a service knows when it told them, which is more exact: perhaps only Redis's answer was slow.
        """
        player_id, began_ms = game.seat_to_move.id, game.timed_from_ms
        with hold:
            with contextlib.suppress(Unavailable):
                presence = await self._presence.find(player_id)
                if presence.terms or began_ms <= presence.seen_ms <= stored_ms:
                    return
            account.owe(player_id, began_ms, stored_ms, self.time.now_ms())

    def _make_room(self) -> None:
        for game_id, account in self._accounts.items():
            if account.can_be_dropped:
                self._unknown_until_ms = max(self._unknown_until_ms, account.told_turn_began_ms)
                del self._accounts[game_id]
                return
