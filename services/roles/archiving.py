"""The scorekeeper's work on the archive: moving settled games to it, and taking on those that Redis has forgotten."""

import asyncio

import structlog

from store.backup.lasting import recall_from_feed
from store.store import Store

INTERVAL_S = 1.0
SWEEP_INTERVAL_S = 3_600
log = structlog.get_logger()


def run_archiving(store: Store, stay_ms: int) -> asyncio.Event:
    """Returns what to wait for before writing to the database."""
    has_adopted = asyncio.Event()  # a move makes the archive this Redis's, which would end the adoption
    adopted_after_ms: int | None = None

    async def move() -> None:
        await has_adopted.wait()
        while await store.archiver.move_due(stay_ms):
            pass

    async def adopt_and_sweep() -> None:
        """An outage ends it early, and it begins again after INTERVAL_S."""
        store.archiver.require_ready()
        await store.continuity.check_against_archive()
        if not await store.archive.claimed_id():
            await _adopt(store, anew=False)
        has_adopted.set()
        if moved := sum([count async for _, count in store.archiver.sweep(stay_ms)]):
            log.info("archive_swept", games=moved)
        await asyncio.sleep(SWEEP_INTERVAL_S)

    async def adopt_after_loss() -> None:
        """Tells an emptied Redis of the archived games, even if a write has already claimed the archive."""
        nonlocal adopted_after_ms
        await has_adopted.wait()
        if (found_ms := store.continuity.loss_found_ms) not in (None, adopted_after_ms):
            await _adopt(store, anew=True)
            adopted_after_ms = found_ms

    for work in (move, adopt_and_sweep, adopt_after_loss):
        store.tasks.every(INTERVAL_S, work)
    return has_adopted


async def _adopt(store: Store, *, anew: bool) -> None:
    await recall_from_feed(store)
    if adopted := sum([count async for count in store.archiver.adopt(anew=anew)]):
        log.warning("archive_adopted", games=adopted, database=store.archive.name)
    await store.shelf.adopt()
