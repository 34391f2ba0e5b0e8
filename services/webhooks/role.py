"""The scorekeeper's work on app events: the relay, turns, the feed's retention, and forgetting deleted players."""

import asyncio
from functools import partial

from services.settings import ServerSettings
from services.webhooks.relay import Relay
from services.webhooks.turns import record_turn
from store.errors import ArchiveUnavailable
from store.store import Store

_LONGEST_EXPIRY_INTERVAL_S = 60.0
_CLOCK_MARGIN_MS = 100
_LONGEST_PAUSE_MS = 30_000


def run_app_events(store: Store, settings: ServerSettings, has_adopted: asyncio.Event | None) -> None:
    """`has_adopted` is None without a database."""
    relay = Relay(store, settings.webhook_types if settings.webhook_url else ())
    store.work_on("turn", partial(record_turn, store), concurrency=32)
    store.work_on("forget", partial(forget_player, store), concurrency=2)
    if has_adopted is not None:
        relay.fill_feed(has_adopted)
        interval_s = min(_LONGEST_EXPIRY_INTERVAL_S, settings.feed_retention_ms / 4_000)
        store.tasks.every(interval_s, partial(expire_events, store, settings.feed_retention_ms))


async def expire_events(store: Store, own_retention_ms: int) -> None:
    """Where scorekeepers disagree, the longest retention holds."""
    others_ms = (process.feed_retention_ms or 0 for process in await store.roster.alive())
    await store.event_feed.expire(max([own_retention_ms, *others_ms]))


async def forget_player(store: Store, subject: str) -> int | None:
    """Waits until every earlier event has left the outbox, so that none is stored after the others are rewritten."""
    time_text, _, player_id = subject.partition(" ")
    erased_ms = int(time_text)
    clear_ms = erased_ms + _CLOCK_MARGIN_MS
    if store.time.now_ms() <= clear_ms:
        return clear_ms + 1
    backlog, now_ms = await store.outbox.backlog(), store.time.now_ms()
    again_ms = now_ms + min(_LONGEST_PAUSE_MS, (now_ms - erased_ms) // 2)
    if not backlog.is_whole or (backlog.oldest_ms or now_ms) <= clear_ms:
        return again_ms
    await store.outbox.forget_in_webhooks(player_id)
    try:
        if await store.archive.tables_in_use():
            await store.event_feed.forget(player_id, erased_ms)
    except ArchiveUnavailable:
        return again_ms  # later than due work would by itself, since each try asks every partition
    return None
