"""The due work that takes deleted players, games and tournaments out of app events.

Each handler waits until every earlier event has left the outbox. Otherwise a late event could be stored after
the rewrite, and keep what was deleted.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import msgspec

from store.app_events.anonymity import without_player
from store.app_events.outbox import Outbox
from store.archive import Archive
from store.errors import ArchiveUnavailable
from store.event_feed.feed import EventFeed
from store.event_feed.redactions import Redaction, Redactions
from store.scrubbing import note_erasure
from store.transport.database import Database
from store.transport.time import TimeBase

_CLOCK_MARGIN_MS = 100
_LONGEST_PAUSE_MS = 30_000


@dataclass(frozen=True)
class Forgetting:
    _database: Database
    _time: TimeBase
    _archive: Archive
    _outbox: Outbox
    _event_feed: EventFeed
    _redactions: Redactions

    async def forget_player(self, subject: str) -> int | None:
        time_text, _, player_id = subject.partition(" ")

        async def forget() -> None:
            await self._outbox.rewrite_webhooks(player_id, partial(without_player, player_id=player_id))
            if await self._archive.tables_in_use():
                await self._event_feed.forget(player_id, int(time_text))
            await note_erasure(self._database)

        return await self._after_earlier_events(int(time_text), forget)

    async def redact_late_events(self, subject: str) -> int | None:
        redaction = msgspec.json.decode(subject, type=Redaction)
        return await self._after_earlier_events(redaction.at_ms, partial(self._redactions.apply, redaction))

    async def _after_earlier_events(
        self, erased_ms: int, rewrite: Callable[[], Awaitable[None]]
    ) -> int | None:
        """Calls `rewrite` once no event from before `erased_ms` is left in an outbox.

        Returns when to try again, or None once the events are rewritten.
        """
        clear_ms = erased_ms + _CLOCK_MARGIN_MS
        if self._time.now_ms() <= clear_ms:
            return clear_ms + 1
        backlog, now_ms = await self._outbox.backlog(), self._time.now_ms()
        # The pause grows, since each try asks every partition.
        again_ms = now_ms + min(_LONGEST_PAUSE_MS, (now_ms - erased_ms) // 2)
        if not backlog.is_whole or (backlog.oldest_ms or now_ms) <= clear_ms:
            return again_ms
        try:
            await rewrite()
        except ArchiveUnavailable:
            return again_ms
        return None
