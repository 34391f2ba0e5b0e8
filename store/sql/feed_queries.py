"""Every statement on the event feed's tables. All raise ArchiveUnavailable.

Each write first locks the one row of `feed`. So positions have no gaps and are committed in order,
and a reader cannot pass a row that is yet to appear, as it could with a sequence.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from hashlib import blake2b
from itertools import takewhile
from typing import Any, TypeVar

from sqlalchemy import Executable, Row, bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from store.app_events.anonymity import topic_ids_of, without_text
from store.app_events.cursor import Cursor, FeedRow
from store.app_events.event import AppEvent, decode_event, id_prefix_of
from store.sql.connection import READ_TIMEOUT_S, WRITE_TIMEOUT_S, Sql
from store.sql.schema import event_players, events, feed

T = TypeVar("T")
Rewrite = Callable[[AppEvent], AppEvent]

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
_INDEXED = (
    select(events.c.position, events.c.event)
    .join(event_players, event_players.c.position == events.c.position)
    .where(event_players.c.player_digest.in_(bindparam("digests", expanding=True)))
    .where(event_players.c.position > bindparam("after"))
    .order_by(event_players.c.position)
)
_READ_AT_ONCE = 200
_OF_A_TOPIC = b"topic"  # This keeps a game's digest apart from that of a player who has the same id.
# A row with this in place of a digest says how far `_index_topics` has got.
_TOPICS_INDEXED = "topics indexed"


class FeedTables:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def ends(self) -> tuple[Cursor, Cursor]:
        """Returns the cursors before the oldest event that is kept, and after the newest."""
        row = (await self._sql.read(lambda connection: connection.execute(_ENDS))).one()
        return Cursor(*row[:2]), Cursor(*row[2:])

    async def rows_from(self, position: int, count: int, timeout_s: float = READ_TIMEOUT_S) -> list[FeedRow]:
        query = _ROWS_FROM.limit(count)
        rows = await self._sql.read(
            lambda connection: connection.execute(query, {"first": position}), timeout_s
        )
        return [FeedRow(Cursor(*row[:2]), *row[2:]) for row in rows]

    async def append(self, wanted: Sequence[AppEvent], now_ms: int) -> int:
        """Appends the events whose ids are new, and returns how many those were."""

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
        """Deletes up to `count` of the events that were added before `before_ms`, and returns how many."""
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

    async def of_type(self, kind: str) -> AsyncIterator[AppEvent]:
        """Yields every event of one type, in no useful order. An event's id begins with its type."""
        after = prefix = id_prefix_of(kind)
        # `~` sorts after every character of an id, so the bound includes every id with this prefix.
        query = select(events.c.event).where(events.c.id > bindparam("after"), events.c.id < f"{prefix}~")
        while rows := await self._read(query.order_by(events.c.id).limit(_READ_AT_ONCE), after=after):
            for event in (decode_event(row.event) for row in rows):
                after = event.id
                yield event

    async def naming(self, player_id: str, after_position: int, count: int) -> dict[int, AppEvent]:
        """Returns the next events that name a player, by their positions."""
        rows = await self._read(_INDEXED.limit(count), digests=[_digest_of(player_id)], after=after_position)
        return {row.position: decode_event(row.event) for row in rows}

    async def rewrite_naming(self, player_id: str, rewrite: Rewrite, at_once: int) -> None:
        await self._rewrite([_digest_of(player_id)], rewrite, at_once)

    async def rewrite_about(self, topic_ids: Sequence[str], rewrite: Rewrite, at_once: int) -> None:
        while await self._write(_index_topics):
            pass
        await self._rewrite([_digest_of(topic_id, _OF_A_TOPIC) for topic_id in topic_ids], rewrite, at_once)

    async def _rewrite(self, digests: Sequence[str], rewrite: Rewrite, at_once: int) -> None:
        async def rewrite_some(connection: AsyncConnection, last: Cursor, after: int) -> int | None:
            rows = (
                await connection.execute(_INDEXED.limit(at_once), {"digests": digests, "after": after})
            ).all()
            for position, text in rows:
                old = decode_event(text)
                new = rewrite(old)
                await connection.execute(_REWRITE, {"at": position, "rewritten": new.encode().decode()})
                for gone_id in {*old.player_ids} - {*new.player_ids}:
                    row = {"position": position, "player_digest": _digest_of(gone_id)}
                    await connection.execute(delete(event_players).filter_by(**row))
            return int(rows[-1].position) if len(rows) == at_once else None

        position: int | None = 0
        while position is not None:
            position = await self._write(partial(rewrite_some, after=position))

    async def _read(self, query: Executable, **values: object) -> Sequence[Row[Any]]:
        return (
            await self._sql.read(lambda connection: connection.execute(query, values), WRITE_TIMEOUT_S)
        ).all()

    async def begin_again(self, start: Cursor) -> None:
        """Empties the feed for a restore, so that its next event follows `start`."""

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
            if connection.dialect.name == "postgresql":  # A process that freezes must not keep the lock.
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


async def _index_topics(connection: AsyncConnection, last: Cursor) -> bool:
    """Indexes the next events by their game and tournament, and returns whether more may be left.

    This is done only when something is to be deleted, so a server that deletes nothing never pays for it.
    """
    reached = select(func.max(event_players.c.position)).filter_by(player_digest=_TOPICS_INDEXED)
    first = (await connection.scalar(reached) or 0) + 1
    rows = (await connection.execute(_ROWS_FROM.limit(_READ_AT_ONCE), {"first": first})).all()
    if rows:
        index = [
            {"position": row.position, "player_digest": _digest_of(topic_id, _OF_A_TOPIC)}
            for row in rows
            for topic_id in topic_ids_of(decode_event(row.event))
        ]
        mark = {"position": rows[-1].position, "player_digest": _TOPICS_INDEXED}
        await connection.execute(event_players.insert(), [*index, mark])
    return len(rows) == _READ_AT_ONCE


async def _delete_up_to(connection: AsyncConnection, newest: Cursor) -> None:
    for table in (events, event_players):
        await connection.execute(delete(table).where(table.c.position <= newest.position))
    await connection.execute(update(feed).values(expired_position=newest[0], expired_checksum=newest[1]))


def _digest_of(any_id: str, kind: bytes = b"") -> str:
    """Returns a digest, which is short and can be stored whatever the id holds."""
    return blake2b(any_id.encode(), digest_size=12, person=kind).hexdigest()
