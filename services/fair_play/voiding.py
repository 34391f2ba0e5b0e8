"""Voiding a cheat's games. Each is an ordinary correction, so their opponents' ratings follow."""

import asyncio
import contextlib
from dataclasses import dataclass

from games import commands
from games.entries import Ruling
from games.errors import NoSuchGame
from games.game import Game
from games.rulings import NotSettled
from runtime.pacing import Pacer, Share
from store.archiving.finished import FinishedGames
from store.fair_play.voidings import Voiding, Voidings
from store.fleet.formats import Formats, Newest
from store.games.commit_loop import Games
from store.keys import id_digest_of
from store.transport.time import TimeBase

PATIENCE_S = 10
_NOTE = "Voided with the other games of one of its players."
_SETTLING_POLL_S = 0.1


@dataclass(frozen=True)
class GameVoiding:
    _time: TimeBase
    _formats: Formats
    _pacer: Pacer
    _games: Games
    _finished: FinishedGames
    _voidings: Voidings

    async def void_games(self, player_id: str, since_ms: int, moderator: str | None) -> tuple[int, bool]:
        """Returns how many games this call has voided, and whether that is all. Due work does any others."""
        self._formats.require(Newest.FAIR_PLAY)
        await self._finished.require_listable(player_id)
        voiding, voided = Voiding(player_id, since_ms, self._time.now_ms(), moderator), list[str]()
        await self._voidings.file(voiding, voiding.ordered_ms + PATIENCE_S * 1000)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_S):
                await self._void_all(voiding, voided)
                return len(voided), True
        return len(voided), False

    async def finish(self, subject: str) -> None:
        """Handles `void` work."""
        await self._pacer.run(self._void_all(Voiding.parse(subject), []), Share("voiding"))

    async def _void_all(self, voiding: Voiding, voided: list[str]) -> None:
        # Every order about this player uses one idempotency key, so a later order does not void again a game
        # whose result the operator has restored.
        key = bytes.fromhex(id_digest_of(voiding.player_id))[:8]
        # In the standings a void game is 0-0, which would take a draw or an awarded point from the victim.
        rule = commands.Rule(None, Ruling(True, _NOTE, key, voiding.moderator, spares_standings=True))
        async for game in self._finished.of_player(voiding.player_id):
            if game.setup.created_ms < voiding.since_ms:
                break
            if _is_covered(game, voiding) and await self._rule_once_settled(game.id, rule):
                voided.append(game.id)

    async def _rule_once_settled(self, game_id: str, rule: commands.Rule) -> bool:
        while True:
            try:
                return bool((await self._games.commit(game_id, rule, self._time.now_ms()))[1])
            except NotSettled:
                await asyncio.sleep(_SETTLING_POLL_S)
            except NoSuchGame:
                return False


def _is_covered(game: Game, voiding: Voiding) -> bool:
    """Whether the player had won or drawn this rated game when the order was given."""
    if game.outcome is None or (game.finished_ms or 0) > voiding.ordered_ms:
        return False
    score = game.outcome.score if game.setup.settings.rated and game.was_played else None
    return score is not None and score[game.side_of(voiding.player_id)] > 0
