"""Telling players of their new game. The process that creates it does so, with due work as the fall-back."""

import asyncio
import contextlib
import secrets
from dataclasses import dataclass

from clocks import GRACE_MS, Outage
from games import commands, deadlines
from games.credits import BOOKED_WITHOUT_A_CLOCK_MS
from games.errors import NoSuchGame
from games.game import Game
from games.policy import policy_of
from runtime.errors import Unavailable
from store.archive import Archive
from store.games.commit_loop import Games
from store.games.public_games import PublicGames
from store.games.records import Queued, Records
from store.lobby.seeks import Lobby
from store.players.deletions import Deletions
from store.players.histories import Histories
from store.players.records import Players
from store.transport.time import TimeBase


@dataclass(frozen=True)
class Announcer:
    _time: TimeBase
    _archive: Archive
    _records: Records
    _games: Games
    _players: Players
    _deletions: Deletions
    _histories: Histories
    _public_games: PublicGames
    _lobby: Lobby

    async def announce_late(self, game_id: str) -> None:
        """Handles `announce` work, for a game that its creating process did not announce."""
        game = await self._games.get(game_id)
        try:
            await self.announce(game)
        except Unavailable:  # A player's record is on a shard that is down.
            await self._put_off_forfeit(game)
            raise
        await self.credit_late_start(game)

    async def announce(self, game: Game) -> None:
        policy = policy_of(game.setup)
        # The players did not choose when this game starts, so their seeks must not give them a second one.
        ends_seeks = policy.binding and policy.by_minutes and game.outcome is None
        await asyncio.gather(
            *map(self._end_seek, game.account_ids if ends_seeks else ()),
            *(self._announce_to(player_id, game) for player_id in game.account_ids),
        )
        await self._public_games.enter(game)
        await self._lobby.forget_announcement(game.id)

    async def credit_late_start(self, game: Game) -> None:
        """Credits the first mover with the time until now. Call it as soon as the game has been announced."""
        created_ms, now_ms = game.setup.created_ms, self._time.now_ms()
        if game.ply == 0 and now_ms - created_ms >= BOOKED_WITHOUT_A_CLOCK_MS:
            await self._games.credit_late_start(game.id, (created_ms, now_ms))

    async def _end_seek(self, player_id: str) -> None:
        with contextlib.suppress(Unavailable):  # A game must start even while the lobby's shard is down.
            await self._lobby.cancel_seek(player_id, None)

    async def _announce_to(self, player_id: str, game: Game) -> None:
        player = await self._histories.enter(player_id, game)
        # A player who was deleted as the game began must be erased from this game too.
        if player is None and await self._deletions.erase_again(player_id):
            await self._histories.enter(player_id, game)
        for old_game_id in player.rematch_offers if player else ():
            if old_game_id != game.setup.rematch_of:
                await self.lapse_offer(old_game_id, player_id)
            await self._players.forget_rematch_offer(player_id, old_game_id)

    async def lapse_offer(self, game_id: str, player_id: str) -> None:
        """Ends a rematch offer by a queued command, which cannot overtake an acceptance that is under way."""
        command, now_ms = commands.LapseRematch(player_id), self._time.now_ms()
        if (await self._archive.locate(game_id)).is_only_archived:
            # The game is not read first, since the start of the new game must not wait for the archive.
            await self._records.enqueue(game_id, Queued(secrets.token_bytes(8), now_ms, command))
            return
        try:
            _, queued, is_new = await self._games.vet(game_id, command, now_ms)
        except NoSuchGame:
            return
        if queued is not None and is_new:
            await self._records.enqueue(game_id, queued)
            await self._games.apply_if_first(game_id, queued)

    async def _put_off_forfeit(self, game: Game) -> None:
        """Credits both players with an outage, so that neither forfeits a game that was not announced.

        Nothing is credited until half of the time for the move has gone, so that a long outage does not fill
        the game's log.
        """
        now_ms, forfeit_ms = self._time.now_ms(), deadlines.abort_at_ms(game)
        if forfeit_ms is None or not deadlines.awaits_forfeit(game):
            return
        if forfeit_ms - now_ms < max(GRACE_MS, now_ms - game.waiting_since_ms):
            for player_id in game.account_ids:
                credit = commands.CreditOutage(player_id, Outage(game.setup.created_ms, now_ms))
                await self._games.commit(game.id, credit, now_ms)
