"""Reads everything that is stored, while games go on.

The reading takes time, so its order matters. Each player is read with their lists in one step, and all
players are read before any game. So a player's saved record can be older than a saved game but never newer,
and a restore brings it up to date by steps that take effect only once. The archive is read after Redis's
games, since a game is in the archive before it leaves Redis.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable

from msgspec.structs import replace

from store.archive import PATIENT_S
from store.archive_values import ArchivedGame
from store.backup.archived import item_of
from store.backup.event_feed import feed_items
from store.backup.file import BackupError, Header, Item, Service
from store.backup.forgotten import without_forgotten
from store.backup.keyspace import Keyspace, is_saved, kind_of
from store.backup.outline import game_id_of, may_follow, outline_of
from store.backup.tournaments import archived_tournaments
from store.fleet.continuity import restore_is_unfinished
from store.fleet.heartbeats import parse_outages
from store.keys import COMMANDS_SUFFIX, PARTITIONS, InBackup, Key, partition_of
from store.players.histories import HANDOVER_FIELDS
from store.store import Store
from store.transport.scan import Place

_PLAYER_KINDS = [kind for kind in Key if kind.in_backup is InBackup.WITH_PLAYER]
_EVENT_KEYS = (f"{Key.DUE}:event", Key.OUTBOX.value, f"{Key.DUE}:webhook")
_FIELDS_FROM_GAMES = (
    b"rating:",
    b"ledger:",
    b"trend:",
    b"given:",
    b"white_surplus",
    *(field.encode() for field in HANDOVER_FIELDS),
)
_LATE_READS_AT_ONCE = 500


class Backup:
    """Call `begin`, then read all of `batches`. Both raise BackupError and Unavailable."""

    def __init__(self, store: Store) -> None:
        self._store, self._keyspace = store, Keyspace(store.database)
        self._started_ms = self._format = 0
        self._run_ids: list[str] = []
        # These sets hold only recent games and players, since the scans are sure to find all the others.
        self._games_read: set[str] = set()
        self._games_named: set[str] = set()
        self._players_read: set[str] = set()
        self._players_named: set[str] = set()

    async def begin(self, release: str) -> Header:
        if await restore_is_unfinished(self._store.database):
            raise BackupError("a restore into this Redis has not finished, so it holds only part of the data")
        # If the archive is down, this fails now, and not after all of Redis has been read.
        await self._store.archive.tables_in_use()
        self._started_ms, self._run_ids = self._store.time.now_ms(), await self._redis_run_ids()
        logs = list(self._store.heartbeats.logs.values())
        services = [await self._service_of(beats.partitions) for beats in logs]
        self._format = self._store.formats.in_use
        return Header(release, self._format, self._started_ms, services)

    async def batches(self) -> AsyncIterator[list[Item]]:
        forgettings = await self._store.outbox.forgettings()
        for partition in range(PARTITIONS):
            # These keys are read at one instant, since an app event moves from the first to the others.
            items = await self._keyspace.read((partition, name) for name in _EVENT_KEYS)
            yield [without_forgotten(item, forgettings) for item in items]
        async for places in self._keyspace.scan():
            yield await self._read_all_but_games(places)
        # The feed comes after the outboxes, and before the games that it tells of.
        async for items in feed_items(self._store):
            yield [without_forgotten(item, forgettings) for item in items]
        async for places in self._keyspace.scan(f"{Key.GAME}:*"):
            yield await self._read_games(filter(None, (game_id_of(name) for _, name in places)))
        if await self._store.archive.tables_in_use():
            async for rows in self._store.archive.batches():
                yield await self._read_rows(rows)
        async for items in archived_tournaments(self._store):
            yield items
        while game_ids := _take_some(self._games_named, self._games_read):
            yield await self._read_games(game_ids)
            if tables := await self._store.archive.tables_in_use():
                yield await self._read_rows(
                    await tables.find(list({*game_ids} - self._games_read), PATIENT_S)
                )
        while player_ids := _take_some(self._players_named, self._players_read):
            yield await self._read_newcomers(player_ids)
        # A scan's cursor is valid only in the Redis process that gave it out.
        if await self._redis_run_ids() != self._run_ids:
            raise BackupError("Redis restarted, failed over or was resharded during the backup: run it again")
        await self._store.formats.read()
        if self._store.formats.in_use != self._format:
            raise BackupError("an upgrade raised the stored format during the backup: run it again")

    async def _service_of(self, partitions: list[int]) -> Service:
        """Returns when the games of these partitions could be played.

        The hash is read directly, since a full Redis refuses the heartbeat's script but must be backed up.
        """
        database = self._store.database
        # Formats 1 and 2 kept one record for all of a primary's partitions, in the first of them.
        for home in (partitions[0], database.primary_of(partitions[0]).partitions[0]):
            key = database.keys.at(home, Key.HEARTBEATS)
            last_ms, spans = await database.call(home, "HMGET", key, "last", "outages")
            if last_ms is not None:
                break
        outages = parse_outages(spans or b"")
        return Service(partitions, min(self._started_ms, int(last_ms or self._started_ms)), outages)

    async def _read_all_but_games(self, places: list[Place]) -> list[Item]:
        wanted: list[Place] = []
        for partition, name in places:
            kind, _, owner = name.partition(":")
            if name in _EVENT_KEYS:
                continue
            if kind == Key.PLAYER:
                wanted += [(partition, f"{part}:{owner}") for part in _PLAYER_KINDS]
            elif kind not in _PLAYER_KINDS and is_saved(name) and not _is_read_with_game(name):
                wanted.append((partition, name))
        items = await self._keyspace.read(wanted)
        self._players_read.update(item.name.partition(":")[2] for item in items if self._is_new_player(item))
        return items

    async def _read_games(self, game_ids: Iterable[str]) -> list[Item]:
        items = await self._keyspace.read(
            (partition_of(game_id), f"{Key.GAME}:{game_id}{part}")
            for game_id in game_ids
            for part in (COMMANDS_SUFFIX, "")
        )
        self._note_recent(item.values[0] for item in items if game_id_of(item.name))
        return items

    async def _read_rows(self, rows: list[ArchivedGame]) -> list[Item]:
        """Returns the rows as items, except those that only copy a game which has never left Redis."""
        places = await asyncio.gather(*(self._store.archive.locate(row.id) for row in rows))
        rows = [row for row, place in zip(rows, places, strict=True) if place.mark or not place.is_in_redis]
        self._note_recent(row.record for row in rows)
        return [item_of(row) for row in rows]

    def _note_recent(self, records: Iterable[bytes]) -> None:
        for outline in map(outline_of, records):
            if may_follow(outline.setup.created_ms, self._started_ms):
                self._games_read.add(outline.setup.id)
                self._players_named.update(seat.id for seat in outline.setup.seats if seat.is_account)
            if outline.rematch_game and may_follow(outline.changed_ms, self._started_ms):
                self._games_named.add(outline.rematch_game)

    async def _read_newcomers(self, player_ids: list[str]) -> list[Item]:
        """Reads the players who registered after the scan, and saves each as they were before any game."""
        items = await self._keyspace.read((partition_of(name), f"{Key.PLAYER}:{name}") for name in player_ids)
        return [_before_any_game(item) for item in items if self._is_new_player(item)]

    def _is_new_player(self, item: Item) -> bool:
        if kind_of(item.name) != Key.PLAYER:
            return False
        return may_follow(int(_fields(item).get(b"created", 0)), self._started_ms)

    async def _redis_run_ids(self) -> list[str]:
        await self._store.database.require_no_migration()
        primaries = list(self._store.database.primaries.values())
        return [
            f"{(await primary.info('server')).get('run_id')} {primary.partitions}" for primary in primaries
        ]


def _is_read_with_game(name: str) -> bool:
    return game_id_of(name.removesuffix(COMMANDS_SUFFIX)) is not None


def _take_some(named: set[str], read: set[str]) -> list[str]:
    taken: list[str] = []
    while named and len(taken) < _LATE_READS_AT_ONCE:
        if (name := named.pop()) not in read:
            taken.append(name)
    return taken


def _fields(item: Item) -> dict[bytes, bytes]:
    return dict(zip(item.values[::2], item.values[1::2], strict=True))


def _before_any_game(player: Item) -> Item:
    kept = (field for field in _fields(player).items() if not field[0].startswith(_FIELDS_FROM_GAMES))
    return replace(player, values=[part for field in kept for part in field])
