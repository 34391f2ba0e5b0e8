"""Archived tournaments in a backup. Each is saved as if it were in Redis, and a restore archives it anew."""

from collections.abc import AsyncIterator

from store.backup.file import Item
from store.keys import Key, partition_of
from store.store import Store


async def archived_tournaments(store: Store) -> AsyncIterator[list[Item]]:
    """Call it after reading Redis's keys, since a tournament is in the archive before it leaves Redis."""
    if (tables := await store.archive.tables_in_use()) is None:
        return
    async for tournament_id in tables.tournaments.ids():
        # If a tournament has come back to Redis meanwhile, its log there is the newer one.
        records = await store.shelf.records_in_redis(tournament_id)
        if not records or not await store.shelf.is_in_redis(tournament_id):
            records = await store.shelf.archived_records(tournament_id)
        if records:
            yield [Item(partition_of(tournament_id), f"{Key.TOURNAMENT}:{tournament_id}", "list", records)]
