"""When the private Redis's file and SQLite's log are cleared of what has been erased."""

import asyncio
import time
from functools import partial

from services.settings import Storage
from store.scrubbing import count_erasures, empty_sqlite_log, rewrite_append_only_file
from store.store import Store

# A rewrite competes with moves for the disk, so one that takes longer than this stretches the interval.
_QUICK_REWRITE_S = 0.4
# An erasure's last traces, such as its own due work, go a moment after it is counted. A second rewrite drops those.
_REWRITES_FOR_AN_ERASURE = 2


def run_scrubbing(store: Store, storage: Storage, interval_s: float) -> None:
    if storage.archive_url:
        store.tasks.every(interval_s, partial(empty_sqlite_log, store.archive))
    if storage.redis_url:
        return  # The operator's own Redis may serve others too, and its files are the operator's to rewrite.
    # Each start owes one rewrite, for what a command or an earlier release erased.
    erasures_seen, rewrites_owed = 0, 1

    async def rewrite_if_owed() -> None:
        nonlocal erasures_seen, rewrites_owed
        if (erasures := await count_erasures(store.database)) != erasures_seen:
            erasures_seen, rewrites_owed = erasures, _REWRITES_FOR_AN_ERASURE
        if rewrites_owed:
            began_s = time.monotonic()
            if await rewrite_append_only_file(store.database):
                rewrites_owed -= 1
            await asyncio.sleep(interval_s * ((time.monotonic() - began_s) / _QUICK_REWRITE_S - 1))

    store.tasks.every(interval_s, rewrite_if_owed)
