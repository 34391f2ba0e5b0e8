"""The event feed in a backup. Events keep their positions, so a cursor within the backup stays valid."""

from collections.abc import AsyncIterator

from store.app_events.cursor import Cursor, FeedExpired, FeedRewound, FeedRow
from store.backup.file import BackupError, Item
from store.backup.keyspace import kind_of
from store.keys import LOBBY
from store.store import Store

# These are the kinds of the feed's items, which are not Redis keys. They are a stored format.
_START, _EVENT = "feed-start", "feed-event"
_EVENTS_A_READ = 200


def is_of_feed(item: Item) -> bool:
    return kind_of(item.name) in (_START, _EVENT)


async def feed_items(store: Store) -> AsyncIterator[list[Item]]:
    if (tables := await store.archive.tables_in_use()) is None:
        return
    after, last = await tables.feed.ends()
    if last.position:
        yield [_start_at(after)]
    while after.position < last.position:
        try:
            rows, after = await store.event_feed.read(after, _EVENTS_A_READ)
        # Retention has overtaken the backup, so the events that were read so far are obsolete.
        except FeedExpired:
            after, _ = await tables.feed.ends()
            yield [_start_at(after)]
        except FeedRewound:
            raise BackupError("the event feed was restored during the backup: run it again") from None
        else:
            yield [
                Item(LOBBY, f"{_EVENT}:{row.cursor}", "list", [b"%d" % row.added_ms, row.event.encode()])
                for row in rows
            ]


async def clear_feed(store: Store) -> None:
    if store.archive.name is not None:
        await store.archive.any_tables().feed.begin_again(Cursor())


async def restore_feed(store: Store, items: list[Item]) -> None:
    """Without a database there is no feed, and its items are left out."""
    if store.archive.name is None:
        return
    tables = store.archive.any_tables().feed
    rows: list[FeedRow] = []
    for item in items:
        cursor = Cursor.parse(item.name.partition(":")[2])
        if kind_of(item.name) == _START:
            rows.clear()
            await tables.begin_again(cursor)
        else:
            rows.append(FeedRow(cursor, int(item.values[0]), item.values[1].decode()))
    if rows:
        await tables.restore(rows)


def _start_at(cursor: Cursor) -> Item:
    return Item(LOBBY, f"{_START}:{cursor}", "string", [b""])
