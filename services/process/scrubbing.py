"""Schedules the rewrites that clear erased data out of the files of the private Redis and of SQLite."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

from runtime.tasks import Tasks
from services.settings import Storage
from store.archive import Archive
from store.fleet.presence import CALLER_KEPT_MS
from store.scrubbing import count_erasures, rewrite_append_only_file, scrub_sqlite
from store.transport.database import Database

# A rewrite competes with moves for the disk, so one that takes longer than this stretches the interval.
_QUICK_REWRITE_S = 0.4
# An erasure's last traces, such as its own due work, go a moment after the erasure is counted. A second
# rewrite drops those.
_REWRITES_FOR_AN_ERASURE = 2


def run_scrubbing(
    database: Database, archive: Archive, tasks: Tasks, storage: Storage, interval_s: float
) -> None:
    async def rewrite_and_rest(rewrite: Callable[[], Awaitable[None]]) -> None:
        began_s = time.monotonic()
        await rewrite()
        await asyncio.sleep(interval_s * ((time.monotonic() - began_s) / _QUICK_REWRITE_S - 1))

    if path := archive.sqlite_path:
        tasks.every(interval_s, partial(rewrite_and_rest, partial(scrub_sqlite, database, path)))
    if storage.redis_url:
        return  # The operator's own Redis may serve others too, and its files are the operator's to rewrite.
    # Each start owes one rewrite, for what a command or an earlier release erased.
    erasures_seen, rewrites_owed = 0, 1

    async def rewrite_if_owed() -> None:
        nonlocal erasures_seen, rewrites_owed
        if (erasures := await count_erasures(database)) != erasures_seen:
            erasures_seen, rewrites_owed = erasures, _REWRITES_FOR_AN_ERASURE
        if rewrites_owed and await rewrite_append_only_file(database):
            rewrites_owed -= 1

    async def owe_one_for_the_last_run() -> None:
        """Asks for one more rewrite once the previous run's list of HTTP callers has expired.

        An erasure cannot reach that list, so its players leave Redis's file only by this rewrite.
        """
        nonlocal rewrites_owed
        await asyncio.sleep(CALLER_KEPT_MS / 1000)
        rewrites_owed = max(rewrites_owed, 1)

    tasks.spawn(owe_one_for_the_last_run())
    tasks.every(interval_s, partial(rewrite_and_rest, rewrite_if_owed))
