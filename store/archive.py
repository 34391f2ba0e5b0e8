"""The archive, as its readers see it: settled games that have left Redis for a SQL database.

While Redis holds a game's record, that is the truth, and a row is only a copy. A game that leaves is
replaced by a mark: its id and version, in about 20 bytes (lua/_marks.lua). So Redis alone knows that an
id is taken, that a game does not exist, or that a cached one is still right, and play needs no SQL.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cachetools import LRUCache

from games.errors import NoSuchGame
from games.game import Game
from runtime.errors import Unavailable
from store.archive_values import ArchivedGame, Search
from store.errors import ArchiveUnavailable, CannotOpen, NeedsDatabase, WrongDatabase
from store.keys import LOBBY, Key, partition_of
from store.record_format import record_of, version_of
from store.sql.address import SqlAddress
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

if TYPE_CHECKING:
    from store.sql.queries import Place, Tables

PATIENT_S = 30.0  # the timeout of a read for which no player waits
_GAMES_A_READ = 200
_RECENT_RECORDS = 500

_LOCATE, _MARK, _CLAIM = (Script(name, durable=False) for name in ("locate", "mark", "claim_archive"))
_BRING_BACK = Script("bring_back", durable=False)  # The change that follows waits for the replica.


@dataclass(frozen=True)
class Location:
    is_in_redis: bool
    mark: bytes | None

    @property
    def exists(self) -> bool:
        return self.is_in_redis or self.mark is not None

    @property
    def is_only_archived(self) -> bool:
        return self.mark is not None and not self.is_in_redis


class Archive:
    """Its methods raise ArchiveUnavailable if they need the database and it is down, missing or wrong."""

    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time
        self._tables: Tables | None = None
        self._confirmed_id: str | None = None
        # The games that a search has found are kept, because they are often read next.
        self._recent: LRUCache[str, ArchivedGame] = LRUCache(_RECENT_RECORDS)

    async def open(self, address: SqlAddress, *, may_migrate: bool) -> None:
        # These imports wait until here, since SQLAlchemy is large and slow to import.
        from store.sql.connection import Sql
        from store.sql.queries import Tables

        self._tables = Tables(Sql(address, may_migrate=may_migrate))
        await self._tables.sql.open()

    async def close(self) -> None:
        if self._tables is not None:
            await self._tables.sql.close()

    @property
    def name(self) -> str | None:
        """The database's name, if this process has a database."""
        return None if self._tables is None else self._tables.sql.address.name

    async def claimed_id(self) -> str | None:
        """Returns the id of the database that games from this Redis have gone to."""
        claimed = await self._database.call(LOBBY, "GET", self._keys.lobby(Key.ARCHIVE))
        return None if claimed is None else str(claimed.decode())

    @property
    def sqlite_path(self) -> Path | None:
        return self._tables.sql.address.sqlite_path if self._tables else None

    def any_tables(self) -> "Tables":
        """Returns the tables, without checking that their games came from this Redis."""
        if self._tables is None:
            raise NeedsDatabase()
        self._tables.sql.require_up()
        return self._tables

    async def tables(self) -> "Tables":
        tables = self.any_tables()
        if tables.sql.archive_id != self._confirmed_id and (claimed := await self.claimed_id()):
            self._confirm(claimed)
        return tables

    async def tables_in_use(self) -> "Tables | None":
        """Returns the tables, or None if no game has left Redis and this process has no tables."""
        is_blank = self._tables is None or self._tables.sql.is_blank
        return None if is_blank and not await self.claimed_id() else await self.tables()

    async def claim(self, *, replace: bool = False) -> None:
        """Ties this Redis to this database. Only `replace` overrides its tie to another database.

        It is called before each write, so that the games are never split between two databases.
        """
        keys = [self._keys.lobby(Key.ARCHIVE), self._keys.lobby(Key.RESTORING)]
        archive_id = self.any_tables().sql.archive_id or ""
        claimed = await self._database.run(LOBBY, _CLAIM, keys, archive_id, int(replace))
        if claimed is None:
            raise ArchiveUnavailable("a restore has not finished")
        self._confirm(claimed.decode())

    async def require_the_right_database(self) -> None:
        """Raises CannotOpen if this process would miss archived games. A store that is down is no error."""
        with contextlib.suppress(Unavailable):
            try:
                if await self.claimed_id():
                    await self.tables()
            except (NeedsDatabase, WrongDatabase) as error:
                raise CannotOpen(str(error)) from None

    async def locate(self, game_id: str) -> Location:
        """Returns where a game is. Redis alone knows that, so no database is needed."""
        keys = [self._keys.of(Key.GAME, game_id), self._marks_of(game_id)]
        is_in_redis, mark = await self._database.run(partition_of(game_id), _LOCATE, keys, game_id)
        return Location(bool(is_in_redis), mark)

    async def get(self, game_id: str, mark: bytes) -> ArchivedGame:
        """Raises NoSuchGame if it has been deleted since its mark was read."""
        if (recent := self._recent.get(game_id)) and recent.version == mark:
            return recent
        for game in await (await self.tables()).find([game_id]):
            return game
        raise NoSuchGame(game_id)

    async def search(self, search: Search, before: "Place | None", count: int) -> list[ArchivedGame]:
        """Returns rows, newest first. A row may be out of date if Redis holds its game too."""
        found = await (await self.tables()).search(search, before, count)
        self._recent.update((game.id, game) for game in found)
        return found

    async def batches(self, search: Search | None = None) -> AsyncIterator[list[ArchivedGame]]:
        """Yields all rows, newest first, in constant memory and with no transaction held open."""
        tables, before = await self.tables(), None
        while batch := await tables.search(search or Search(), before, _GAMES_A_READ, PATIENT_S):
            yield batch
            before = batch[-1].created_ms, batch[-1].id

    async def bring_back(self, game: Game) -> None:
        """Puts an archived game back in Redis, where it can be changed until it is archived again."""
        if not game.settled:
            return
        location = await self.locate(game.id)
        if location.mark is None or location.is_in_redis:
            return
        # The row is asked too, because a mark can be older than its row after Redis has been rewound.
        if version_of(game) == location.mark or version_of(game) == (await self.get(game.id, b"")).version:
            partition = partition_of(game.id)
            keys = [
                self._keys.of(Key.GAME, game.id),
                self._marks_of(game.id),
                self._keys.due(partition, "archive"),
            ]
            await self._database.run(
                partition, _BRING_BACK, keys, game.id, location.mark, record_of(game), self._time.now_ms()
            )

    async def mark(self, games: Iterable[ArchivedGame]) -> None:
        """Notes in Redis that the archive has these games, whose rows did not come from this Redis."""
        await asyncio.gather(
            *(
                self._database.run(
                    partition_of(game.id), _MARK, [self._marks_of(game.id)], game.id, game.version
                )
                for game in games
            )
        )

    def _marks_of(self, game_id: str) -> str:
        return self._keys.at(partition_of(game_id), Key.ARCHIVED)

    def _confirm(self, claimed_id: str) -> None:
        sql = self.any_tables().sql
        if claimed_id != sql.archive_id:
            raise WrongDatabase(sql.address.name)
        self._confirmed_id = claimed_id
