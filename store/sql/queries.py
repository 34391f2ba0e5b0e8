"""Every statement on the archive's games and ratings. All raise ArchiveUnavailable."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Executable,
    Integer,
    Select,
    bindparam,
    delete,
    func,
    select,
    tuple_,
    union_all,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from games.rating_categories import RatingCategory
from store.archive_values import ArchivedGame, RatingPoint, Search
from store.sql.connection import READ_TIMEOUT_S, Sql
from store.sql.feed_queries import FeedTables
from store.sql.rows import rows_of, storable
from store.sql.schema import ARCHIVED_GAME, IS_PUBLIC, Id, Instant, games, ratings, tournaments
from store.sql.tournaments import TournamentTable

Place = tuple[int, str]  # a time and a game's id, by which lists are ordered

_IDS: BindParameter[list[str]] = bindparam("ids", expanding=True)
_BY_IDS = ARCHIVED_GAME.where(games.c.id.in_(_IDS))
_DELETE_RATINGS = delete(ratings).where(ratings.c.game_id.in_(_IDS))
_PLAYER_ID = bindparam("player_id", type_=Id)
_BEFORE = tuple_(bindparam("before_ms", type_=Instant), bindparam("before_id", type_=Id))
_CONDITIONS: dict[str, ColumnElement[bool]] = {
    "mode": games.c.mode == bindparam("mode"),
    "tournament_id": games.c.tournament_id == bindparam("tournament_id"),
    "is_public": IS_PUBLIC,
    "since_ms": games.c.created_at >= bindparam("since_ms"),
    "before_ms": tuple_(games.c.created_at, games.c.id) < _BEFORE,
}
# A tournament has fewer games than a mode or a busy player, so its index is the best. `concat("")` turns the
# other columns into expressions, which keeps the database from using their indexes.
_IN_A_TOURNAMENT = _CONDITIONS | {
    "mode": games.c.mode.concat("") == bindparam("mode"),
    "player_id": _PLAYER_ID.in_([games.c.white_id.concat(""), games.c.black_id.concat("")]),
}


class Tables:
    def __init__(self, sql: Sql) -> None:
        self.sql = sql
        self.tournaments = TournamentTable(sql)
        self.feed = FeedTables(sql)

    async def find(self, game_ids: Sequence[str], timeout_s: float = READ_TIMEOUT_S) -> list[ArchivedGame]:
        return await self._games(_BY_IDS, {"ids": game_ids}, timeout_s)

    async def search(
        self, search: Search, before: Place | None, count: int, timeout_s: float = READ_TIMEOUT_S
    ) -> list[ArchivedGame]:
        """Returns the games that fit, newest first."""
        # The two upper bounds become one, since a database that is given both may start from the wrong one.
        bounds = filter(None, [before, None if search.until_ms is None else (search.until_ms, "")])
        before_ms, before_id = min(bounds, default=(None, None))
        parts = vars(search) | {"until_ms": None, "before_ms": before_ms, "before_id": before_id}
        given = {
            name: storable(part) if isinstance(part, str) else part
            for name, part in parts.items()
            if part is not None
        }
        return await self._games(_search_by(frozenset(given)), given | {"count": count}, timeout_s)

    async def rating_history(
        self, player_id: str, speed: RatingCategory, before: Place | None, count: int
    ) -> list[RatingPoint]:
        """Returns a player's rating points, newest first."""
        query = _points_of(player_id, speed).order_by(ratings.c.rated_at.desc(), ratings.c.game_id.desc())
        if before is not None:
            query = query.where(tuple_(ratings.c.rated_at, ratings.c.game_id) < before)
        return await self._points(query.limit(count))

    async def oldest_ratings(self, player_id: str, speed: RatingCategory, count: int) -> list[RatingPoint]:
        query = _points_of(player_id, speed).order_by(ratings.c.rated_at, ratings.c.game_id)
        return await self._points(query.limit(count))

    async def save(self, wanted: Sequence[tuple[ArchivedGame, int]]) -> set[str]:
        """Writes each game whose row is still at the given revision. Returns the ids of those now stored."""
        # Rows are written in the order of their ids, so that two writers cannot each wait for the other.
        rows = {
            game.id: rows_of(game, seen + 1) for game, seen in sorted(wanted, key=lambda pair: pair[0].id)
        }

        async def save(connection: AsyncConnection) -> set[str]:
            await connection.execute(_upsert(connection.dialect.name), [row for row, _ in rows.values()])
            stored = await connection.execute(_BY_IDS, {"ids": list(rows)})
            saved = {row.id for row in stored if row.record == rows[row.id][0]["record"]}
            await connection.execute(_DELETE_RATINGS, {"ids": list(saved)})
            if points := [point for game_id in saved for point in rows[game_id][1]]:
                await connection.execute(ratings.insert(), points)
            return saved

        return await self.sql.write(save) if rows else set()

    async def delete(self, game_ids: Sequence[str]) -> None:
        async def remove(connection: AsyncConnection) -> None:
            await connection.execute(delete(games).where(games.c.id.in_(_IDS)), {"ids": game_ids})
            await connection.execute(_DELETE_RATINGS, {"ids": game_ids})

        await self.sql.write(remove)

    async def clear(self) -> None:
        async def remove_all(connection: AsyncConnection) -> None:
            for table in (tournaments, games, ratings):
                await connection.execute(delete(table))

        await self.sql.write(remove_all, None)

    async def _games(self, query: Executable, values: dict[str, Any], timeout_s: float) -> list[ArchivedGame]:
        rows = await self.sql.read(lambda connection: connection.execute(query, values), timeout_s)
        return [ArchivedGame(*row) for row in rows]

    async def _points(self, query: Executable) -> list[RatingPoint]:
        return [
            RatingPoint(*row) for row in await self.sql.read(lambda connection: connection.execute(query))
        ]


def _points_of(player_id: str, speed: RatingCategory) -> Select[Any]:
    query = select(ratings.c.rated_at, ratings.c.game_id, ratings.c.rating, ratings.c.change)
    return query.where(ratings.c.player_id == storable(player_id), ratings.c.speed == speed)


@lru_cache
def _search_by(given: frozenset[str]) -> Executable:
    count = bindparam("count", type_=Integer)
    conditions = _IN_A_TOURNAMENT if "tournament_id" in given else _CONDITIONS
    query = ARCHIVED_GAME.where(*(condition for name, condition in conditions.items() if name in given))
    query = query.order_by(games.c.created_at.desc(), games.c.id.desc()).limit(count)
    if "player_id" not in given or "player_id" in conditions:
        return query
    # This reads a page from each colour's index. With OR, all of the player's games would be read and sorted.
    as_white = query.where(games.c.white_id == _PLAYER_ID)
    as_black = query.where(games.c.black_id == _PLAYER_ID, games.c.white_id.is_distinct_from(_PLAYER_ID))
    both = union_all(select(as_white.subquery()), select(as_black.subquery())).subquery()
    return select(both).order_by(both.c.created_at.desc(), both.c.id.desc()).limit(count)


@lru_cache
def _upsert(dialect: str) -> Executable:
    insert = sqlite.insert(games) if dialect == "sqlite" else postgresql.insert(games)
    new = insert.excluded
    changes: dict[str, Any] = {column.name: new[column.name] for column in games.c if not column.primary_key}
    # The row keeps its expiry, because Redis forgot that when the game left.
    changes["expires_at"] = func.coalesce(new.expires_at, games.c.expires_at)
    return insert.on_conflict_do_update(
        index_elements=[games.c.id],
        set_=changes,
        where=(games.c.revision == new.revision - 1) & (games.c.created_at == new.created_at),
    )
