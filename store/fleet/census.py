"""Counts of what Redis holds, for metrics and for operators."""

import asyncio
import math
import time
from dataclasses import dataclass, field

from games.due import Kind
from runtime.errors import Unavailable
from runtime.tasks import Tasks
from store.due.worker import KINDS
from store.keys import LOBBY, PARTITIONS, Key
from store.transport.database import Database
from store.transport.scan import scan, scan_games
from store.transport.scripts import Script

_COUNT_WORK = Script("count_work", durable=False)
_MOST_SHARE_OF_TIME = 0.01  # A process spends at most this share of its time on walking all keys.
_COUNT_PATIENCE_S = 0.5


@dataclass
class Queue:
    filed: int = 0  # all entries, whatever their due time
    due: int = 0  # the entries that are due now, and that no worker has taken
    oldest_wait_ms: int = 0


@dataclass
class Census:
    queues: dict[Kind, Queue] = field(default_factory=lambda: {kind: Queue() for kind in KINDS})
    seekers: int = 0
    partitions_missing: int = 0  # These partitions did not answer, so their counts are left out.
    archived_games: int = 0

    @property
    def live_games(self) -> int:
        return self.queues["deadline"].filed  # Every live game has exactly one deadline.


async def take_census(database: Database, now_ms: int) -> Census:
    census = Census()

    async def count(partition: int) -> None:
        try:
            keys = [database.keys.due(partition, kind) for kind in KINDS]
            rows = await database.run(partition, _COUNT_WORK, keys, now_ms)
            archived = await database.call(
                partition, "HGET", database.keys.at(partition, Key.ARCHIVED), "count"
            )
            if partition == LOBBY:
                census.seekers = await database.call(LOBBY, "HLEN", database.keys.lobby(Key.SEEKS))
        except Unavailable:
            census.partitions_missing += 1
            return
        census.archived_games += int(archived or 0)
        for queue, (filed, due, wait_ms) in zip(census.queues.values(), rows, strict=True):
            queue.filed += filed
            queue.due += due
            queue.oldest_wait_ms = max(queue.oldest_wait_ms, wait_ms)

    await asyncio.gather(*map(count, range(PARTITIONS)))
    return census


@dataclass(frozen=True)
class Headcount:
    players: int
    games_in_redis: int  # live or finished


async def take_headcount(database: Database) -> Headcount:
    """Walks every key, since a counter would miss the keys that expire. Raises Unavailable."""
    players = sum([len(places) async for places in scan(database, f"{Key.PLAYER}:*")])
    return Headcount(players, sum([len(game_ids) async for game_ids in scan_games(database)]))


class Headcounts:
    """Caches the headcount for callers who ask often. The more keys there are, the older it may be."""

    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database, self._tasks = database, tasks
        self._latest: Headcount | None = None
        self._next_s = 0.0

    async def latest(self) -> Headcount | None:
        if time.monotonic() >= self._next_s:
            self._next_s = math.inf
            await asyncio.wait([self._tasks.spawn(self._count())], timeout=_COUNT_PATIENCE_S)
        return self._latest

    async def _count(self) -> None:
        started_s = time.monotonic()
        try:
            self._latest = await take_headcount(self._database)
        finally:
            self._next_s = started_s + (time.monotonic() - started_s) / _MOST_SHARE_OF_TIME
