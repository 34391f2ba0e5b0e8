"""A tournament's table of results as it is now, worked out once for all who ask."""

import asyncio
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from runtime.tasks import Tasks
from services.tournaments.calculator import ChildCalculator
from store.tournaments.logs import Tournaments
from tournaments.pairing.crosstable import Crosstable
from tournaments.state import Tournament
from tournaments.systems import has_rounds, system_of
from tournaments.table import Orders, Table, as_standings


@dataclass
class Worked:
    """Standings as they were at `seq`. They hold no reference to the tournament, or the cache would never drop it."""

    seq: int
    crosstable: Crosstable | None  # None in a system that has none
    orders: Orders


class Standings:
    def __init__(self, tournaments: Tournaments, tasks: Tasks) -> None:
        self._tournaments, self._tasks = tournaments, tasks
        self.calculator = ChildCalculator()
        self._latest: WeakKeyDictionary[Tournament, Worked] = WeakKeyDictionary()

    async def of(self, tournament: Tournament) -> Table:
        """Returns a table that includes at least all that the tournament held when this was called."""
        return Table(
            tournament, (await self.worked_out(tournament)).orders if has_rounds(tournament) else None
        )

    async def worked_out(self, tournament: Tournament) -> Worked:
        if (latest := self._latest.get(tournament)) and latest.seq >= tournament.seq:
            return latest
        # The work runs in a shielded task, since cancelling it would kill the child process, for which other
        # callers may be waiting.
        return await asyncio.shield(self._tasks.spawn(self._work_out(tournament, tournament.seq)))

    async def _work_out(self, tournament: Tournament, wanted_seq: int) -> Worked:
        async with self._tournaments.lock("standings", tournament.id):
            if (latest := self._latest.get(tournament)) and latest.seq >= wanted_seq:
                return latest
            system = system_of(tournament)
            seq, crosstable = tournament.seq, system.crosstable(tournament)
            if tournament.placings is not None:
                ranked = as_standings(tournament, tournament.placings)
            elif latest and crosstable and crosstable.rounds and latest.crosstable == crosstable:
                ranked = latest.orders.competitors.page(0, len(crosstable.entrants))
            else:
                ranked = await self.calculator.answer(system.rank(tournament) or [])
            worked = self._latest[tournament] = Worked(seq, crosstable, Orders.of(tournament, ranked))
            return worked
