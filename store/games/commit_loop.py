"""The one commit loop, through which every role changes a game."""

import secrets
from collections.abc import Awaitable, Callable

from clocks import OUTAGE_GAP_MS, Outage
from clocks.spans import Span
from games import commands, credits
from games.decide import decide, decide_queued
from games.errors import NoSuchGame, Refusal
from games.game import Game, Step
from games.length import ended_if_too_long
from runtime.errors import Unavailable
from store.fleet.clearance import NotCleared
from store.fleet.formats import Formats, Newest
from store.fleet.heartbeats import HeartbeatLog, Heartbeats
from store.games.records import CommandResult, Queued, Records
from store.games.referee import Referee
from store.keys import partition_of
from store.transport.time import TimeBase

MAX_ATTEMPTS = 64

_TICK = commands.Tick()

# A Preparation does what must precede a queued command's commit, and returns the steps to store. It may raise
# OfferLapsed.
Preparation = Callable[[list[Step]], Awaitable[list[Step]]]


class OfferLapsed(Refusal):
    """The offer that a player accepted has lapsed. `steps` are stored in place of the acceptance."""

    def __init__(self, steps: list[Step]) -> None:
        super().__init__("offer_lapsed", "The offer has lapsed.")
        self.steps = steps


class Games:
    """Reads and changes games. For a missing game, `get` raises NoSuchGame and `find` returns None."""

    def __init__(
        self,
        records: Records,
        heartbeats: Heartbeats,
        referee: Referee,
        time: TimeBase,
        formats: Formats,
    ) -> None:
        self._formats = formats
        self._records, self._heartbeats, self._referee, self._time = records, heartbeats, referee, time

    async def commit(self, game_id: str, command: commands.Command, now_ms: int) -> tuple[Game, list[Step]]:
        """Applies a command, and returns the game after it with the steps that were stored.

        There are no steps if the command was already in effect. Raises Refusal.
        """
        beats = await self._fresh_heartbeats(game_id, now_ms)
        # The cache only saves a read. Unless the command succeeds on the cached game, it is tried again below
        # on the game that Redis holds.
        game = self._records.cached(game_id)
        if game is not None and not self._referee.has_ruling(game, command, beats, now_ms):
            try:
                steps = self._decide(game, command, now_ms)
            except Refusal:
                steps = []
            if steps and await self._records.append(game, steps):
                return steps[-1].after, steps
        for _ in range(MAX_ATTEMPTS):
            game, waiting = await self._records.load(game_id, durable=True)
            if waiting and game.outcome is None:
                await self._apply(game, waiting[0])
            elif ruling := await self._referee.rule(game, command, now_ms):
                await self._records.append(game, ruling)
            elif not (steps := self._decide(game, command, now_ms)):
                return game, []
            elif await self._records.append(game, steps):
                return steps[-1].after, steps
        raise Unavailable(f"game {game_id} kept changing")

    async def credit_delay(self, game_id: str, player_id: str, span: Span) -> None:
        """Credits a player with a span in which the server kept them waiting."""

        async def credit(game: Game) -> list[Step]:
            is_for_a_timer = game.outcome is None and not game.is_clock_running
            if is_for_a_timer and not self._formats.allows(Newest.TIMER_CREDITS):
                return []
            return credits.credit_delay(game, player_id, span, self._time.now_ms())

        await self._credit(game_id, credit)

    async def credit_late_start(self, game_id: str, span: Span) -> None:
        """Puts off the timer for the first move. A player who has made that move was not kept waiting."""

        async def credit(game: Game) -> list[Step]:
            if game.ply or not self._formats.allows(Newest.TIMER_CREDITS):
                return []
            return credits.credit_delay(game, game.seat_to_move.id, span, self._time.now_ms())

        await self._credit(game_id, credit)

    async def credit_return(self, game_id: str, player_id: str, outages: list[Outage], back_ms: int) -> None:
        """Lengthens a player's grace until their return, if one of the outages had cut them off."""
        await self._credit(
            game_id, lambda game: self._referee.credit_return(game, player_id, outages, back_ms)
        )

    async def get_current(self, game_id: str) -> Game:
        """Returns the game, after storing any credit or flag that is due and can already be ruled on."""
        try:
            return (await self._read(game_id, self._time.now_ms()))[0]
        except NotCleared:
            return await self.get(game_id)

    async def get(self, game_id: str) -> Game:
        """Returns the game as it is stored, without ruling on its clock."""
        return (await self._records.load(game_id))[0]

    async def find(self, game_id: str) -> Game | None:
        try:
            return await self.get(game_id)
        except NoSuchGame:
            return None

    async def vet(
        self, game_id: str, command: commands.Queueable, now_ms: int
    ) -> tuple[Game, Queued | None, bool]:
        """Tries a command on the game as it will be after its queued commands, and does not queue it.

        Returns the game, the queued command that the caller must wait for (None if there is nothing to wait
        for), and whether that command is new and so has yet to be queued. Raises Refusal.
        """
        game, waiting = await self._read(game_id, now_ms, durable=True)
        expected = game
        for queued in waiting:
            steps, _ = decide_queued(expected, queued.command, queued.at_ms)
            expected = steps[-1].after if steps else expected
        if decide(expected, command, now_ms):
            return game, Queued(secrets.token_bytes(8), now_ms, command), True
        return game, waiting[-1] if waiting else None, False

    async def drain(self, game_id: str, prepare: Preparation) -> None:
        """Applies every waiting command, in order."""
        for _ in range(MAX_ATTEMPTS):
            game, waiting = await self._records.load(game_id)
            if not waiting:
                return
            await self._apply(game, waiting[0], prepare)
        raise Unavailable(f"game {game_id} kept changing")

    async def apply_if_first(self, game_id: str, queued: Queued) -> None:
        """Applies a command that needs no `Preparation` at once, if it is first in its game's queue."""
        game, waiting = await self._records.load(game_id)
        if waiting and waiting[0].id == queued.id:
            await self._apply(game, queued)

    async def _credit(self, game_id: str, credit: Callable[[Game], Awaitable[list[Step]]]) -> None:
        """A credit goes ahead of any flag and any queued command, since those may be waiting for it."""
        game = self._records.cached(game_id)
        if game is not None and (steps := await credit(game)) and await self._records.append(game, steps):
            return
        for _ in range(MAX_ATTEMPTS):
            game, waiting = await self._records.load(game_id)
            steps = await credit(game)
            if not steps or await self._records.append(game, steps, waiting[0] if waiting else None):
                return
        raise Unavailable(f"game {game_id} kept changing")

    def _decide(self, game: Game, command: commands.Command, now_ms: int) -> list[Step]:
        steps = decide(game, command, now_ms)
        return ended_if_too_long(steps) if steps else steps

    async def _read(self, game_id: str, now_ms: int, *, durable: bool = False) -> tuple[Game, list[Queued]]:
        beats = await self._fresh_heartbeats(game_id, now_ms)
        # After an outage every game is owed a credit. If the cached game takes it, that copy is current too.
        cached = self._records.cached(game_id)
        steps = credits.pending(cached, beats.outages, now_ms) if cached else []
        if cached and steps and await self._records.append(cached, steps):
            game, waiting = steps[-1].after, list[Queued]()
        else:
            game, waiting = await self._records.load(game_id, durable=durable)
        if self._referee.has_ruling(game, _TICK, beats, now_ms):
            await self.commit(game_id, _TICK, now_ms)
            return await self._records.load(game_id, durable=durable)
        return game, waiting

    async def _fresh_heartbeats(self, game_id: str, now_ms: int) -> HeartbeatLog:
        beats = self._heartbeats.of(partition_of(game_id))
        if now_ms - beats.last_ms > OUTAGE_GAP_MS:
            await beats.refresh()  # An outage may have just ended.
        return beats

    async def _apply(self, game: Game, queued: Queued, prepare: Preparation | None = None) -> None:
        """A queued command counts from when it arrived, so no flag overtakes it."""
        await self._fresh_heartbeats(game.id, queued.at_ms)
        if ruling := await self._referee.rule(game, queued.command, queued.at_ms):
            await self._records.append(game, ruling, queued)
            return
        steps, refusal = decide_queued(game, queued.command, queued.at_ms)
        answer = CommandResult.of(queued.id, refusal)
        try:
            steps = await prepare(steps) if prepare else steps
        except OfferLapsed as lapsed:
            steps, answer = lapsed.steps, CommandResult.of(queued.id, lapsed)
        await self._records.append(game, steps, queued, answer)
