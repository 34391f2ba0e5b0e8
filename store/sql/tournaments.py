"""The statements on archived tournaments. All raise ArchiveUnavailable."""

import asyncio
import zlib
from collections.abc import AsyncIterator
from typing import Any

import msgspec
from sqlalchemy import Executable, delete, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from store.sql.connection import WRITE_TIMEOUT_S, Sql
from store.sql.rows import storable
from store.sql.schema import tournaments
from tournaments.card import Card

_IDS_A_READ = 500


class TournamentTable:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def find_records(self, tournament_id: str) -> list[bytes]:
        """Returns the records of a tournament's log, or none if it is not archived."""
        found = await self._column(select(tournaments.c.log).where(tournaments.c.id == tournament_id))
        if not found:
            return []
        return msgspec.msgpack.decode(await asyncio.to_thread(zlib.decompress, found[0]), type=list[bytes])

    async def holds(self, card: Card) -> bool:
        row = tournaments.c
        query = select(row.id).where(row.id == card.id, row.seq == card.seq, row.checksum == card.checksum)
        return bool(await self._column(query))

    async def ids(self) -> AsyncIterator[str]:
        after, query = "", select(tournaments.c.id).order_by(tournaments.c.id).limit(_IDS_A_READ)
        while some := await self._column(query.where(tournaments.c.id > after)):
            for after in some:
                yield after

    async def save(self, card: Card, records: list[bytes]) -> None:
        """A late write does not replace a longer log."""
        row = {
            "id": card.id,
            "name": storable(card.regulations.name),
            "system": card.regulations.system,
            "status": card.status,
            "visibility": card.regulations.settings.visibility,
            "players": card.players,
            "created_at": card.created_ms,
            "finished_at": card.finished_ms,
            "seq": card.seq,
            "checksum": card.checksum,
            "log": await asyncio.to_thread(zlib.compress, msgspec.msgpack.encode(records)),
        }

        async def save(connection: AsyncConnection) -> None:
            is_sqlite = connection.dialect.name == "sqlite"
            insert = sqlite.insert(tournaments) if is_sqlite else postgresql.insert(tournaments)
            upsert = insert.on_conflict_do_update(
                index_elements=[tournaments.c.id],
                set_={name: insert.excluded[name] for name in row if name != "id"},
                where=tournaments.c.seq <= insert.excluded.seq,
            )
            await connection.execute(upsert, row)

        await self._sql.write(save)

    async def delete(self, tournament_id: str) -> None:
        statement = delete(tournaments).where(tournaments.c.id == tournament_id)
        await self._sql.write(lambda connection: connection.execute(statement))

    async def _column(self, query: Executable) -> list[Any]:
        rows = await self._sql.read(lambda connection: connection.execute(query), WRITE_TIMEOUT_S)
        return list(rows.scalars())
