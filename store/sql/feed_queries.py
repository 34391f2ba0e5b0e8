"""Every statement on the event feed's tables. All raise ArchiveUnavailable.

Each write first locks the one row of `feed`. So positions have no gaps and are committed in order,
and a reader cannot pass a row that is yet to appear, as it could with a sequence.
"""

from collections.abc import Awaitable, Callable, Sequence
from hashlib import blake2b
from itertools import takewhile
from typing import TypeVar

from sqlalchemy import Select, bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from store.app_events.anonymity import without_player, without_text
from store.app_events.cursor import Cursor, FeedRow
from store.app_events.event import AppEvent, decode_event
from store.sql.connection import READ_TIMEOUT_S, WRITE_TIMEOUT_S, Sql
from store.sql.schema import event_players, events, feed

T = TypeVar("T")

_LOCK = (
    update(feed)
    .values(last_position=feed.c.last_position)
    .returning(feed.c.last_position, feed.c.last_checksum)
)
_ENDS = select(feed.c.expired_position, feed.c.expired_checksum, feed.c.last_position, feed.c.last_checksum)
_ROWS = select(events.c.position, events.c.checksum, events.c.added_at, events.c.event)
_ROWS_FROM = _ROWS.where(events.c.position >= bindparam("first")).order_by(events.c.position)
_KNOWN_IDS = select(events.c.id).where(events.c.id.in_(bindparam("ids", expanding=True)))
_REWRITE = update(events).where(events.c.position == bindparam("at")).values(event=bindparam("rewritten"))


class FeedTables:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def ends(self) -> tuple[Cursor, Cursor]:
        """Before the oldest event that is kept, and after the newest."""
        row = (await self._sql.read(lambda connection: connection.execute(_ENDS))).one()
        return Cursor(*row[:2]), Cursor(*row[2:])

    async def rows_from(self, position: int, count: int, timeout_s: float = READ_TIMEOUT_S) -> list[FeedRow]:
        query = _ROWS_FROM.limit(count)
        rows = await self._sql.read(
            lambda connection: connection.execute(query, {"first": position}), timeout_s
        )
        return [FeedRow(Cursor(*row[:2]), *row[2:]) for row in rows]

    async def append(self, wanted: Sequence[AppEvent], now_ms: int) -> int:
        """Those whose ids are new. Returns how many."""

        async def append(connection: AsyncConnection, last: Cursor) -> int:
            known = set(await connection.scalars(_KNOWN_IDS, {"ids": [event.id for event in wanted]}))
            rows = []
            for event in wanted:
                if event.id not in known:
                    known.add(event.id)
                    last = last.then(event.id)
                    rows.append(FeedRow(last, now_ms, event.encode().decode()))
            await _insert(connection, rows)
            if retracted := [event.retracts for event in wanted if event.retracts]:
                for row in await connection.execute(_ROWS.where(events.c.id.in_(retracted))):
                    rewritten = without_text(decode_event(row.event)).encode().decode()
                    await connection.execute(_REWRITE, {"at": row.position, "rewritten": rewritten})
            return len(rows)

        return await self._write(append)

    async def expire(self, before_ms: int, count: int) -> int:
        """Some of the oldest. Returns how many."""
        query = select(*_ROWS.selected_columns[:3]).order_by(events.c.position).limit(count)
        oldest = await self._sql.read(lambda connection: connection.execute(query), WRITE_TIMEOUT_S)
        if expired := list(takewhile(lambda row: row.added_at < before_ms, oldest)):
            newest = Cursor(*expired[-1][:2])
            is_still_there = select(events.c.position).filter_by(**newest._asdict())

            async def expire(connection: AsyncConnection, last: Cursor) -> None:
                if await connection.scalar(is_still_there):
                    await _delete_up_to(connection, newest)

            await self._write(expire)
        return len(expired)

    async def forget(self, player_id: str, until_ms: int, after_position: int, count: int) -> int | None:
        """Rewrites some events that name the player. Returns the position to go on after, or None at the end."""
        is_theirs = event_players.c.player_digest == _digest_of(player_id)
        naming: Select[int, str] = (
            select(events.c.position, events.c.event)
            .join(event_players, event_players.c.position == events.c.position)
            .where(is_theirs, event_players.c.position > after_position)
            .order_by(event_players.c.position)
            .limit(count)
        )

        async def forget(connection: AsyncConnection, last: Cursor) -> int | None:
            found = {position: decode_event(event) for position, event in await connection.execute(naming)}
            rewritten = [
                {"at": position, "rewritten": without_player(event, player_id).encode().decode()}
                for position, event in found.items()
                if event.at_ms <= until_ms  # later ones are of a new player, to whom a JWT gave the same id
            ]
            if rewritten:
                await connection.execute(_REWRITE, rewritten)
                done = event_players.c.position.in_([row["at"] for row in rewritten])
                await connection.execute(delete(event_players).where(is_theirs, done))
            return max(found) if len(found) == count else None

        return await self._write(forget)

    async def begin_again(self, start: Cursor) -> None:
        """For a restore: an empty feed whose next event follows `start`."""

        async def clear(connection: AsyncConnection, last: Cursor) -> None:
            for table in (events, event_players):
                await connection.execute(delete(table))
            await _delete_up_to(connection, start)
            await connection.execute(update(feed).values(last_position=start[0], last_checksum=start[1]))

        await self._write(clear, None)

    async def restore(self, rows: Sequence[FeedRow]) -> None:
        await self._write(lambda connection, last: _insert(connection, rows))

    async def _write(
        self,
        work: Callable[[AsyncConnection, Cursor], Awaitable[T]],
        timeout_s: float | None = WRITE_TIMEOUT_S,
    ) -> T:
        async def under_lock(connection: AsyncConnection) -> T:
            if connection.dialect.name == "postgresql":  # a process that freezes must not keep the lock
                await connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '5s'")
            return await work(connection, Cursor(*(await connection.execute(_LOCK)).one()))

        return await self._sql.write(under_lock, timeout_s)


async def _insert(connection: AsyncConnection, rows: Sequence[FeedRow]) -> None:
    if not rows:
        return
    values, named = [], []
    for cursor, added_ms, text in rows:
        event = decode_event(text)
        values.append(cursor._asdict() | {"id": event.id, "added_at": added_ms, "event": text})
        named += [{"position": cursor.position, "player_digest": _digest_of(one)} for one in event.player_ids]
    await connection.execute(events.insert(), values)
    if named:
        await connection.execute(event_players.insert(), named)
    last = rows[-1].cursor
    await connection.execute(update(feed).values(last_position=last.position, last_checksum=last.checksum))


async def _delete_up_to(connection: AsyncConnection, newest: Cursor) -> None:
    for table in (events, event_players):
        await connection.execute(delete(table).where(table.c.position <= newest.position))
    await connection.execute(update(feed).values(expired_position=newest[0], expired_checksum=newest[1]))


def _digest_of(player_id: str) -> str:
    """Short, and storable whatever the id holds."""
    return blake2b(player_id.encode(), digest_size=12).hexdigest()
