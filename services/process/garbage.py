"""Collects garbage on a schedule that suits a process whose objects live long.

Python's own schedule counts allocations. It collects most often when the service is furthest behind, and
walks the same commands under way again and again. Here a new object is walked once, and then left alone.
"""

import asyncio
import gc
import sys

from runtime.tasks import Tasks

_YOUNG_INTERVAL_S = 0.25
_FULL_INTERVAL_S = 30.0
# A full collection walks every socket's objects, and stalls all games for 90 ms per thousand sockets. Hardly any
# old object dies in a reference cycle, so it is done only when the heap has doubled for no known reason.
_GROWTH = 2
# A connection has one task, and with its share of a game holds about 500 blocks. Twice that is allowed.
_BLOCKS_A_TASK = 1_000


def collect_garbage(tasks: Tasks) -> None:
    """Call it once the process has started, since all that exists by then is taken to live for good."""
    gc.disable()
    gc.freeze()
    first_blocks = most_blocks = _GROWTH * sys.getallocatedblocks()

    async def collect_young() -> None:
        gc.collect(1)

    async def collect_all_if_grown() -> None:
        nonlocal most_blocks
        if _unexplained_blocks() > most_blocks:
            gc.collect()
            most_blocks = max(first_blocks, _GROWTH * _unexplained_blocks())

    tasks.every(_YOUNG_INTERVAL_S, collect_young)
    tasks.every(_FULL_INTERVAL_S, collect_all_if_grown)


def _unexplained_blocks() -> int:
    return sys.getallocatedblocks() - _BLOCKS_A_TASK * len(asyncio.all_tasks())
