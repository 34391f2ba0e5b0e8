"""The scorekeeper's work on app events: the relay, turns, the feed's retention, and forgetting what was deleted."""

import asyncio
from functools import partial

from services.settings import ServerSettings
from services.webhooks.forgetting import forget_player, redact_late_events
from services.webhooks.relay import Relay
from services.webhooks.turns import record_turn
from store.store import Store

_LONGEST_EXPIRY_INTERVAL_S = 60.0


def run_app_events(store: Store, settings: ServerSettings, has_adopted: asyncio.Event | None) -> None:
    """`has_adopted` is None without a database."""
    relay = Relay(store, settings.webhook_types if settings.webhook_url else ())
    store.work_on("turn", partial(record_turn, store), concurrency=32)
    store.work_on("forget", partial(forget_player, store), concurrency=2)
    store.work_on("redact", partial(redact_late_events, store), concurrency=2)
    if has_adopted is not None:
        relay.fill_feed(has_adopted)
        interval_s = min(_LONGEST_EXPIRY_INTERVAL_S, settings.feed_retention_ms / 4_000)
        store.tasks.every(interval_s, partial(expire_events, store, settings.feed_retention_ms))


async def expire_events(store: Store, own_retention_ms: int) -> None:
    """Where scorekeepers disagree, the longest retention holds."""
    others_ms = (process.feed_retention_ms or 0 for process in await store.roster.alive())
    await store.event_feed.expire(max([own_retention_ms, *others_ms]))
