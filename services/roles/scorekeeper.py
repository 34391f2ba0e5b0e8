"""The scorekeeper role: settles finished games. Every step is safe to repeat, and a game counts once."""

from dataclasses import dataclass

from games.game import Game
from games.policy import policy_of
from matchmaking.seeks import Seeks
from services.fair_play.stewarding import Stewarding
from services.players.ratings import Ratings
from store.archiving.finished import FinishedGames
from store.fleet.presence import Presence
from store.games.commit_loop import Games
from store.games.public_games import PublicGames
from store.lobby.seeks import Lobby
from store.players.histories import Histories
from store.players.records import Players
from store.players.result_news import ResultNews
from store.transport.time import TimeBase


@dataclass(frozen=True)
class Scorekeeper:
    _time: TimeBase
    _presence: Presence
    _games: Games
    _players: Players
    _result_news: ResultNews
    _histories: Histories
    _finished: FinishedGames
    _public_games: PublicGames
    _lobby: Lobby
    _seeks: Seeks
    _ratings: Ratings
    _stewarding: Stewarding

    async def settle(self, game_id: str) -> None:
        game = await self._games.get(game_id)
        if game.outcome is None:
            return  # A failover has taken the ending back.
        await self._public_games.leave(game)
        # This runs even for a settled game, since after a restore or a failover its players' records may be
        # older than the game.
        settlement = await self._ratings.settlement_of(game)
        await self._advance_career(game)
        await self._stewarding.note_game(game)
        await self._tell_of_result(game)
        game, _ = await self._games.commit(game_id, settlement, self._time.now_ms())
        if policy_of(game.setup).from_the_lobby:
            await self._seeks.discount_if_unplayed(game)
            await self._lobby.free(game_id, game.account_ids)
        for player_id in game.account_ids:
            await self._histories.leave(player_id, game_id)
            await self._presence.forget_if_away(player_id)
        await self._finished.keep(game)

    async def _advance_career(self, game: Game) -> None:
        settings, winner = game.setup.settings, game.outcome.winner if game.outcome else None
        if settings.career and settings.level and winner is not None and game.setup.seats[winner].is_account:
            await self._players.record_level_beaten(game.setup.seats[winner].id, settings.level)

    async def _tell_of_result(self, game: Game) -> None:
        """Keeps the news of a result that may come while its players are away."""
        assert game.outcome is not None and game.finished_ms is not None
        control, is_against_another = game.setup.settings.time_control, len(set(game.account_ids)) == 2
        is_slow = is_against_another and (control is None or control.days > 0)
        is_called_off = game.outcome.reason == "aborted" and game.outcome.by is None
        if not game.settled and (game.outcome.ruling is not None or is_called_off or is_slow):
            at_ms = self._time.now_ms() if game.corrections else game.finished_ms
            for player_id in game.account_ids:
                await self._result_news.tell(player_id, game.id, at_ms)
