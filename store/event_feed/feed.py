"""The event feed: app events in SQL, each once, in one order."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator, Sequence

from prometheus_client import Counter

from store.app_events.anonymity import without_player
from store.app_events.cursor import Cursor, FeedExpired, FeedRewound, FeedRow
from store.app_events.event import AppEvent
from store.app_events.outbox import Outbox
from store.archive import Archive
from store.errors import FeedBehind
from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.feed import Feed
from store.transport.time import TimeBase

_BEHIND_AFTER_MS = 10_000
_EXPIRED_AT_ONCE = 500
_REWRITTEN_AT_ONCE = 10  # An event may hold a whole game, and is rewritten on the event loop.

ADDED = Counter("arbiter_feed_events_total", "Events that this process added to the feed")


class EventFeed:
    """Its methods raise ArchiveUnavailable, or NeedsDatabase without a database."""

    def __init__(
        self, database: Database, pub_sub: Feed, archive: Archive, time: TimeBase, outbox: Outbox
    ) -> None:
        self._outbox = outbox
        self._database, self._pub_sub, self._archive, self._time = database, pub_sub, archive, time
        self._channel = database.keys.lobby(Key.FEED_NEWS)
        self._readers: _Readers | None = None

    async def latest(self) -> Cursor:
        return (await (await self._archive.tables()).feed.ends())[1]

    async def read(self, after: Cursor | None, count: int) -> tuple[list[FeedRow], Cursor]:
        """Returns the rows that follow `after`, and the cursor to continue from.

        With `after` as None, it starts at the oldest row that is kept. Raises FeedExpired and FeedRewound.
        """
        tables = (await self._archive.tables()).feed
        if after is None:
            start, _ = await tables.ends()
            rows = await tables.rows_from(start.position + 1, count)
            return rows, rows[-1].cursor if rows else start
        # The reader's own last row is read with the new ones, and shows that they follow it.
        rows = await tables.rows_from(after.position, count + 1)
        if rows and rows[0].cursor == after:
            return rows[1:], rows[-1].cursor
        start, _ = await tables.ends()
        if after != start:
            raise FeedExpired() if after.position < start.position else FeedRewound()
        rows = rows[:count] if rows and rows[0].cursor.position > after.position else []
        return rows, rows[-1].cursor if rows else after

    async def require_up_to_date(self) -> None:
        """Raises FeedBehind if an event has waited over 10 s to enter the feed."""
        backlog = await self._outbox.backlog()
        if (wait_ms := backlog.wait_ms(self._time.now_ms())) > _BEHIND_AFTER_MS:
            raise FeedBehind(backlog.events, wait_ms)

    @contextlib.contextmanager
    def news(self) -> Iterator[asyncio.Event]:
        """Yields a flag that is set when events may have been added.

        Pub/sub can lose that news, so a reader must also look now and then without it.
        """
        if self._readers is None:
            self._readers = _Readers()
            self._pub_sub.subscribe(LOBBY, self._channel, self._readers)
        self._readers.waiting.add(has_news := asyncio.Event())
        try:
            yield has_news
        finally:
            self._readers.waiting.remove(has_news)

    async def append(self, events: Sequence[AppEvent]) -> None:
        """Adds events to the feed, and tells its readers. It is safe to repeat."""
        await self._archive.claim()
        ADDED.inc(await (await self._archive.tables()).feed.append(events, self._time.now_ms()))
        await self._database.call(LOBBY, "SPUBLISH", self._channel, "")

    async def expire(self, retention_ms: int) -> None:
        tables, before_ms = (await self._archive.tables()).feed, self._time.now_ms() - retention_ms
        while await tables.expire(before_ms, _EXPIRED_AT_ONCE) == _EXPIRED_AT_ONCE:
            pass

    async def naming(self, player_id: str) -> AsyncIterator[AppEvent]:
        """Yields the events that name a player, oldest first."""
        tables, position = (await self._archive.tables()).feed, 0
        while found := await tables.naming(player_id, position, _REWRITTEN_AT_ONCE):
            for position in found:
                yield found[position]

    async def forget(self, player_id: str, until_ms: int) -> None:
        """Takes a deleted player out of the events up to `until_ms`. After that, the id is a new player's."""

        def forget(event: AppEvent) -> AppEvent:
            return without_player(event, player_id) if event.at_ms <= until_ms else event

        await (await self._archive.tables()).feed.rewrite_naming(player_id, forget, _REWRITTEN_AT_ONCE)

    async def rewrite_about(self, topic_ids: Sequence[str], rewrite: Callable[[AppEvent], AppEvent]) -> None:
        """Rewrites the events of these games or tournaments."""
        await (await self._archive.tables()).feed.rewrite_about(topic_ids, rewrite, _REWRITTEN_AT_ONCE)


class _Readers:
    def __init__(self) -> None:
        self.waiting: set[asyncio.Event] = set()

    def on_message(self, payload: bytes) -> None:
        self.on_subscribed()

    def on_subscribed(self) -> None:
        for has_news in self.waiting:
            has_news.set()
