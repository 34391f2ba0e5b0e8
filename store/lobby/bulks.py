"""Bulk pairings: many games that one player, the organiser, has asked for at once."""

import msgspec
from msgspec import Struct

from clocks import Pair
from clocks.time_control import DAY_MS
from games.entries import Settings
from store.keys import Key, partition_of
from store.transport.database import Database
from store.transport.replies import hash_fields
from store.transport.scripts import Script
from store.transport.time import TimeBase

KEEP_MS = 30 * DAY_MS  # An organiser's bulk pairings are kept this long after the last change to any.
_SWAP = Script("swap_bulk")


class Bulk(Struct, frozen=True, array_like=True):
    """One bulk pairing. This is a stored format.

    `pairs` is emptied once the games exist, so that the record names no player who is deleted later.
    """

    id: str
    organiser_id: str
    settings: Settings
    seed: bytes  # The games' ids are derived from this seed.
    size: int
    pairs: tuple[Pair[str], ...]
    scheduled_ms: int
    pair_at_ms: int
    start_clocks_at_ms: int | None = None
    paired_ms: int | None = None  # Once this is set, the bulk pairing cannot be cancelled.


_decode = msgspec.msgpack.Decoder(Bulk).decode


class Bulks:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time

    async def find(self, organiser_id: str, bulk_id: str) -> Bulk | None:
        key = self._keys.of(Key.BULKS, organiser_id)
        record = await self._database.call(partition_of(organiser_id), "HGET", key, bulk_id)
        return None if record is None else _decode(record)

    async def of_organiser(self, organiser_id: str) -> list[Bulk]:
        """Returns an organiser's bulk pairings, oldest first."""
        key = self._keys.of(Key.BULKS, organiser_id)
        records = hash_fields(await self._database.call(partition_of(organiser_id), "HGETALL", key))
        return sorted(map(_decode, records.values()), key=lambda bulk: bulk.scheduled_ms)

    async def swap(self, old: Bulk | None, new: Bulk | None) -> bool:
        """Adds, changes or removes a bulk pairing. Returns False if `old` is not what is stored.

        A bulk pairing that still has `pairs` is filed as due work, with the subject `ID ORGANISER`.
        """
        bulk = new or old
        assert bulk is not None
        partition = partition_of(bulk.organiser_id)
        keys = [self._keys.of(Key.BULKS, bulk.organiser_id), self._keys.due(partition, "bulk")]
        records = (b"" if each is None else msgspec.msgpack.encode(each) for each in (old, new))
        work = f"{bulk.id} {bulk.organiser_id}", new.pair_at_ms if new and new.pairs else ""
        arguments = (bulk.id, *records, *work, self._time.now_ms(), KEEP_MS)
        return bool(await self._database.run(partition, _SWAP, keys, *arguments))
