"""The statements that find games by when they ended, and by the expiry that a release of format 3 gave them."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Executable, literal, tuple_, update

from store.archive_values import ArchivedGame
from store.sql.connection import WRITE_TIMEOUT_S, Sql
from store.sql.schema import ARCHIVED_GAME, Id, Instant, games


async def ended_before(sql: Sql, instant_ms: int, count: int) -> AsyncIterator[list[ArchivedGame]]:
    """Yields `count` rows at a time, oldest first. The caller may delete them as it goes."""
    query = ARCHIVED_GAME.add_columns(games.c.finished_at).where(games.c.finished_at < max(0, instant_ms))
    page = query = query.order_by(games.c.finished_at, games.c.id).limit(count)
    while rows := await _read(sql, page):
        yield [ArchivedGame(*row[:-1]) for row in rows]
        last = tuple_(literal(rows[-1].finished_at, Instant), literal(rows[-1].id, Id))
        page = query.where(tuple_(games.c.finished_at, games.c.id) > last)


async def with_expiry(sql: Sql, count: int) -> list[ArchivedGame]:
    query = ARCHIVED_GAME.where(games.c.expires_at.is_not(None)).order_by(games.c.expires_at).limit(count)
    return [ArchivedGame(*row) for row in await _read(sql, query)]


async def remove_expiry(sql: Sql, game_ids: Sequence[str]) -> None:
    statement = update(games).where(games.c.id.in_(game_ids)).values(expires_at=None)
    await sql.write(lambda connection: connection.execute(statement))


async def _read(sql: Sql, query: Executable) -> Sequence[Any]:
    return (await sql.read(lambda connection: connection.execute(query), WRITE_TIMEOUT_S)).all()
