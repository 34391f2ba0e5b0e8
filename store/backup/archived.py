"""Archived games in a backup. Only the record is saved, so it restores into any database, or into none."""

import asyncio
from collections.abc import Collection

from msgspec.structs import replace

from store.archive import PATIENT_S
from store.archive_values import ArchivedGame, Search
from store.backup.file import BackupError, Item
from store.backup.keyspace import Keyspace, kind_of
from store.keys import LOBBY, Key, partition_of
from store.players.histories import HANDOVER_FIELDS, entry_at, histories_of
from store.store import Store

_ROW = "row"  # This is the kind of an item that is a row and not a Redis key. It is a stored format.


def item_of(game: ArchivedGame) -> Item:
    return Item(partition_of(game.id), f"{_ROW}:{game.id}", "string", [game.record])


def is_row(item: Item) -> bool:
    return kind_of(item.name) == _ROW


class RowRestore:
    """The archive's part of a restore. Without a database, its games go back to Redis."""

    def __init__(self, store: Store) -> None:
        self._store, self._database, self._keyspace = store, store.database, Keyspace(store.database)
        self._archive, self._has_database = store.archive, store.archive.name is not None
        # This is far above any revision that an archiver has read, so that its late write is refused.
        self._revision = store.time.now_ms()

    async def begin(self, *, overwrite: bool) -> None:
        """Checks that the restore may go ahead, and changes nothing. Raises BackupError and Unavailable."""
        if self._has_database:
            tables = self._archive.any_tables()
            is_in_use = await tables.search(Search(), None, 1, PATIENT_S) or await tables.feed.rows_from(0, 1)
            if is_in_use and not overwrite:
                raise BackupError(
                    f"{self._archive.name} already holds games or events. To delete them and restore, pass --overwrite"
                )
        elif await self._archive.claimed_id():
            raise BackupError("finished games of this Redis are in a database: pass its --database-url")

    async def clear(self) -> None:
        if self._has_database:
            tables = self._archive.any_tables()
            await tables.clear()
            await self._keyspace.write(
                Item(LOBBY, Key.ARCHIVE, "string", [str(tables.sql.archive_id).encode()])
            )

    async def write(self, items: list[Item], to_settle: Collection[str] = ()) -> None:
        """Call it after writing the games' players, and the Redis copy of any game in both stores."""
        games = [game for item in items if (game := ArchivedGame.of(item.values[0]))]
        if self._has_database:
            await self._write_rows(games, to_settle)
        else:
            await asyncio.gather(*map(self._return_to_redis, games))

    async def finish(self) -> None:
        """Without a database, clears the players' handovers, since all their games are back in Redis."""
        if not self._has_database:
            async for players in self._keyspace.scan(f"{Key.PLAYER}:*"):
                await asyncio.gather(
                    *(
                        self._database.call(at[0], "HDEL", self._database.keys.at(*at), *HANDOVER_FIELDS)
                        for at in players
                    )
                )

    async def _write_rows(self, games: list[ArchivedGame], to_settle: Collection[str]) -> None:
        """Writes games to the database, and marks them in Redis.

        If Redis has a game too, its record there is the truth. If that record is unsettled, the row was read
        later than it, and is left out.
        """
        records = await asyncio.gather(*map(self._record_in_redis, games))
        kept = [
            game for game, record in zip(games, records, strict=True) if not record or ArchivedGame.of(record)
        ]
        await self._archive.any_tables().save([(game, self._revision) for game in kept])
        await self._archive.mark(kept)
        # The games in `to_settle` are handed over later, by the work that settling files.
        await asyncio.gather(
            *(self._store.histories.hand_over(game) for game in kept if game.id not in to_settle)
        )

    async def _return_to_redis(self, game: ArchivedGame) -> None:
        if not await self._record_in_redis(game):
            await self._keyspace.write(replace(item_of(game), name=f"{Key.GAME}:{game.id}"))
        for player_id in game.account_ids:
            if await self._database.call(
                partition_of(player_id), "EXISTS", self._store.players.channel_of(player_id)
            ):
                for kind in histories_of(game.summary.setup):
                    history = self._database.keys.of(kind, player_id)
                    await self._database.call(
                        partition_of(player_id), "ZADD", history, 0, entry_at(game.created_ms, game.id)
                    )

    async def _record_in_redis(self, game: ArchivedGame) -> bytes | None:
        key = self._database.keys.of(Key.GAME, game.id)
        record: bytes | None = await self._database.call(partition_of(game.id), "GET", key)
        return record
