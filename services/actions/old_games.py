"""What `--retention` and `arbiter prune` delete: the games and tournaments that ended before some instant.

A tournament's games are deleted only with the tournament, so its PGN is complete for as long as it exists.
"""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from services.tournaments.keeping import TournamentKeeping
from store.archive_values import ArchivedGame
from store.archiving.pruning import Pruning
from store.tournaments.logs import Tournaments


@dataclass(frozen=True)
class Amount:
    games: int = 0
    tournaments: int = 0

    def __bool__(self) -> bool:
        return bool(self.games or self.tournaments)

    def __add__(self, other: "Amount") -> "Amount":
        return Amount(self.games + other.games, self.tournaments + other.tournaments)

    def __str__(self) -> str:
        games = f"{self.games:,} game{'' if self.games == 1 else 's'}"
        tournaments = f"{self.tournaments:,} tournament{'' if self.tournaments == 1 else 's'}"
        return f"{games} and {tournaments}" if self.tournaments else games


@dataclass(frozen=True)
class OldGames:
    _pruning: Pruning
    _tournaments: Tournaments
    _tournament_keeping: TournamentKeeping

    async def count_old(self, before_ms: int, *, unless_expired_by_ms: int = 0) -> Amount:
        """Counts what `delete_old` would delete.

        It leaves out the games that a release of format 3 would have deleted by `unless_expired_by_ms`.
        """
        games = 0
        async for some in self._old_games(before_ms):
            games += sum(game.expires_ms is None or game.expires_ms > unless_expired_by_ms for game in some)
        return Amount(games, sum([1 async for _ in self._tournament_keeping.ended_before(before_ms)]))

    async def delete_old(self, before_ms: int) -> AsyncIterator[Amount]:
        """Deletes in steps, and yields what each step has deleted. The caller may stop after any step."""
        async for games in self._old_games(before_ms):
            yield Amount(games=await self._pruning.remove(games))
        async for card in self._tournament_keeping.ended_before(before_ms):
            if tournament := await self._tournaments.find(card.id):
                yield Amount(tournaments=await self._tournament_keeping.delete(tournament))

    async def _old_games(self, before_ms: int) -> AsyncIterator[list[ArchivedGame]]:
        async for games in self._pruning.ended_before(before_ms):
            belongs_to = {game.id: place.id for game in games if (place := game.summary.setup.tournament)}
            kept = {
                one
                for one in set(belongs_to.values())
                if await self._tournament_keeping.outlasts(one, before_ms)
            }
            yield [game for game in games if belongs_to.get(game.id) not in kept]
