"""A tournament's standings as they are now, worked out once for all who ask."""

import asyncio
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from runtime.tasks import Tasks
from services.tournaments.calculator import ChildCalculator
from store.tournaments.logs import Tournaments
from tournaments import rounds
from tournaments.state import Participant, Tournament
from tournaments.systems.arena import Ranking
from tournaments.systems.crosstable import Crosstable, Standing


class Listed:
    """The standings of a Swiss or a round robin, which are read in the same way as an arena's `Ranking`."""

    def __init__(self, rows: list[Standing]) -> None:
        self._rows, self._places = rows, {row.player: place for place, row in enumerate(rows, 1)}

    def __len__(self) -> int:
        return len(self._rows)

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def rank(self, key: str) -> int:
        return self._places[key]

    def page(self, offset: int, limit: int) -> list[Standing]:
        return self._rows[offset : offset + limit]


def number_in(ranking: Listed | Ranking, player: Participant) -> int | None:
    return ranking.page(ranking.rank(player.key) - 1, 1)[0].number if player.key in ranking else None


@dataclass
class Worked:
    seq: int
    table: Crosstable
    listed: Listed


class Standings:
    def __init__(self, tournaments: Tournaments, tasks: Tasks) -> None:
        self._tournaments, self._tasks = tournaments, tasks
        self.calculator = ChildCalculator()
        self._latest: WeakKeyDictionary[Tournament, Worked] = WeakKeyDictionary()

    async def of(self, tournament: Tournament) -> Listed | Ranking:
        """Returns standings that include at least all that the tournament held when this was called."""
        return tournament.ranking if tournament.is_arena else (await self.with_table(tournament)).listed

    async def with_table(self, tournament: Tournament) -> Worked:
        if (latest := self._latest.get(tournament)) and latest.seq >= tournament.seq:
            return latest
        # The work runs in a shielded task, since cancelling it would kill the child process, for which other
        # callers may be waiting.
        return await asyncio.shield(self._tasks.spawn(self._work_out(tournament, tournament.seq)))

    async def _work_out(self, tournament: Tournament, wanted_seq: int) -> Worked:
        async with self._tournaments.lock("standings", tournament.id):
            if (latest := self._latest.get(tournament)) and latest.seq >= wanted_seq:
                return latest
            seq, table = tournament.seq, rounds.crosstable_of(tournament)
            if tournament.placings is not None:
                listed = Listed([rounds.as_standing(tournament, placing) for placing in tournament.placings])
            elif latest and table.rounds and latest.table == table:
                listed = latest.listed
            else:
                listed = Listed(await self.calculator.rank(table, tournament.regulations.tiebreaks))
            worked = self._latest[tournament] = Worked(seq, table, listed)
            return worked
