"""The due work that takes deleted players, games and tournaments out of app events.

Each handler waits until every earlier event has left the outbox. Otherwise a late event could be stored after
the rewrite, and keep what was deleted.
"""

from collections.abc import Awaitable, Callable
from functools import partial

import msgspec

from store.app_events.anonymity import without_player
from store.errors import ArchiveUnavailable
from store.event_feed.redactions import Redaction
from store.scrubbing import note_erasure
from store.store import Store

_CLOCK_MARGIN_MS = 100
_LONGEST_PAUSE_MS = 30_000


async def forget_player(store: Store, subject: str) -> int | None:
    time_text, _, player_id = subject.partition(" ")

    async def forget() -> None:
        await store.outbox.rewrite_webhooks(player_id, partial(without_player, player_id=player_id))
        if await store.archive.tables_in_use():
            await store.event_feed.forget(player_id, int(time_text))
        await note_erasure(store.database)

    return await _after_earlier_events(store, int(time_text), forget)


async def redact_late_events(store: Store, subject: str) -> int | None:
    redaction = msgspec.json.decode(subject, type=Redaction)
    return await _after_earlier_events(store, redaction.at_ms, partial(store.redactions.apply, redaction))


async def _after_earlier_events(
    store: Store, erased_ms: int, rewrite: Callable[[], Awaitable[None]]
) -> int | None:
    """Returns when to try again, or None once the events are rewritten."""
    clear_ms = erased_ms + _CLOCK_MARGIN_MS
    if store.time.now_ms() <= clear_ms:
        return clear_ms + 1
    backlog, now_ms = await store.outbox.backlog(), store.time.now_ms()
    # The pause grows, since each try asks every partition.
    again_ms = now_ms + min(_LONGEST_PAUSE_MS, (now_ms - erased_ms) // 2)
    if not backlog.is_whole or (backlog.oldest_ms or now_ms) <= clear_ms:
        return again_ms
    try:
        await rewrite()
    except ArchiveUnavailable:
        return again_ms
    return None
