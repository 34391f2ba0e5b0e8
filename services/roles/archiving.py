"""The scorekeeper's work on the archive: moving settled games to it, and ending their retention there."""

import asyncio

import structlog

from store.store import Store

INTERVAL_S = 1.0
SWEEP_INTERVAL_S = 3_600
log = structlog.get_logger()


def run_archiving(store: Store, stay_ms: int) -> asyncio.Event:
    """Returns what to wait for before writing to the database."""
    has_adopted = asyncio.Event()  # a move makes the archive this Redis's, which would end the adoption

    async def move() -> None:
        await has_adopted.wait()
        while await store.archiver.move_due(stay_ms):
            pass

    async def expire() -> None:
        while await store.pruning.expire_some(store.time.now_ms()):
            pass

    async def adopt_and_sweep() -> None:
        """An outage ends it early, and it begins again after INTERVAL_S."""
        is_new_to_redis = not await store.archive.claimed_id()
        if adopted := sum([count async for count in store.archiver.adopt()]):
            log.warning("archive_adopted", games=adopted, database=store.archive.name)
        if is_new_to_redis:
            await store.shelf.adopt()
        has_adopted.set()
        if moved := sum([count async for _, count in store.archiver.sweep(stay_ms)]):
            log.info("archive_swept", games=moved)
        await asyncio.sleep(SWEEP_INTERVAL_S)

    for work in (move, expire, adopt_and_sweep):
        store.tasks.every(INTERVAL_S, work)
    return has_adopted
