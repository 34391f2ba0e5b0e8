"""Takes a deleted game's or tournament's content, or an erased tournament name, out of app events."""

from collections.abc import Callable, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from store.app_events.anonymity import without_content, without_title
from store.app_events.event import AppEvent
from store.app_events.outbox import Outbox
from store.archive import Archive
from store.event_feed.feed import EventFeed
from store.keys import partition_of
from store.scrubbing import note_erasure
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

Part = Literal["content", "title"]

_REWRITES: dict[Part, Callable[[AppEvent], AppEvent]] = {"content": without_content, "title": without_title}
_FILE = Script("file_redaction", durable=False)


class Redaction(Struct, frozen=True, array_like=True):
    """The subject of `redact` work, as JSON. A stored format."""

    at_ms: int
    part: Part
    topic_ids: Sequence[str]  # These are ids of games or tournaments.


class Redactions:
    def __init__(
        self, database: Database, archive: Archive, outbox: Outbox, feed: EventFeed, time: TimeBase
    ) -> None:
        self._database, self._archive, self._time = database, archive, time
        self._outbox, self._feed = outbox, feed

    async def redact(self, part: Part, topic_ids: Sequence[str]) -> None:
        """Rewrites the events that are stored now. For those still on their way it files due work."""
        if not topic_ids:
            return
        redaction, backlog = Redaction(self._time.now_ms(), part, topic_ids), await self._outbox.backlog()
        if backlog.events or not backlog.is_whole:
            partition = partition_of(topic_ids[0])
            due = self._database.keys.due(partition, "redact")
            await self._database.run(partition, _FILE, [due], msgspec.json.encode(redaction), redaction.at_ms)
        await self.apply(redaction)

    async def apply(self, redaction: Redaction) -> None:
        rewrite = _REWRITES[redaction.part]
        # A deleted game's unsent webhooks stay whole, since they are all that the app will hear of it.
        for topic_id in redaction.topic_ids if redaction.part == "title" else ():
            await self._outbox.rewrite_webhooks(topic_id, rewrite)
        if await self._archive.tables_in_use():
            await self._feed.rewrite_about(redaction.topic_ids, rewrite)
        await note_erasure(self._database)
