"""Notices that Redis has lost its data, which would otherwise look like a new and empty deployment.

A server leaves a marker key in every partition, and writes the lobby's last. Three signs show a loss:
- A process has seen the markers, and one of them is gone.
- The lobby has its marker and another partition has none, as when one shard of a Cluster comes back empty.
- The archive has been written to, but Redis lacks the archive's id, which is stored before the first write.

The finding itself is stored in Redis, since the first two signs vanish when the markers are written again,
and the third when the archive is adopted. It stands until a restore, or until the operator accepts the loss.
"""

import asyncio
import contextlib

import structlog
from prometheus_client import Gauge

from runtime.errors import Unavailable
from store.archive import Archive
from store.archive_values import Search
from store.errors import ArchiveUnavailable
from store.keys import LOBBY, PARTITIONS, Key
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

CHECK_INTERVAL_S = 1.0
LOSS = (
    "Redis lacks data that it once held: it came back empty, or --redis-url, --data-dir, --key-prefix or"
    " --database-url is wrong. Correct that, or restore a backup with `arbiter restore --overwrite`, or go on without"
    " the lost players and games with `arbiter status --accept-loss`"
)

DATA_LOST = Gauge(
    "arbiter_redis_data_lost", "One from when Redis is found empty until a restore or acceptance"
)
_NOTE_ONCE = Script("note_once")
log = structlog.get_logger()


class Continuity:
    """Finds, remembers and clears a loss of Redis's data. Its methods raise Unavailable."""

    def __init__(self, database: Database, archive: Archive, time: TimeBase) -> None:
        # When the loss was found, as of this process's last check. None means that there is no loss.
        self.loss_found_ms: int | None = None
        self._database, self._archive, self._time = database, archive, time
        self._loss_key = database.keys.lobby(Key.DATA_LOST)
        self._has_seen_keys = False

    async def has_lost_data(self) -> bool:
        """Returns whether Redis has lost data, without storing the finding."""
        return bool(
            await self._database.call(LOBBY, "EXISTS", self._loss_key)
            or await self._has_lost_keys()
            or await self._has_forgotten_archive()
        )

    async def check(self) -> None:
        """Records and reports a loss. A server calls this as it starts, and then every CHECK_INTERVAL_S."""
        has_lost_keys = await self._has_lost_keys()
        if has_lost_keys:
            await self._note(LOBBY, self._loss_key)
        found = await self._database.call(LOBBY, "GET", self._loss_key)
        found_ms = int(found) if found else None
        if found_ms not in (None, self.loss_found_ms):
            log.error("redis_data_lost", advice=LOSS)
        self.loss_found_ms = found_ms
        DATA_LOST.set(found_ms is not None)
        if has_lost_keys or not self._has_seen_keys:
            await self._leave_keys()

    async def check_against_archive(self) -> None:
        """Records a loss if Redis has forgotten the archive. Call it before any adoption or write."""
        if await self._has_forgotten_archive():
            await self._note(LOBBY, self._loss_key)

    async def accept(self) -> None:
        """Clears the loss, so that what Redis holds now counts as complete."""
        await self._leave_keys()
        await self._database.call(LOBBY, "DEL", self._loss_key, durable=True)

    async def _has_lost_keys(self) -> bool:
        if not await self._has_key(LOBBY):
            return self._has_seen_keys
        self._has_seen_keys = True
        for primary in list(self._database.primaries.values()):
            with contextlib.suppress(Unavailable):  # A shard that is down has lost nothing yet.
                if LOBBY not in primary.partitions and not await self._has_key(primary.partitions[0]):
                    return True
        return False

    async def _has_forgotten_archive(self) -> bool:
        if await self._archive.claimed_id():
            return False
        try:
            tables = self._archive.any_tables()
            _, newest_event = await tables.feed.ends()
            is_in_use = newest_event.position > 0 or bool(await tables.search(Search(), None, 1))
        except ArchiveUnavailable:
            return False
        # The claim is read again, since another process may have claimed and used the database meanwhile.
        return is_in_use and not await self._archive.claimed_id()

    async def _has_key(self, partition: int) -> bool:
        return bool(await self._database.call(partition, "EXISTS", self._key_in(partition)))

    async def _leave_keys(self) -> None:
        others = (partition for partition in range(PARTITIONS) if partition != LOBBY)
        await asyncio.gather(*(self._note(partition, self._key_in(partition)) for partition in others))
        await self._note(LOBBY, self._key_in(LOBBY))
        self._has_seen_keys = True

    async def _note(self, partition: int, key: str) -> None:
        await self._database.run(partition, _NOTE_ONCE, [key], self._time.now_ms())

    def _key_in(self, partition: int) -> str:
        return self._database.keys.at(partition, Key.IN_USE)


async def restore_is_unfinished(database: Database) -> bool:
    return bool(await database.call(LOBBY, "EXISTS", database.keys.lobby(Key.RESTORING)))
