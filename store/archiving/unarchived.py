"""Lists the games that the archive does not have yet, by reading the due work that each of them has.

That way, starting a game writes no index, and the games that an older release stored are found too.
"""

import asyncio
import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.entries import Mode, Setup
from games.log import entries_in
from store.keys import PARTITIONS, Key, partition_of
from store.players.histories import entry_at
from store.record_format import parse_record
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

_RECORDS_A_READ = 100
_SOON_MS = 2_000
_LIST = Script("list_unarchived", durable=False)


class Heading(NamedTuple):
    """The facts about a game that a search filters by, and that never change. Headings sort by age."""

    entry: str
    mode: Mode
    tournament_id: str | None


class Unarchived:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time
        # The headings of the last listing are kept, so that the next listing reads only the new games.
        self._known: list[dict[bytes, Heading]] = [{} for _ in range(PARTITIONS)]

    async def newest_first(self, *, only_live: bool) -> Iterator[Heading]:
        """Returns the games' headings, newest first. It reads a partition at a time, so no step is long."""
        lists = [await self._in_partition(partition, only_live) for partition in range(PARTITIONS)]
        return heapq.merge(*lists, reverse=True)

    async def headings(self, game_ids: Sequence[bytes]) -> dict[bytes, Heading]:
        """Returns the headings of those of these games that Redis holds."""
        found: dict[bytes, Heading] = {}
        for first in range(0, len(game_ids), _RECORDS_A_READ):
            some = game_ids[first : first + _RECORDS_A_READ]
            records = await asyncio.gather(*(self._record(game_id.decode()) for game_id in some))
            found |= {
                game_id: _heading(record) for game_id, record in zip(some, records, strict=True) if record
            }
        return found

    async def _in_partition(self, partition: int, only_live: bool) -> list[Heading]:
        keys = [self._keys.due(partition, kind) for kind in ("deadline", "settle", "archive")]
        soon_ms = "-inf" if only_live else self._time.now_ms() + _SOON_MS
        live, unsettled, uncopied = await self._database.run(partition, _LIST, keys, soon_ms)
        game_ids, known = {*live} if only_live else {*live, *unsettled, *uncopied}, self._known[partition]
        headings = {game_id: known[game_id] for game_id in game_ids if game_id in known}
        headings |= await self.headings([*(game_ids - headings.keys())])
        self._known[partition] = headings
        return sorted(headings.values(), reverse=True)

    def _record(self, game_id: str) -> "asyncio.Future[bytes | None]":
        return self._database.call(partition_of(game_id), "GET", self._keys.of(Key.GAME, game_id))


def _heading(record: bytes) -> Heading:
    setup = entries_in(*parse_record(record))[0]
    assert isinstance(setup, Setup)
    board = setup.tournament
    return Heading(entry_at(setup.created_ms, setup.id), setup.mode, board.id if board else None)
